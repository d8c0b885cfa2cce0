// The tiling structs of the high-level API. An operator's own are generated for each build.
#pragma once

#include "tilescope/abi/library_tiling.h"

// Host code may name a struct in here too. The compiler then says which one is not modelled.
namespace AscendC::tiling
{
}
