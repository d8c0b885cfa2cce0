// The element-wise instructions, each in its count form and its mask-and-repeat form.
#pragma once

#include "tilescope/kernel/vector_base.h"

namespace tilescope
{

inline void elementwise(const TsSite &site, TsElementwise instruction, const TsVectorCall &call)
{
    ts_elementwise(&site, instruction, &call);
}

// A call whose scalar is the first element of one of its two sources.
inline TsVectorCall tensor_scalar_call(const char *name, const TsExtent &extent, const TsLocal &dst,
                                       const TsLocal &left, const TsLocal &right,
                                       AscendC::BinaryConfig config,
                                       const AscendC::UnaryRepeatParams &strides = {})
{
    const bool scalar_first = config.scalarTensorIndex == 0;
    TsVectorCall call = unary_call(name, extent, dst, scalar_first ? right : left, strides);
    call.scalar_first = scalar_first;
    call.scalar_source = scalar_first ? left : right;
    return call;
}

} // namespace tilescope

namespace AscendC
{

#define TS_UNARY(Name, INSTRUCTION)                                                                \
    template <typename T>                                                                          \
    void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src, int32_t count,                 \
              TsSite site = tilescope::here())                                                     \
    {                                                                                              \
        tilescope::elementwise(                                                                    \
            site, INSTRUCTION,                                                                     \
            tilescope::unary_call(#Name, tilescope::counted(count), dst.ts_local, src.ts_local));  \
    }                                                                                              \
    template <typename T, bool isSetMask = true>                                                   \
    void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src, tilescope::VectorMask mask,    \
              int64_t repeats, const UnaryRepeatParams &strides, TsSite site = tilescope::here())  \
    {                                                                                              \
        tilescope::elementwise(site, INSTRUCTION,                                                  \
                               tilescope::unary_call(#Name, mask.repeated(repeats, isSetMask),     \
                                                     dst.ts_local, src.ts_local, strides));        \
    }

// `Source` is the type of the sources, and the last arguments declare the types.
#define TS_BINARY_OF(Name, INSTRUCTION, Source, ...)                                               \
    template <__VA_ARGS__>                                                                         \
    void Name(const LocalTensor<T> &dst, const LocalTensor<Source> &src0,                          \
              const LocalTensor<Source> &src1, int32_t count, TsSite site = tilescope::here())     \
    {                                                                                              \
        tilescope::elementwise(site, INSTRUCTION,                                                  \
                               tilescope::binary_call(#Name, tilescope::counted(count),            \
                                                      dst.ts_local, src0.ts_local,                 \
                                                      src1.ts_local));                             \
    }                                                                                              \
    template <__VA_ARGS__, bool isSetMask = true>                                                  \
    void Name(const LocalTensor<T> &dst, const LocalTensor<Source> &src0,                          \
              const LocalTensor<Source> &src1, tilescope::VectorMask mask, int64_t repeats,        \
              const BinaryRepeatParams &strides, TsSite site = tilescope::here())                  \
    {                                                                                              \
        tilescope::elementwise(site, INSTRUCTION,                                                  \
                               tilescope::binary_call(#Name, mask.repeated(repeats, isSetMask),    \
                                                      dst.ts_local, src0.ts_local, src1.ts_local,  \
                                                      strides));                                   \
    }

#define TS_BINARY(Name, INSTRUCTION) TS_BINARY_OF(Name, INSTRUCTION, T, typename T)
#define TS_MIXED_BINARY(Name, INSTRUCTION)                                                         \
    TS_BINARY_OF(Name, INSTRUCTION, U, typename T, typename U)

#define TS_SCALAR_OF(Name, INSTRUCTION, Source, ...)                                               \
    template <__VA_ARGS__, bool isSetMask = true, typename Scalar,                                 \
              typename = tilescope::IfScalar<Scalar>>                                              \
    void Name(const LocalTensor<T> &dst, const LocalTensor<Source> &src, Scalar scalar,            \
              int32_t count, TsSite site = tilescope::here())                                      \
    {                                                                                              \
        tilescope::elementwise(site, INSTRUCTION,                                                  \
                               tilescope::unary_call(#Name, tilescope::counted(count, isSetMask),  \
                                                     dst.ts_local, src.ts_local, {},               \
                                                     tilescope::scalar_bits<Source>(scalar)));     \
    }                                                                                              \
    template <__VA_ARGS__, bool isSetMask = true, typename Scalar,                                 \
              typename = tilescope::IfScalar<Scalar>>                                              \
    void Name(const LocalTensor<T> &dst, const LocalTensor<Source> &src, Scalar scalar,            \
              tilescope::VectorMask mask, int64_t repeats, const UnaryRepeatParams &strides,       \
              TsSite site = tilescope::here())                                                     \
    {                                                                                              \
        tilescope::elementwise(site, INSTRUCTION,                                                  \
                               tilescope::unary_call(#Name, mask.repeated(repeats, isSetMask),     \
                                                     dst.ts_local, src.ts_local, strides,          \
                                                     tilescope::scalar_bits<Source>(scalar)));     \
    }

#define TS_SCALAR_IN_TENSOR(Name, INSTRUCTION)                                                     \
    template <typename = BinaryDefaultType, bool isSetMask = true,                                 \
              const BinaryConfig &config = DEFAULT_BINARY_CONFIG, typename T>                      \
    void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src0, const LocalTensor<T> &src1,   \
              int32_t count, TsSite site = tilescope::here())                                      \
    {                                                                                              \
        tilescope::elementwise(                                                                    \
            site, INSTRUCTION,                                                                     \
            tilescope::tensor_scalar_call(#Name, tilescope::counted(count, isSetMask),             \
                                          dst.ts_local, src0.ts_local, src1.ts_local, config));    \
    }                                                                                              \
    template <typename = BinaryDefaultType, bool isSetMask = true,                                 \
              const BinaryConfig &config = DEFAULT_BINARY_CONFIG, typename T>                      \
    void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src0, const LocalTensor<T> &src1,   \
              tilescope::VectorMask mask, int64_t repeats, const UnaryRepeatParams &strides,       \
              TsSite site = tilescope::here())                                                     \
    {                                                                                              \
        tilescope::elementwise(                                                                    \
            site, INSTRUCTION,                                                                     \
            tilescope::tensor_scalar_call(#Name, mask.repeated(repeats, isSetMask), dst.ts_local,  \
                                          src0.ts_local, src1.ts_local, config, strides));         \
    }

