/* The release of rocSPARSE whose interface this is. SPDX-License-Identifier: MIT */
#ifndef ROCSPARSE_VERSION_H
#define ROCSPARSE_VERSION_H

#define ROCSPARSE_VERSION_MAJOR 3
#define ROCSPARSE_VERSION_MINOR 3
#define ROCSPARSE_VERSION_PATCH 0
#define ROCSPARSE_VERSION_TWEAK waveblas

#endif
