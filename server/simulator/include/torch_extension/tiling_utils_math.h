// Lets a tiling function of ops-math read a shape in the same way with and without PyTorch.
#pragma once

#include "tilescope/host/prelude.h"

struct TilingUtils {
    template <typename Shape> static int64_t GetDimNum(const Shape &shape)
    {
        return shape.GetDimNum();
    }
    template <typename Shape> static int64_t GetDim(const Shape &shape, int64_t axis)
    {
        return shape.GetDim(axis);
    }
};
