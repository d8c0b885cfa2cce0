// The host's side of the high-level API.
//
// Tilescope does not model the scratch space of these functions. The sizes that it gives are its
// own: 256 B at the least, and three times the tensor at the most. The report says so.
#pragma once

#ifndef TS_KERNEL_BUILD

#include "tilescope/abi/library.h"
#include "tilescope/abi/library_tiling.h"
#include "tilescope/host/prelude.h"

namespace ge
{
constexpr Status SUCCESS = GRAPH_SUCCESS, FAILED = GRAPH_FAILED;
} // namespace ge

namespace optiling
{
#define TS_HOST_TILING_STRUCT(name, first, second, third, more)                                    \
    BEGIN_TILING_DATA_DEF(name)                                                                    \
    TILING_DATA_FIELD_DEF(uint32_t, first)                                                         \
    TILING_DATA_FIELD_DEF(uint32_t, second)                                                        \
    TILING_DATA_FIELD_DEF(uint32_t, third)                                                         \
    TILING_DATA_FIELD_DEF_ARR(uint32_t, more, notModelled)                                         \
    END_TILING_DATA_DEF
TS_EACH_LIBRARY_TILING(TS_HOST_TILING_STRUCT)
} // namespace optiling

namespace tilescope
{

constexpr uint32_t LEAST_SCRATCH = 256;

inline uint32_t most_scratch(const ge::Shape &shape, uint32_t type_size)
{
    return std::max<uint32_t>(LEAST_SCRATCH, (3 * shape.GetShapeSize() * type_size + 31) / 32 * 32);
}

inline void scratch_range(const ge::Shape &shape, uint32_t type_size, uint32_t &most,
                          uint32_t &least)
{
    most = most_scratch(shape, type_size);
    least = LEAST_SCRATCH;
}

} // namespace tilescope

namespace AscendC
{

using TensorShape = ge::Shape;

#define TS_SCRATCH_SIZES(name, value)                                                              \
    inline void Get##name##MaxMinTmpSize(const ge::Shape &shape, uint32_t typeSize, bool,          \
                                         uint32_t &most, uint32_t &least)                          \
    {                                                                                              \
        tilescope::scratch_range(shape, typeSize, most, least);                                    \
    }                                                                                              \
    inline void Get##name##MaxMinTmpSize(const ge::Shape &shape, uint32_t typeSize,                \
                                         uint32_t &most, uint32_t &least)                          \
    {                                                                                              \
        tilescope::scratch_range(shape, typeSize, most, least);                                    \
    }                                                                                              \
    inline uint32_t Get##name##MaxTmpSize(const ge::Shape &shape, uint32_t typeSize, bool = false) \
    {                                                                                              \
        return tilescope::most_scratch(shape, typeSize);                                           \
    }                                                                                              \
    inline uint32_t Get##name##MinTmpSize(const ge::Shape &, uint32_t, bool = false)               \
    {                                                                                              \
        return tilescope::LEAST_SCRATCH;                                                           \
    }
TS_EACH_FUNCTION(TS_SCRATCH_SIZES)
TS_SCRATCH_SIZES(Clamp, )
TS_SCRATCH_SIZES(Pad, )
TS_SCRATCH_SIZES(SoftMax, )

inline void GetPowerMaxMinTmpSize(const ge::Shape &base, const ge::Shape &, bool, uint32_t typeSize,
                                  bool, uint32_t &most, uint32_t &least)
{
    tilescope::scratch_range(base, typeSize, most, least);
}

inline void GetSumMaxMinTmpSize(uint32_t, uint32_t, bool, uint32_t &most, uint32_t &least)
{
    most = least = tilescope::LEAST_SCRATCH;
}

inline void GetMeanMaxMinTmpSize(uint32_t, uint32_t, uint32_t, bool, uint32_t &most,
                                 uint32_t &least)
{
    most = least = tilescope::LEAST_SCRATCH;
}

inline void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC &, const ge::Shape &,
                                      const ge::Shape &result, uint32_t typeSize, bool,
                                      uint32_t &most, uint32_t &least)
{
    tilescope::scratch_range(result, typeSize, most, least);
}

// All axes but the last make the rows.
inline void SoftMaxTilingFunc(const ge::Shape &shape, uint32_t, uint32_t,
                              optiling::SoftMaxTiling &tiling)
{
    const auto length = static_cast<uint32_t>(shape.GetDim(shape.GetDimNum() - 1));
    const auto size = static_cast<uint32_t>(shape.GetShapeSize());
    tiling.set_srcM(length ? size / length : 0);
    tiling.set_srcK(length);
    tiling.set_srcSize(size);
}

inline void PadTilingFunc(const ge::Shape &shape, const ge::Shape &original, uint32_t, uint32_t,
                          optiling::PadTiling &tiling)
{
    tiling.set_srcHeight(shape.GetDim(0));
    tiling.set_srcWidth(shape.GetDim(1));
    tiling.set_srcOriWidth(original.GetDim(1));
}

} // namespace AscendC

#endif
