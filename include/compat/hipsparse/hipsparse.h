/* waveblas's drop-in for a subset of hipSPARSE. SPDX-License-Identifier: MIT */
#ifndef HIPSPARSE_H
#define HIPSPARSE_H

#include "hipsparse-export.h"
#include "hipsparse-types.h"
#include "hipsparse-version.h"

#ifdef __cplusplus
extern "C" {
#endif

/* As upstream, these give the text of rocSPARSE's nearest status. */
HIPSPARSE_EXPORT const char* hipsparseGetErrorName(hipsparseStatus_t status);
HIPSPARSE_EXPORT const char* hipsparseGetErrorString(hipsparseStatus_t status);

HIPSPARSE_EXPORT hipsparseMatrixType_t hipsparseGetMatType(hipsparseMatDescr_t descr);
HIPSPARSE_EXPORT hipsparseFillMode_t hipsparseGetMatFillMode(hipsparseMatDescr_t descr);
HIPSPARSE_EXPORT hipsparseDiagType_t hipsparseGetMatDiagType(hipsparseMatDescr_t descr);
HIPSPARSE_EXPORT hipsparseIndexBase_t hipsparseGetMatIndexBase(hipsparseMatDescr_t descr);

#include "hipsparse-functions.inc"

#ifdef __cplusplus
}
#endif

#endif