// The newest chips also take the scalar from a tensor, or as the left operand.
#define TS_SCALAR(Name, INSTRUCTION)                                                               \
    TS_SCALAR_IN_TENSOR(Name, INSTRUCTION)                                                         \
    TS_SCALAR_OF(Name, INSTRUCTION, T, typename T)                                                 \
    template <typename T, bool isSetMask = true, typename Scalar,                                  \
              typename = tilescope::IfScalar<Scalar>>                                              \
    void Name(const LocalTensor<T> &dst, Scalar scalar, const LocalTensor<T> &src, int32_t count,  \
              TsSite site = tilescope::here())                                                     \
    {                                                                                              \
        tilescope::elementwise(site, INSTRUCTION,                                                  \
                               tilescope::with_scalar_first(tilescope::unary_call(                 \
                                   #Name, tilescope::counted(count, isSetMask), dst.ts_local,      \
                                   src.ts_local, {}, tilescope::scalar_bits<T>(scalar))));         \
    }

TS_UNARY(Abs, TS_VECTOR_ABS)
TS_UNARY(Relu, TS_VECTOR_RELU)
TS_UNARY(Neg, TS_VECTOR_NEG)
TS_UNARY(Not, TS_VECTOR_NOT)
TS_UNARY(Exp, TS_VECTOR_EXP)
TS_UNARY(Ln, TS_VECTOR_LN)
TS_UNARY(Sqrt, TS_VECTOR_SQRT)
TS_UNARY(Rsqrt, TS_VECTOR_RSQRT)
TS_UNARY(Reciprocal, TS_VECTOR_RECIPROCAL)
TS_BINARY(Add, TS_VECTOR_ADD)
TS_BINARY(Sub, TS_VECTOR_SUB)
TS_BINARY(Mul, TS_VECTOR_MUL)
TS_BINARY(Div, TS_VECTOR_DIV)
TS_BINARY(Max, TS_VECTOR_MAX)
TS_BINARY(Min, TS_VECTOR_MIN)
TS_BINARY(And, TS_VECTOR_AND)
TS_BINARY(Or, TS_VECTOR_OR)
TS_BINARY(AddRelu, TS_VECTOR_ADD_RELU)
TS_BINARY(SubRelu, TS_VECTOR_SUB_RELU)
TS_BINARY(FusedMulAdd, TS_VECTOR_FUSED_MUL_ADD)
TS_BINARY(MulAddRelu, TS_VECTOR_MUL_ADD_RELU)
TS_BINARY(FusedMulAddRelu, TS_VECTOR_MUL_ADD_RELU)
TS_MIXED_BINARY(MulAddDst, TS_VECTOR_MUL_ADD_DST)
TS_MIXED_BINARY(MulCast, TS_VECTOR_MUL_CAST)
TS_MIXED_BINARY(AddReluCast, TS_VECTOR_ADD_RELU)
TS_MIXED_BINARY(SubReluCast, TS_VECTOR_SUB_RELU)
TS_SCALAR(Adds, TS_VECTOR_ADDS)
TS_SCALAR(Subs, TS_VECTOR_SUBS)
TS_SCALAR(Muls, TS_VECTOR_MULS)
TS_SCALAR(Divs, TS_VECTOR_DIVS)
TS_SCALAR(Maxs, TS_VECTOR_MAXS)
TS_SCALAR(Mins, TS_VECTOR_MINS)
TS_SCALAR(Ands, TS_VECTOR_ANDS)
TS_SCALAR(Ors, TS_VECTOR_ORS)
TS_SCALAR_OF(LeakyRelu, TS_VECTOR_LEAKY_RELU, T, typename T)
TS_SCALAR_OF(ShiftLeft, TS_VECTOR_SHIFT_LEFT, T, typename T)
TS_SCALAR_OF(ShiftRight, TS_VECTOR_SHIFT_RIGHT, T, typename T)
TS_SCALAR_OF(Axpy, TS_VECTOR_AXPY, U, typename T, typename U)

