// The tiling structs of the high-level API. An operator's own are generated for each build.
#pragma once

#include "tilescope/abi/library_tiling.h"
