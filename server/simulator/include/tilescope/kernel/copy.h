// DataCopy, DataCopyPad, and the atomic modes of copies to GM.
#pragma once

#include "tilescope/kernel/sync.h"

namespace tilescope
{

// A number in a brace list. The parameter structs take any, and cut it to their field's width.
template <typename T> struct Field {
    template <typename From, typename = std::enable_if_t<std::is_convertible_v<From, T>>>
    constexpr Field(const From &from) : value(static_cast<T>(from))
    {
    }
    T value;
};

template <typename T> uint64_t bits_of(const T &value)
{
    uint64_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value < sizeof bits ? sizeof value : sizeof bits);
    return bits;
}

template <typename Length> struct CopyShape {
    constexpr CopyShape() = default;

    constexpr CopyShape(Field<uint16_t> count, Field<Length> length, Field<Length> from_gap,
                        Field<Length> to_gap)
        : blockCount(count.value), blockLen(length.value), srcStride(from_gap.value),
          dstStride(to_gap.value)
    {
    }

    TsBursts ts_bursts() const
    {
        return {blockCount, blockLen, srcStride, dstStride};
    }

    uint16_t blockCount = 1;
    Length blockLen = 0;
    union {
        Length srcStride = 0, srcGap;
    };
    union {
        Length dstStride = 0, dstGap;
    };
};

template <typename Value> struct CopyPadding {
    constexpr CopyPadding() = default;

    constexpr CopyPadding(Field<bool> has_value, Field<uint8_t> left, Field<uint8_t> right,
                          Field<Value> value)
        : isPad(has_value.value), leftPadding(left.value), rightPadding(right.value),
          paddingValue(value.value)
    {
    }

    TsPadding ts_padding() const
    {
        return {isPad, leftPadding, rightPadding, bits_of(paddingValue)};
    }

    bool isPad = false;
    uint8_t leftPadding = 0, rightPadding = 0;
    Value paddingValue = 0;
};

} // namespace tilescope

namespace AscendC
{

struct DataCopyParams : tilescope::CopyShape<uint16_t> {
    using CopyShape::CopyShape;
    constexpr DataCopyParams()
    {
    }
};

struct DataCopyExtParams : tilescope::CopyShape<uint32_t> {
    constexpr DataCopyExtParams()
    {
    }

    constexpr DataCopyExtParams(tilescope::Field<uint16_t> count, tilescope::Field<uint32_t> length,
                                tilescope::Field<uint32_t> from_gap,
                                tilescope::Field<uint32_t> to_gap, tilescope::Field<uint32_t>)
        : CopyShape(count, length, from_gap, to_gap)
    {
    }

    uint32_t rsv = 0;
};

struct DataCopyPadParams : tilescope::CopyPadding<uint64_t> {
    using CopyPadding::CopyPadding;
    constexpr DataCopyPadParams()
    {
    }
};

template <typename T> struct DataCopyPadExtParams : tilescope::CopyPadding<T> {
    using tilescope::CopyPadding<T>::CopyPadding;
    constexpr DataCopyPadExtParams()
    {
    }
};

template <typename T, typename From>
void DataCopy(const LocalTensor<T> &to, const GlobalTensor<From> &from, const DataCopyParams &shape,
              TsSite site = tilescope::here())
{
    const TsGlobal global = from.ts_global();
    const TsBursts bursts = shape.ts_bursts();
    ts_copy_in(&site, &to.ts_local, &global, &bursts);
}

template <typename T, typename From>
void DataCopy(const GlobalTensor<T> &to, const LocalTensor<From> &from, const DataCopyParams &shape,
              TsSite site = tilescope::here())
{
    const TsGlobal global = to.ts_global();
    const TsBursts bursts = shape.ts_bursts();
    ts_copy_out(&site, &global, &from.ts_local, &bursts);
}

template <typename T, typename From>
void DataCopy(const LocalTensor<T> &to, const LocalTensor<From> &from, const DataCopyParams &shape,
              TsSite site = tilescope::here())
{
    const TsBursts bursts = shape.ts_bursts();
    ts_copy_within(&site, &to.ts_local, &from.ts_local, &bursts);
}

// A count is rounded down to whole blocks of 32 B, and the number of blocks is cut to 16 bits.
#define TS_COUNTED_COPY(To, From)                                                                  \
    template <typename T>                                                                          \
    void DataCopy(const To<T> &to, const From<T> &from, uint32_t count,                            \
                  TsSite site = tilescope::here())                                                 \
    {                                                                                              \
        DataCopy(to, from, DataCopyParams(1, count * sizeof(T) / 32, 0, 0), site);                 \
    }
TS_COUNTED_COPY(LocalTensor, GlobalTensor)
TS_COUNTED_COPY(GlobalTensor, LocalTensor)
TS_COUNTED_COPY(LocalTensor, LocalTensor)
#undef TS_COUNTED_COPY

struct SliceInfo {
    SliceInfo() = default;

    SliceInfo(uint32_t start, uint32_t end, uint32_t gap, uint32_t length, uint32_t size = 0)
        : startIndex(start), endIndex(end), stride(gap), burstLen(length), shapeValue(size)
    {
    }