#undef TS_UNARY
#undef TS_BINARY_OF
#undef TS_BINARY
#undef TS_MIXED_BINARY
#undef TS_SCALAR_OF
#undef TS_SCALAR_IN_TENSOR
#undef TS_SCALAR

template <typename T, bool isSetMask = true, typename Scalar,
          typename = tilescope::IfScalar<Scalar>>
void ShiftRight(const LocalTensor<T> &dst, const LocalTensor<T> &src, Scalar scalar,
                tilescope::VectorMask mask, int64_t repeats, const UnaryRepeatParams &strides,
                bool rounds, TsSite site = tilescope::here())
{
    tilescope::elementwise(site, TS_VECTOR_SHIFT_RIGHT,
                           tilescope::unary_call("ShiftRight", mask.repeated(repeats, isSetMask),
                                                 dst.ts_local, src.ts_local, strides,
                                                 tilescope::scalar_bits<T>(scalar), rounds));
}

template <typename T, bool isSetMask = true, typename Scalar,
          typename = tilescope::IfScalar<Scalar>>
void Duplicate(const LocalTensor<T> &dst, Scalar scalar, int32_t count,
               TsSite site = tilescope::here())
{
    tilescope::elementwise(site, TS_VECTOR_DUPLICATE,
                           tilescope::unary_call("Duplicate", tilescope::counted(count),
                                                 dst.ts_local, {}, {},
                                                 tilescope::scalar_bits<T>(scalar)));
}

template <typename T, bool isSetMask = true, typename Scalar,
          typename = tilescope::IfScalar<Scalar>>
