/* AMD's header picks the platform. Ours is picked by which headers are installed. */
#pragma once

#include <hip/hip_version.h>
