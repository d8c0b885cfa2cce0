// The functions of the high-level API that work on the rows of a matrix.
#pragma once

#include "tilescope/abi/library_tiling.h"
#include "tilescope/kernel/library_functions.h"

#define TS_PLAIN_TILING_STRUCT(name, first, second, third, more)                                   \
    struct name {                                                                                  \
        uint32_t first, second, third, notModelled[more];                                          \
    };
TS_EACH_LIBRARY_TILING(TS_PLAIN_TILING_STRUCT)

namespace AscendC
{

namespace tiling
{
using ::PadTiling;
using ::SoftMaxTiling;
} // namespace tiling

struct SumParams {
    uint32_t outter = 1, inner, n;
};
using MeanParams = SumParams;

struct SoftMaxShapeInfo {
    uint32_t srcM = 0, srcK = 0, oriSrcM = 0, oriSrcK = 0;
};

struct PadParams {
    PadParams(uint16_t left = 0, uint16_t right = 0, int32_t value = 0)
        : leftPad(left), rightPad(right), padValue(value)
    {
    }
    uint16_t leftPad, rightPad;
    int32_t padValue;
};

namespace Pattern::Reduce
{
struct AR : std::false_type {
};
struct RA : std::true_type {
};
} // namespace Pattern::Reduce

#define TS_ROW_FOLD(name, fold)                                                                    \
    template <typename T, typename Accumulator = T>                                                \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, const SumParams &params,       \
              TsSite site = tilescope::here())                                                     \
    {                                                                                              \
        const TsRows from = {&src.ts_local, params.outter, params.n, params.inner};                \
        ts_fold(&site, #name, fold, &dst.ts_local, &from, false);                                  \
    }                                                                                              \
    template <typename T, typename Accumulator = T>                                                \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, const tilescope::Scratch &,    \
              const SumParams &params, TsSite site = tilescope::here())                            \
    {                                                                                              \
        name(dst, src, params, site);                                                              \
    }
#define TS_PATTERN_FOLD(name, fold)                                                                \
    template <typename T, typename Axes, bool = false, bool BY_COLUMN = Axes::value>               \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, const uint32_t shape[],        \
              bool padded, TsSite site = tilescope::here())                                        \
    {                                                                                              \
        const uint32_t unit = padded ? 32 / sizeof(T) : 1;                                         \
        const TsRows from = {&src.ts_local, shape[0], shape[1],                                    \
                             (shape[1] + unit - 1) / unit * unit};                                 \
        ts_fold(&site, #name, fold, &dst.ts_local, &from, BY_COLUMN);                              \
    }                                                                                              \
    template <typename T, typename Axes, bool = false, bool = Axes::value>                         \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, const tilescope::Scratch &,    \
              const uint32_t shape[], bool padded, TsSite site = tilescope::here())                \
    {                                                                                              \
        name<T, Axes>(dst, src, shape, padded, site);                                              \
    }
TS_ROW_FOLD(Sum, TS_FOLD_SUM)
TS_ROW_FOLD(Mean, TS_FOLD_MEAN)
TS_PATTERN_FOLD(ReduceSum, TS_FOLD_SUM)
TS_PATTERN_FOLD(ReduceMean, TS_FOLD_MEAN)
TS_PATTERN_FOLD(ReduceMax, TS_FOLD_MAX)
TS_PATTERN_FOLD(ReduceMin, TS_FOLD_MIN)
TS_PATTERN_FOLD(ReduceProd, TS_FOLD_PRODUCT)
TS_PATTERN_FOLD(ReduceAny, TS_FOLD_MAX)
TS_PATTERN_FOLD(ReduceAll, TS_FOLD_MIN)

template <typename T, int32_t RANK, int32_t AXIS, bool = false>
void Broadcast(const LocalTensor<T> &dst, const LocalTensor<T> &src, const uint32_t dstShape[],
               const uint32_t srcShape[], const tilescope::Scratch & = {},
               TsSite site = tilescope::here())
{
    static_assert(RANK == 1 || RANK == 2, "Broadcast takes one or two axes.");
    const uint32_t to_length = dstShape[RANK - 1], from_length = srcShape[RANK - 1];
    const TsRows to = {&dst.ts_local, RANK == 2 ? dstShape[0] : 1, to_length, to_length};
    const TsRows from = {&src.ts_local, RANK == 2 ? srcShape[0] : 1, from_length, from_length};
    ts_broadcast(&site, &to, &from);
}

