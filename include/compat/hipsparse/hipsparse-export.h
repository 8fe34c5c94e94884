/* Symbol visibility. SPDX-License-Identifier: MIT */
#ifndef HIPSPARSE_EXPORT_H
#define HIPSPARSE_EXPORT_H

#define HIPSPARSE_EXPORT __attribute__((visibility("default")))

#endif
