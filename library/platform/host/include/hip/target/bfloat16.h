/* HIP's newer bfloat16 type. Arithmetic gives a float, which an assignment rounds. */
#pragma once

#include <hip/hip_bfloat16.h>

struct __hip_bfloat16_raw {
    unsigned short x;
};

class __hip_bfloat16 {
public:
    __hip_bfloat16() = default;
    __host__ __device__ __hip_bfloat16(__hip_bfloat16_raw raw) { number_.data = raw.x; }
    __host__ __device__ __hip_bfloat16(float value) : number_(value) {}

    __host__ __device__ operator __hip_bfloat16_raw() const { return {number_.data}; }
    __host__ __device__ operator float() const { return number_; }

    __host__ __device__ __hip_bfloat16& operator+=(float b) { return *this = number_ + b; }
    __host__ __device__ __hip_bfloat16& operator-=(float b) { return *this = number_ - b; }
    __host__ __device__ __hip_bfloat16& operator*=(float b) { return *this = number_ * b; }
    __host__ __device__ __hip_bfloat16& operator/=(float b) { return *this = number_ / b; }

private:
    hip_bfloat16 number_;
};

__host__ __device__ inline __hip_bfloat16 __float2bfloat16(float value) {
    return value;
}
__host__ __device__ inline float __bfloat162float(__hip_bfloat16 value) {
    return value;
}
