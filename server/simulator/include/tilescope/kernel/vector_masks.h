// Compare and Select.
#pragma once

#include "tilescope/kernel/vector_base.h"

namespace AscendC
{

template <typename T, typename U>
void Compare(const LocalTensor<U> &dst, const LocalTensor<T> &src0, const LocalTensor<T> &src1,
             CMPMODE mode, uint32_t count, TsSite site = tilescope::here())
{
    ts_compare(&site, tilescope::address_of(tilescope::binary_call(
                          "Compare", tilescope::counted(count), dst.ts_local, src0.ts_local,
                          src1.ts_local, {}, 0, static_cast<int>(mode))));
}

template <typename T, typename U, bool isSetMask = true>
void Compare(const LocalTensor<U> &dst, const LocalTensor<T> &src0, const LocalTensor<T> &src1,
             CMPMODE mode, tilescope::VectorMask mask, int64_t repeats,
             const BinaryRepeatParams &strides, TsSite site = tilescope::here())
{
    ts_compare(&site, tilescope::address_of(tilescope::binary_call(
                          "Compare", mask.repeated(repeats, isSetMask), dst.ts_local, src0.ts_local,
                          src1.ts_local, strides, 0, static_cast<int>(mode))));
}

// The result goes to the compare register.
template <typename T, bool isSetMask = true>
void Compare(const LocalTensor<T> &src0, const LocalTensor<T> &src1, CMPMODE mode,
             tilescope::VectorMask mask, const BinaryRepeatParams &strides,
             TsSite site = tilescope::here())
{
    ts_compare(&site, tilescope::address_of(tilescope::binary_call(
                          "Compare", mask.repeated(1, isSetMask), {}, src0.ts_local, src1.ts_local,
                          strides, 0, static_cast<int>(mode))));
}

#define TS_COMPARE_SCALAR(Name)                                                                    \
    template <typename T, typename U, typename Scalar, typename = tilescope::IfScalar<Scalar>>     \
    void Name(const LocalTensor<U> &dst, const LocalTensor<T> &src, Scalar scalar, CMPMODE mode,   \
              uint32_t count, TsSite site = tilescope::here())                                     \
    {                                                                                              \
        ts_compare(&site, tilescope::address_of(tilescope::unary_call(                             \
                              #Name, tilescope::counted(count), dst.ts_local, src.ts_local, {},    \
                              tilescope::scalar_bits<T>(scalar), static_cast<int>(mode))));        \
    }                                                                                              \
    template <typename T, typename U, bool isSetMask = true, typename Scalar,                      \
              typename = tilescope::IfScalar<Scalar>>                                              \
    void Name(const LocalTensor<U> &dst, const LocalTensor<T> &src, Scalar scalar, CMPMODE mode,   \
              tilescope::VectorMask mask, int64_t repeats, const UnaryRepeatParams &strides,       \
              TsSite site = tilescope::here())                                                     \
    {                                                                                              \
        ts_compare(&site,                                                                          \
                   tilescope::address_of(tilescope::unary_call(                                    \
                       #Name, mask.repeated(repeats, isSetMask), dst.ts_local, src.ts_local,       \
                       strides, tilescope::scalar_bits<T>(scalar), static_cast<int>(mode))));      \
    }

TS_COMPARE_SCALAR(CompareScalar)
TS_COMPARE_SCALAR(Compares)
#undef TS_COMPARE_SCALAR

template <typename T> void GetCmpMask(const LocalTensor<T> &dst, TsSite site = tilescope::here())
{
    ts_get_compare_mask(&site, &dst.ts_local);
}

template <typename T> void SetCmpMask(const LocalTensor<T> &src, TsSite site = tilescope::here())
{
    ts_set_compare_mask(&site, &src.ts_local);
}

template <typename T, typename U>
void Select(const LocalTensor<T> &dst, const LocalTensor<U> &bits, const LocalTensor<T> &src0,
            const LocalTensor<T> &src1, SELMODE mode, uint32_t count,
            TsSite site = tilescope::here())
{
    ts_select(&site,
              tilescope::address_of(tilescope::binary_call(
                  "Select", tilescope::counted(count), dst.ts_local, src0.ts_local, src1.ts_local,
                  {}, 0, static_cast<int>(mode))),
              &bits.ts_local);
}

template <typename T, typename U, bool isSetMask = true>
void Select(const LocalTensor<T> &dst, const LocalTensor<U> &bits, const LocalTensor<T> &src0,
            const LocalTensor<T> &src1, SELMODE mode, tilescope::VectorMask mask, int64_t repeats,
            const BinaryRepeatParams &strides, TsSite site = tilescope::here())
{
    ts_select(&site,
              tilescope::address_of(tilescope::binary_call(
                  "Select", mask.repeated(repeats, isSetMask), dst.ts_local, src0.ts_local,
                  src1.ts_local, strides, 0, static_cast<int>(mode))),
              &bits.ts_local);
}

template <typename T, typename U, typename Scalar, typename = tilescope::IfScalar<Scalar>>
void Select(const LocalTensor<T> &dst, const LocalTensor<U> &bits, const LocalTensor<T> &src0,
            Scalar scalar, SELMODE mode, uint32_t count, TsSite site = tilescope::here())
{
    ts_select(&site,
              tilescope::address_of(tilescope::binary_call(
                  "Select", tilescope::counted(count), dst.ts_local, src0.ts_local, {}, {},
                  tilescope::scalar_bits<T>(scalar), static_cast<int>(mode))),
              &bits.ts_local);
}

template <typename T, typename U, bool isSetMask = true, typename Scalar,
          typename = tilescope::IfScalar<Scalar>>
void Select(const LocalTensor<T> &dst, const LocalTensor<U> &bits, const LocalTensor<T> &src0,
            Scalar scalar, SELMODE mode, tilescope::VectorMask mask, int64_t repeats,
            const BinaryRepeatParams &strides, TsSite site = tilescope::here())
{
    ts_select(&site,
              tilescope::address_of(tilescope::binary_call(
                  "Select", mask.repeated(repeats, isSetMask), dst.ts_local, src0.ts_local, {},
                  strides, tilescope::scalar_bits<T>(scalar), static_cast<int>(mode))),
              &bits.ts_local);
}

// The compare register chooses.
template <typename T, SELMODE mode = SELMODE::VSEL_CMPMASK_SPR>
void Select(const LocalTensor<T> &dst, const LocalTensor<T> &src0, const LocalTensor<T> &src1,
            int64_t repeats, const BinaryRepeatParams &strides, TsSite site = tilescope::here())
{
    ts_select(&site,
              tilescope::address_of(tilescope::binary_call(
                  "Select", tilescope::VectorMask(0).repeated(repeats, false), dst.ts_local,
                  src0.ts_local, src1.ts_local, strides, 0, static_cast<int>(mode))),
              nullptr);
}

// The compare register holds the scalar.
template <typename T, typename U>
void Select(const LocalTensor<T> &dst, const LocalTensor<U> &bits, const LocalTensor<T> &src0,
            int64_t repeats, const BinaryRepeatParams &strides, TsSite site = tilescope::here())
{
    const SELMODE mode = SELMODE::VSEL_TENSOR_SCALAR_MODE;
    ts_select(&site,
              tilescope::address_of(tilescope::binary_call(
                  "Select", tilescope::VectorMask(0).repeated(repeats, false), dst.ts_local,
                  src0.ts_local, {}, strides, ts_compare_mask_scalar(&site, sizeof(T)),
                  static_cast<int>(mode))),
              &bits.ts_local);
}

} // namespace AscendC
