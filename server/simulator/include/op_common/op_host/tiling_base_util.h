#include "tilescope/host/tiling_utilities.h"
