/* waveblas's drop-in for a subset of rocSPARSE. SPDX-License-Identifier: MIT */
#ifndef ROCSPARSE_H
#define ROCSPARSE_H

#include "rocsparse-auxiliary.h"
#include "rocsparse-functions.h"
#include "rocsparse-version.h"

#endif