void Duplicate(const LocalTensor<T> &dst, Scalar scalar, tilescope::VectorMask mask,
               int64_t repeats, uint16_t block_stride, uint8_t repeat_stride,
               TsSite site = tilescope::here())
{
    tilescope::elementwise(site, TS_VECTOR_DUPLICATE,
                           tilescope::vector_call("Duplicate", mask.repeated(repeats, isSetMask),
                                                  {dst.ts_local, block_stride, repeat_stride}, {},
                                                  {}, tilescope::scalar_bits<T>(scalar)));
}

// The newest chips can take a shift for each element from a tensor.
#define TS_TENSOR_FOR_SCALAR(Name)                                                                 \
    template <typename T, typename U>                                                              \
    void Name(const LocalTensor<T> &, const LocalTensor<T> &, const LocalTensor<U> &, int32_t,     \
              TsSite site = tilescope::here())                                                     \
    {                                                                                              \
        ts_not_modelled(&site, #Name "(LocalTensor, LocalTensor, LocalTensor, count)");            \
    }
TS_TENSOR_FOR_SCALAR(ShiftLeft)
TS_TENSOR_FOR_SCALAR(ShiftRight)
#undef TS_TENSOR_FOR_SCALAR

template <typename T>
void Duplicate(const LocalTensor<T> &dst, const LocalTensor<T> &src, int32_t count,
               TsSite site = tilescope::here())
{
    tilescope::elementwise(site, TS_VECTOR_DUPLICATE,
                           tilescope::tensor_scalar_call("Duplicate", tilescope::counted(count),
                                                         dst.ts_local, {}, src.ts_local, {}));
}

struct CopyRepeatParams {
    constexpr CopyRepeatParams() = default;
    constexpr CopyRepeatParams(uint16_t dst_block, uint16_t src_block, uint16_t dst_repeat,
                               uint16_t src_repeat)
        : dstStride(dst_block), srcStride(src_block), dstRepeatSize(dst_repeat),
          srcRepeatSize(src_repeat)
    {
    }
    uint16_t dstStride = 1, srcStride = 1, dstRepeatSize = 8, srcRepeatSize = 8;
};

template <typename T, bool isSetMask = true>
void Copy(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count,
          TsSite site = tilescope::here())
{
    tilescope::elementwise(
        site, TS_VECTOR_COPY,
        tilescope::unary_call("Copy", tilescope::counted(count), dst.ts_local, src.ts_local));
}

template <typename T, bool isSetMask = true>
void Copy(const LocalTensor<T> &dst, const LocalTensor<T> &src, tilescope::VectorMask mask,
          int64_t repeats, const CopyRepeatParams &strides, TsSite site = tilescope::here())
{
    tilescope::elementwise(
        site, TS_VECTOR_COPY,
        tilescope::vector_call("Copy", mask.repeated(repeats, isSetMask),
                               {dst.ts_local, strides.dstStride, strides.dstRepeatSize},
                               {src.ts_local, strides.srcStride, strides.srcRepeatSize}));
}

template <typename T, typename U>
void Cast(const LocalTensor<T> &dst, const LocalTensor<U> &src, RoundMode mode, uint32_t count,
          TsSite site = tilescope::here())
{
    ts_cast(&site, tilescope::address_of(tilescope::unary_call("Cast", tilescope::counted(count),
                                                               dst.ts_local, src.ts_local, {}, 0,
                                                               static_cast<int>(mode))));
}

template <typename T, typename U, bool isSetMask = true>
void Cast(const LocalTensor<T> &dst, const LocalTensor<U> &src, RoundMode mode,
          tilescope::VectorMask mask, int64_t repeats, const UnaryRepeatParams &strides,
          TsSite site = tilescope::here())
{
    ts_cast(&site, tilescope::address_of(tilescope::unary_call(
                       "Cast", mask.repeated(repeats, isSetMask), dst.ts_local, src.ts_local,
                       strides, 0, static_cast<int>(mode))));
}

inline void SetDeqScale(half scale, TsSite site = tilescope::here())
{
    ts_set_deq_scale(&site, scale.bits);
}

} // namespace AscendC
