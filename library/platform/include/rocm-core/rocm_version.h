/* The release of ROCm that has our version of HIP. Builds read these numbers as text. */
#pragma once

#define ROCM_VERSION_MAJOR 6
#define ROCM_VERSION_MINOR 3
#define ROCM_VERSION_PATCH 0
