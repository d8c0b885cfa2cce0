#include "tilescope/host/prelude.h"
