#include "tilescope/host/prelude.h"
#include "tilescope/host/tiling_data.h"