    uint32_t startIndex = 0, endIndex = 31, stride = 0, burstLen = 32, shapeValue = 0;
};

template <typename To, typename From>
void DataCopy(const To &, const From &, const SliceInfo *, const SliceInfo *, uint32_t = 1,
              TsSite site = tilescope::here())
{
    ts_not_modelled(&site, "DataCopy(SliceInfo)");
}

struct Nd2NzParams {
    Nd2NzParams() = default;

    template <typename... Numbers, typename = std::enable_if_t<sizeof...(Numbers) == 8>>
    Nd2NzParams(Numbers...)
    {
    }

    uint16_t ndNum = 0, nValue = 0, dValue = 0, srcNdMatrixStride = 0, srcDValue = 0;
    uint16_t dstNzC0Stride = 0, dstNzNStride = 0, dstNzMatrixStride = 0;
};

struct Nz2NdParamsFull {
    Nz2NdParamsFull() = default;

    template <typename... Numbers, typename = std::enable_if_t<sizeof...(Numbers) == 7>>
    Nz2NdParamsFull(Numbers...)
    {
    }

    uint16_t ndNum = 1, nValue = 0, dValue = 0, srcNdMatrixStride = 1, srcNStride = 0;
    uint16_t dstDStride = 0, dstNdMatrixStride = 1;
};

template <typename T, bool enableSmallC0 = false, template <typename> class From>
void DataCopy(const LocalTensor<T> &, const From<T> &, const Nd2NzParams &,
              TsSite site = tilescope::here())
{
    ts_not_modelled(&site, "DataCopy(Nd2NzParams)");
}

template <typename T>
void DataCopy(const GlobalTensor<T> &, const LocalTensor<T> &, const Nz2NdParamsFull &,
              TsSite site = tilescope::here())
{
    ts_not_modelled(&site, "DataCopy(Nz2NdParamsFull)");
}

template <typename T>
void DataCopyPad(const LocalTensor<T> &, const LocalTensor<T> &, const DataCopyExtParams &,
                 const Nd2NzParams &, TsSite site = tilescope::here())
{
    ts_not_modelled(&site, "DataCopyPad(Nd2NzParams)");
}

#define TS_PADDED_COPIES(Shape, Padding)                                                           \
    template <typename T>                                                                          \
    void DataCopyPad(const LocalTensor<T> &to, const GlobalTensor<T> &from, const Shape &shape,    \
                     const Padding &sides, TsSite site = tilescope::here())                        \
    {                                                                                              \
        const TsGlobal global = from.ts_global();                                                  \
        const TsBursts bursts = shape.ts_bursts();                                                 \
        const TsPadding padding = sides.ts_padding();                                              \
        ts_copy_pad_in(&site, &to.ts_local, &global, &bursts, &padding);                           \
    }                                                                                              \
    template <typename T>                                                                          \
    void DataCopyPad(const GlobalTensor<T> &to, const LocalTensor<T> &from, const Shape &shape,    \
                     TsSite site = tilescope::here())                                              \
    {                                                                                              \
        const TsGlobal global = to.ts_global();                                                    \
        const TsBursts bursts = shape.ts_bursts();                                                 \
        ts_copy_pad_out(&site, &global, &from.ts_local, &bursts);                                  \
    }
TS_PADDED_COPIES(DataCopyParams, DataCopyPadParams)
TS_PADDED_COPIES(DataCopyExtParams, DataCopyPadExtParams<T>)
#undef TS_PADDED_COPIES

template <typename T, TPosition = TPosition::MAX>
void SetPadValue(T value, TsSite site = tilescope::here())
{
    ts_set_pad_value(&site, tilescope::bits_of(value));
}

template <typename T>
void InitOutput(const GlobalTensor<T> &to, uint64_t count,
                typename GlobalTensor<T>::PrimType value = 0, TsSite site = tilescope::here())
{
    const TsGlobal global = to.ts_global();
    ts_init_output(&site, &global, count, tilescope::bits_of(value));
}

template <typename T>
void InitGlobalMemory(const GlobalTensor<T> &to, uint64_t count,
                      typename GlobalTensor<T>::PrimType value, TsSite site = tilescope::here())
{
    const TsGlobal global = to.ts_global();
    ts_fill_global(&site, &global, count, tilescope::bits_of(value));
    pipe_barrier(PIPE_MTE3, site);
}

template <typename T>
void Fill(const GlobalTensor<T> &to, uint64_t count, typename GlobalTensor<T>::PrimType value,
          TsSite site = tilescope::here())
{
    InitGlobalMemory(to, count, value, site);
}

#define TS_ATOMIC_MODE(Name, operation)                                                            \
    template <typename T = float> void Name(TsSite site = tilescope::here())                       \
    {                                                                                              \
        ts_set_atomic(&site, operation, tilescope::type_code<T>());                                \
    }
TS_ATOMIC_MODE(SetAtomicAdd, TS_ATOMIC_ADD)
TS_ATOMIC_MODE(SetAtomicMax, TS_ATOMIC_MAX)
TS_ATOMIC_MODE(SetAtomicMin, TS_ATOMIC_MIN)
TS_ATOMIC_MODE(SetAtomicNone, TS_ATOMIC_NONE)
TS_ATOMIC_MODE(DisableDmaAtomic, TS_ATOMIC_NONE)
#undef TS_ATOMIC_MODE

template <typename T> void SetAtomicType(TsSite site = tilescope::here())
{
    ts_set_atomic_type(&site, tilescope::type_code<T>());
}

} // namespace AscendC
