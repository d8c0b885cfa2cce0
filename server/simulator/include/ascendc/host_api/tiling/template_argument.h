#include "tilescope/host/template_key.h"
