/* Symbol visibility. SPDX-License-Identifier: MIT */
#ifndef HIPBLAS_EXPORT_H
#define HIPBLAS_EXPORT_H

#define HIPBLAS_EXPORT __attribute__((visibility("default")))

#endif
