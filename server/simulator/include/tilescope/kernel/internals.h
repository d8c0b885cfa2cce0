// Names from the inside of Huawei's implementation that operators call, although no manual has
// them.
#pragma once

#include "tilescope/kernel/scalar.h"
#include "tilescope/kernel/vector_moves.h"
#include "tilescope/kernel/vector_reduce.h"

namespace AscendC
{

struct AscendCUtils {
    static constexpr int32_t GetC0Size()
    {
        return ONE_BLK_SIZE;
    }
    static constexpr int32_t GetC0Count(int32_t typeSize)
    {
        return ONE_BLK_SIZE / typeSize;
    }
    template <typename T, bool SETS = true>
    static void SetMask(uint64_t high, uint64_t low, TsSite site = tilescope::here())
    {
        if (SETS) {
            SetVectorMask<T>(high, low, site);
        }
    }
    template <typename T, bool SETS = true>
    static void SetMask(int32_t length, TsSite site = tilescope::here())
    {
        if (SETS) {
            SetVectorMask<T>(length, site);
        }
    }
    template <typename T> static void SetMaskCount(TsSite site = tilescope::here())
    {
        AscendC::SetMaskCount(site);
    }
    template <typename T> static void SetMaskNorm(TsSite site = tilescope::here())
    {
        AscendC::SetMaskNorm(site);
    }
};

// Without a type, it gives the bits of the last sum.
inline int64_t GetAccVal(TsSite site = tilescope::here())
{
    return GetAccVal<uint32_t>(site);
}

template <typename T>
void TransDataTo5HDImpl(T *const dst[], T *const src[], const TransDataTo5HDParams &params,
                        TsSite site = tilescope::here())
{
    uint64_t dst_rows[TS_TRANSPOSE_ROWS], src_rows[TS_TRANSPOSE_ROWS];
    for (int i = 0; i < TS_TRANSPOSE_ROWS; i++) {
        dst_rows[i] = reinterpret_cast<uintptr_t>(dst[i]);
        src_rows[i] = reinterpret_cast<uintptr_t>(src[i]);
    }
    TransDataTo5HD<T>(dst_rows, src_rows, params, site);
}

} // namespace AscendC
