/* Symbol visibility. SPDX-License-Identifier: MIT */
#ifndef ROCSPARSE_EXPORT_H
#define ROCSPARSE_EXPORT_H

#define ROCSPARSE_EXPORT __attribute__((visibility("default")))
#define ROCSPARSE_NO_EXPORT __attribute__((visibility("hidden")))
#define ROCSPARSE_DEPRECATED __attribute__((deprecated))

#endif
