/* The compute routines. SPDX-License-Identifier: MIT
 *
 * Dense matrices are column-major unless a descriptor says otherwise. Indices are trusted.
 */
#ifndef ROCSPARSE_FUNCTIONS_H
#define ROCSPARSE_FUNCTIONS_H

#include "rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "rocsparse-algebra.inc"
#include "rocsparse-formats.inc"
#include "rocsparse-routines.inc"
#include "rocsparse-solvers.inc"

#ifdef __cplusplus
}
#endif

#endif
