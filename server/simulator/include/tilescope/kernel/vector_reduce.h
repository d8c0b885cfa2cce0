// Sums, maxima and minima.
#pragma once

#include "tilescope/kernel/vector_base.h"

namespace AscendC
{

enum class ReduceOrder : uint8_t {
    ORDER_VALUE_INDEX,
    ORDER_INDEX_VALUE,
    ORDER_ONLY_VALUE,
    ORDER_ONLY_INDEX
};
enum class ReduceType {
    NONE = -1,
    SUM,
    MAX,
    MIN
};

} // namespace AscendC

namespace tilescope
{

inline void reduce_groups(const TsSite &site, const char *name, TsReduction reduction,
                          TsReduceGroup group, const TsExtent &extent, const TsOperand &dst,
                          const TsOperand &source,
                          AscendC::ReduceOrder order = AscendC::ReduceOrder::ORDER_ONLY_VALUE)
{
    ts_reduce_groups(
        &site, reduction, group,
        address_of(vector_call(name, extent, dst, source, {}, 0, static_cast<int>(order))));
}

template <typename T> T from_bits(uint64_t bits)
{
    T value;
    __builtin_memcpy(static_cast<void *>(&value), &bits, sizeof value);
    return value;
}

} // namespace tilescope

namespace AscendC
{

#define TS_REDUCE_ALL(Name, REDUCTION)                                                             \
    template <typename T, bool isSetMask = true>                                                   \
    void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src, const LocalTensor<T> &work,    \
              int32_t count, bool with_index = false, TsSite site = tilescope::here())             \
    {                                                                                              \
        ts_reduce_all(&site, REDUCTION,                                                            \
                      tilescope::address_of(tilescope::vector_call(                                \
                          #Name, tilescope::counted(count, isSetMask), {dst.ts_local, 1, 8},       \
                          {src.ts_local, 1, 8}, {work.ts_local, 1, 8}, 0, with_index)));           \
    }                                                                                              \
    template <typename T>                                                                          \
    void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src, const LocalTensor<T> &work,    \
              tilescope::VectorMask mask, int64_t repeats, uint32_t repeat_stride,                 \
              bool with_index = false, TsSite site = tilescope::here())                            \
    {                                                                                              \
        ts_reduce_all(                                                                             \
            &site, REDUCTION,                                                                      \
            tilescope::address_of(tilescope::vector_call(                                          \
                #Name, mask.repeated(repeats), {dst.ts_local, 1, 8},                               \
                {src.ts_local, 1, repeat_stride}, {work.ts_local, 1, 8}, 0, with_index)));         \
    }

#define TS_REDUCE_PARTS(Name, REDUCTION, GROUP)                                                    \
    template <typename T, bool isSetMask = true>                                                   \
    void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src, int64_t repeats,               \
              tilescope::VectorMask mask, uint32_t dst_repeat_stride, uint32_t block_stride,       \
              uint32_t repeat_stride, TsSite site = tilescope::here())                             \
    {                                                                                              \
        tilescope::reduce_groups(site, #Name, REDUCTION, GROUP, mask.repeated(repeats, isSetMask), \
                                 {dst.ts_local, 1, dst_repeat_stride},                             \
                                 {src.ts_local, block_stride, repeat_stride});                     \
    }

#define TS_WHOLE_EXTREME(Name, REDUCTION)                                                          \
    template <typename T, bool isSetMask = true>                                                   \
    void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src, tilescope::VectorMask mask,    \
              int64_t repeats, uint32_t dst_repeat_stride, uint32_t block_stride,                  \
              uint32_t repeat_stride, ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX,          \
              TsSite site = tilescope::here())                                                     \
    {                                                                                              \
        tilescope::reduce_groups(site, #Name, REDUCTION, TS_EACH_REPEAT,                           \
                                 mask.repeated(repeats, isSetMask),                                \
                                 {dst.ts_local, 1, dst_repeat_stride},                             \
                                 {src.ts_local, block_stride, repeat_stride}, order);              \
    }

