#include "tilescope/host/logging.h"
