// The host API, and the standard headers that host code expects CANN's headers to include.
// This file is precompiled, so it has a guard and no `#pragma once`.
#ifndef TS_HOST_PRELUDE
#define TS_HOST_PRELUDE
#ifndef TS_KERNEL_BUILD

#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <set>
#include <sstream>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "tilescope/host/context.h"
#include "tilescope/host/definition.h"
#include "tilescope/host/secure.h"
#include "tilescope/host/tiling_data.h"
#include "tilescope/host/utilities.h"

// Host code may name this namespace without using anything in it.
namespace AscendC
{
}

#endif
#endif