template <typename T, int32_t RANK, int32_t AXIS, bool = false>
void BroadCast(const LocalTensor<T> &dst, const LocalTensor<T> &src, const uint32_t dstShape[],
               const uint32_t srcShape[], const tilescope::Scratch &scratch = {},
               TsSite site = tilescope::here())
{
    Broadcast<T, RANK, AXIS>(dst, src, dstShape, srcShape, scratch, site);
}

template <typename T>
void Pad(const LocalTensor<T> &dst, const LocalTensor<T> &src, const PadParams &params,
         const PadTiling &tiling, TsSite site = tilescope::here())
{
    const TsRows from = {&src.ts_local, tiling.srcHeight, tiling.srcOriWidth, tiling.srcWidth};
    ts_pad_rows(&site, &dst.ts_local, &from, params.leftPad, params.rightPad, params.padValue);
}

template <typename T>
void Pad(const LocalTensor<T> &dst, const LocalTensor<T> &src, const PadParams &params,
         const tilescope::Scratch &, const PadTiling &tiling, TsSite site = tilescope::here())
{
    Pad(dst, src, params, tiling, site);
}

} // namespace AscendC

namespace tilescope
{

template <bool IS_NZ>
void softmax(TsSite site, const TsLocal &to, const TsLocal *sums, const TsLocal *maxima,
             const TsLocal &from, const SoftMaxTiling &tiling, AscendC::SoftMaxShapeInfo shape)
{
    if (IS_NZ) {
        ts_not_modelled(&site, "SoftMax<isDataFormatNZ>");
    }
    if (shape.srcM == 0 || shape.srcK == 0) {
        shape = {tiling.srcM, tiling.srcK, tiling.srcM, tiling.srcK};
    }
    const TsRows rows = {&from, shape.srcM, shape.oriSrcK, shape.srcK};
    ts_softmax(&site, &to, sums, maxima, &rows);
}

} // namespace tilescope

namespace AscendC
{

template <typename T, bool = false, bool = false, bool IS_NZ = false, typename Statistic>
void SoftMax(const LocalTensor<T> &dst, const LocalTensor<Statistic> &sums,
             const LocalTensor<Statistic> &maxima, const LocalTensor<T> &src,
             const SoftMaxTiling &tiling, const SoftMaxShapeInfo &shape = {},
             TsSite site = tilescope::here())
{
    tilescope::softmax<IS_NZ>(site, dst.ts_local, &sums.ts_local, &maxima.ts_local, src.ts_local,
                              tiling, shape);
}

template <typename T, bool = false, bool = false, bool IS_NZ = false, typename Statistic>
void SoftMax(const LocalTensor<T> &dst, const LocalTensor<Statistic> &sums,
             const LocalTensor<Statistic> &maxima, const LocalTensor<T> &src,
             const tilescope::Scratch &, const SoftMaxTiling &tiling,
             const SoftMaxShapeInfo &shape = {}, TsSite site = tilescope::here())
{
    SoftMax<T, false, false, IS_NZ>(dst, sums, maxima, src, tiling, shape, site);
}

template <typename T, bool = false, bool = false, bool IS_NZ = false>
void SoftMax(const LocalTensor<T> &dst, const LocalTensor<T> &src, const SoftMaxTiling &tiling,
             const SoftMaxShapeInfo &shape = {}, TsSite site = tilescope::here())
{
    tilescope::softmax<IS_NZ>(site, dst.ts_local, nullptr, nullptr, src.ts_local, tiling, shape);
}

template <typename T, bool = false, bool = false, bool IS_NZ = false>
void SoftMax(const LocalTensor<T> &dst, const LocalTensor<T> &src, const tilescope::Scratch &,
             const SoftMaxTiling &tiling, const SoftMaxShapeInfo &shape = {},
             TsSite site = tilescope::here())
{
    SoftMax<T, false, false, IS_NZ>(dst, src, tiling, shape, site);
}

} // namespace AscendC
