// The modes, parameters and mask register of the vector unit.
#pragma once

#include "tilescope/abi/vector.h"
#include "tilescope/kernel/tensor.h"

namespace AscendC
{

enum class RoundMode : uint8_t {
    CAST_NONE,
    CAST_RINT,
    CAST_FLOOR,
    CAST_CEIL,
    CAST_ROUND,
    CAST_TRUNC,
    CAST_ODD,
    CAST_HYBRID
};
enum class CMPMODE : uint8_t {
    LT,
    GT,
    EQ,
    LE,
    GE,
    NE
};
enum class SELMODE : uint8_t {
    VSEL_CMPMASK_SPR,
    VSEL_TENSOR_SCALAR_MODE,
    VSEL_TENSOR_TENSOR_MODE
};
enum class MaskMode : uint8_t {
    NORMAL,
    COUNTER
};

constexpr uint64_t MASK_PLACEHOLDER = 0;
constexpr uint64_t MASK_PLACEHOLDER_LIST[2] = {0, 0};

struct UnaryRepeatParams {
    constexpr UnaryRepeatParams() = default;
    constexpr UnaryRepeatParams(uint16_t dst_block, uint16_t src_block, uint8_t dst_repeat,
                                uint8_t src_repeat, bool half_block = false)
        : dstBlkStride(dst_block), srcBlkStride(src_block), dstRepStride(dst_repeat),
          srcRepStride(src_repeat), halfBlock(half_block)
    {
    }
    uint32_t blockNumber = 8;
    uint16_t dstBlkStride = 1, srcBlkStride = 1;
    uint8_t dstRepStride = 8, srcRepStride = 8;
    bool repeatStrideMode = false, strideSizeMode = false, halfBlock = false;
};

// Says which of two source tensors holds the scalar.
struct BinaryConfig {
    int8_t scalarTensorIndex = 1;
};
constexpr BinaryConfig DEFAULT_BINARY_CONFIG;
struct BinaryDefaultType {
};

struct BinaryRepeatParams {
    constexpr BinaryRepeatParams() = default;
    constexpr BinaryRepeatParams(uint8_t dst_block, uint8_t src0_block, uint8_t src1_block,
                                 uint8_t dst_repeat, uint8_t src0_repeat, uint8_t src1_repeat)
        : dstBlkStride(dst_block), src0BlkStride(src0_block), src1BlkStride(src1_block),
          dstRepStride(dst_repeat), src0RepStride(src0_repeat), src1RepStride(src1_repeat)
    {
    }
    uint32_t blockNumber = 8;
    uint8_t dstBlkStride = 1, src0BlkStride = 1, src1BlkStride = 1;
    uint8_t dstRepStride = 8, src0RepStride = 8, src1RepStride = 8;
    bool repeatStrideMode = false, strideSizeMode = false;
};

} // namespace AscendC

namespace tilescope
{

// A mask argument: a number of elements, or an array of two words of bits.
struct VectorMask {
    template <typename Number,
              typename = std::enable_if_t<std::is_arithmetic_v<Number> || std::is_enum_v<Number>>>
    VectorMask(Number lanes) : form(TS_FORM_LANES), low(static_cast<uint64_t>(lanes))
    {
    }
    VectorMask(const uint64_t *bits) : form(TS_FORM_BITS), low(bits[0]), high(bits[1])
    {
    }
    // Kernels may give an array of one word for 32-bit elements.
    template <size_t WORDS, typename = std::enable_if_t<WORDS == 1>>
    VectorMask(uint64_t (&bits)[WORDS]) : form(TS_FORM_BITS), low(bits[0])
    {
    }

    TsExtent repeated(int64_t repeats, bool sets_mask = true) const
    {
        return {form, sets_mask, low, high, repeats};
    }

    TsForm form;
    uint64_t low, high = 0;
};

inline TsExtent counted(uint32_t count, bool sets_mask = true)
{
    return {TS_FORM_COUNT, sets_mask, count, 0, 0};
}

// The bits of a scalar argument, after its conversion to the element type.
template <typename T, typename Scalar> uint64_t scalar_bits(const Scalar &scalar)
{
    const T value = static_cast<T>(scalar);
    uint64_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value < sizeof bits ? sizeof value : sizeof bits);
    return bits;
}

// An element of a tensor, as in `t(0)`, converts only to its own type.
template <typename Scalar>
using IfScalar =
    std::enable_if_t<std::is_convertible_v<Scalar, double> || std::is_convertible_v<Scalar, half> ||
                     std::is_convertible_v<Scalar, bfloat16_t>>;

inline TsVectorCall vector_call(const char *name, const TsExtent &extent, const TsOperand &dst,
                                const TsOperand &a = {}, const TsOperand &b = {},
                                uint64_t scalar = 0, int mode = 0)
{
    return {name, extent, dst, a, b, scalar, mode, false, {}};
}

inline TsVectorCall unary_call(const char *name, const TsExtent &extent, const TsLocal &dst,
                               const TsLocal &a, const AscendC::UnaryRepeatParams &strides = {},
                               uint64_t scalar = 0, int mode = 0)
{
    return vector_call(name, extent, {dst, strides.dstBlkStride, strides.dstRepStride},
                       {a, strides.srcBlkStride, strides.srcRepStride}, {}, scalar, mode);
}

inline TsVectorCall binary_call(const char *name, const TsExtent &extent, const TsLocal &dst,
                                const TsLocal &a, const TsLocal &b,
                                const AscendC::BinaryRepeatParams &strides = {},
                                uint64_t scalar = 0, int mode = 0)
{
    return vector_call(name, extent, {dst, strides.dstBlkStride, strides.dstRepStride},
                       {a, strides.src0BlkStride, strides.src0RepStride},
                       {b, strides.src1BlkStride, strides.src1RepStride}, scalar, mode);
}

inline TsVectorCall with_scalar_first(TsVectorCall call)
{
    call.scalar_first = true;
    return call;
}

// Lets a call that was built in place be passed to C. It lives until the end of the statement.
inline const TsVectorCall *address_of(const TsVectorCall &call)
{
    return &call;
}

} // namespace tilescope

namespace AscendC
{

inline void SetMaskCount(TsSite site = tilescope::here())
{
    ts_set_counter_mode(&site, true);
}

inline void SetMaskNorm(TsSite site = tilescope::here())
{
    ts_set_counter_mode(&site, false);
}

template <typename T, MaskMode = MaskMode::NORMAL>
void SetVectorMask(uint64_t high, uint64_t low, TsSite site = tilescope::here())
{
    const TsExtent mask = {TS_FORM_BITS, true, low, high, 0};
    ts_set_vector_mask(&site, &mask);
}

template <typename T, MaskMode MODE = MaskMode::NORMAL>
void SetVectorMask(int32_t length, TsSite site = tilescope::here())
{
    const TsExtent mask = {MODE == MaskMode::COUNTER ? TS_FORM_COUNT : TS_FORM_LANES, true,
                           static_cast<uint32_t>(length), 0, 0};
    ts_set_vector_mask(&site, &mask);
}

inline void ResetMask(TsSite site = tilescope::here())
{
    SetVectorMask<uint8_t>(UINT64_MAX, UINT64_MAX, site);
}

} // namespace AscendC
