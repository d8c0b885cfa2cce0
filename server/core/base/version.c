#include "core/base/version.h"

const char tilescope_version[] = TILESCOPE_VERSION;
