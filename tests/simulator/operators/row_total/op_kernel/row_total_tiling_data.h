#pragma once

#include <cstdint>

struct RowTotalTiling {
    int64_t rows, columns, saturated;
};
