#pragma once

#include <cstdint>

struct LeadingTiling {
    int64_t first, count;
};
