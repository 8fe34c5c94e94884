/* The release of hipSPARSE whose interface this is. SPDX-License-Identifier: MIT */
#ifndef HIPSPARSE_VERSION_H
#define HIPSPARSE_VERSION_H

#define hipsparseVersionMajor 4
#define hipsparseVersionMinor 2
#define hipsparseVersionPatch 0
#define hipsparseVersionTweak waveblas

#endif
