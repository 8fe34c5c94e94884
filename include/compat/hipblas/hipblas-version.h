/* The release of hipBLAS whose interface this is. SPDX-License-Identifier: MIT */
#ifndef HIPBLAS_VERSION_H
#define HIPBLAS_VERSION_H

#define hipblasVersionMajor 3
#define hipblasVersionMinor 2
#define hipblaseVersionMinor 2 /* Upstream has both spellings. */
#define hipblasVersionPatch 0
#define hipblasVersionTweak waveblas

#endif
