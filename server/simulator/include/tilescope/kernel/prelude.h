// What comes before every kernel's own source. It is precompiled.
#pragma once

#include "kernel_operator.h"
#include "kernel_tiling/kernel_tiling.h"
#include "tilescope/kernel/entry.h"
#include "tilescope/kernel/formats.h"
#include "tilescope/kernel/tiling.h"