// The newer names, which take the reduction as a template argument.
#define TS_REDUCE_TYPED(Name, GROUP)                                                               \
    template <ReduceType TYPE, typename T, typename U, bool isSetMask = true>                      \
    void Name(const LocalTensor<T> &dst, const LocalTensor<U> &src, tilescope::VectorMask mask,    \
              int64_t repeats, uint32_t dst_repeat_stride, uint32_t block_stride,                  \
              uint32_t repeat_stride, ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX,          \
              TsSite site = tilescope::here())                                                     \
    {                                                                                              \
        if (sizeof(T) != sizeof(U) || TYPE == ReduceType::NONE) {                                  \
            ts_not_modelled(&site, #Name);                                                         \
        }                                                                                          \
        bool has_index = (GROUP) == TS_EACH_REPEAT && TYPE != ReduceType::SUM;                     \
        tilescope::reduce_groups(                                                                  \
            site, #Name, static_cast<TsReduction>(TYPE), GROUP, mask.repeated(repeats, isSetMask), \
            {dst.ts_local, 1, dst_repeat_stride}, {src.ts_local, block_stride, repeat_stride},     \
            has_index ? order : ReduceOrder::ORDER_ONLY_VALUE);                                    \
    }

TS_REDUCE_ALL(ReduceSum, TS_REDUCE_SUM)
TS_REDUCE_ALL(ReduceMax, TS_REDUCE_MAX)
TS_REDUCE_ALL(ReduceMin, TS_REDUCE_MIN)
TS_REDUCE_PARTS(BlockReduceSum, TS_REDUCE_SUM, TS_EACH_BLOCK)
TS_REDUCE_PARTS(BlockReduceMax, TS_REDUCE_MAX, TS_EACH_BLOCK)
TS_REDUCE_PARTS(BlockReduceMin, TS_REDUCE_MIN, TS_EACH_BLOCK)
TS_REDUCE_PARTS(PairReduceSum, TS_REDUCE_SUM, TS_EACH_PAIR)
TS_WHOLE_EXTREME(WholeReduceMax, TS_REDUCE_MAX)
TS_WHOLE_EXTREME(WholeReduceMin, TS_REDUCE_MIN)
TS_REDUCE_TYPED(ReducePairElem, TS_EACH_PAIR)
TS_REDUCE_TYPED(ReduceDataBlock, TS_EACH_BLOCK)
TS_REDUCE_TYPED(ReduceRepeat, TS_EACH_REPEAT)

#undef TS_REDUCE_ALL
#undef TS_REDUCE_PARTS
#undef TS_WHOLE_EXTREME
#undef TS_REDUCE_TYPED

template <typename T, bool isSetMask = true>
void WholeReduceSum(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                    tilescope::VectorMask mask, int64_t repeats, uint32_t dst_repeat_stride,
                    uint32_t block_stride, uint32_t repeat_stride, TsSite site = tilescope::here())
{
    tilescope::reduce_groups(
        site, "WholeReduceSum", TS_REDUCE_SUM, TS_EACH_REPEAT, mask.repeated(repeats, isSetMask),
        {dst.ts_local, 1, dst_repeat_stride}, {src.ts_local, block_stride, repeat_stride});
}

template <typename T, bool isSetMask = true>
void RepeatReduceSum(const LocalTensor<T> &dst, const LocalTensor<T> &src, int64_t repeats,
                     tilescope::VectorMask mask, uint32_t /* dstBlkStride has no effect */,
                     uint32_t block_stride, uint32_t dst_repeat_stride, uint32_t repeat_stride,
                     TsSite site = tilescope::here())
{
    tilescope::reduce_groups(
        site, "RepeatReduceSum", TS_REDUCE_SUM, TS_EACH_REPEAT, mask.repeated(repeats, isSetMask),
        {dst.ts_local, 1, dst_repeat_stride}, {src.ts_local, block_stride, repeat_stride});
}

// The index comes as the bits of an integer, whatever T is.
template <typename T> void GetReduceMaxMinCount(T &value, T &index, TsSite site = tilescope::here())
{
    uint64_t value_bits, index_bits;
    ts_get_reduced(&site, &value_bits, &index_bits);
    value = tilescope::from_bits<T>(value_bits);
    index = tilescope::from_bits<T>(index_bits);
}

template <typename T> void GetReduceMaxMinCount(T &value, TsSite site = tilescope::here())
{
    T index;
    GetReduceMaxMinCount(value, index, site);
}

template <typename T> T GetAccVal(TsSite site = tilescope::here())
{
    T sum;
    GetReduceMaxMinCount(sum, site);
    return sum;
}

template <typename T>
void GetReduceRepeatMaxMinSpr(T &value, T &index, TsSite site = tilescope::here())
{
    GetReduceMaxMinCount(value, index, site);
}

template <typename T> void GetReduceRepeatMaxMinSpr(T &value, TsSite site = tilescope::here())
{
    GetReduceMaxMinCount(value, site);
}

template <typename T> T GetReduceRepeatSumSpr(TsSite site = tilescope::here())
{
    return GetAccVal<T>(site);
}

} // namespace AscendC
