// A device function in a file of its own, for -fgpu-rdc.
__device__ int partner_mask() {
    return 1;
}
