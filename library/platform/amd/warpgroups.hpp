// AMD's chips have nothing like Hopper's warpgroups. Each target has a header of this name.
#pragma once

#define WAVEBLAS_HAS_WARPGROUPS 0
