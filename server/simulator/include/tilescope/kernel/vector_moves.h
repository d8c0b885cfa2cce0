// The instructions that move elements to other places, and the one that numbers them.
#pragma once

#include "tilescope/kernel/vector_base.h"

namespace AscendC
{

enum class GatherMaskMode : uint8_t {
    VERSION_V1,
    VERSION_V2
};
constexpr GatherMaskMode defaultGatherMaskMode = GatherMaskMode::VERSION_V2;
constexpr int32_t NCHW_CONV_ADDR_LIST_SIZE = TS_TRANSPOSE_ROWS;

struct GatherRepeatParams {
    constexpr GatherRepeatParams() = default;
    constexpr GatherRepeatParams(uint8_t block, uint8_t repeat)
        : dstBlkStride(block), dstRepStride(repeat)
    {
    }
    uint8_t dstBlkStride = 1;
    uint8_t dstRepStride = 8;
};

struct BrcbRepeatParams {
    constexpr BrcbRepeatParams() = default;
    constexpr BrcbRepeatParams(uint16_t block, uint16_t repeat)
        : dstBlkStride(block), dstRepStride(repeat)
    {
    }
    uint16_t dstBlkStride = 1;
    uint16_t dstRepStride = 8;
};

struct GatherMaskParams {
    constexpr GatherMaskParams() = default;
    constexpr GatherMaskParams(uint8_t block, uint16_t repeats, uint16_t repeat,
                               uint8_t pattern_repeat)
        : src0BlockStride(block), repeatTimes(repeats), src0RepeatStride(repeat),
          src1RepeatStride(pattern_repeat)
    {
    }
    uint8_t src0BlockStride = 1;
    uint16_t repeatTimes = 0;
    uint16_t src0RepeatStride = 8;
    uint8_t src1RepeatStride = 8;
};

enum class TransposeType : uint8_t {
    TRANSPOSE_TYPE_NONE,
    TRANSPOSE_NZ2ND_0213,
    TRANSPOSE_NZ2NZ_0213,
    TRANSPOSE_NZ2NZ_012_WITH_N,
    TRANSPOSE_NZ2ND_012_WITH_N,
    TRANSPOSE_NZ2ND_012_WITHOUT_N,
    TRANSPOSE_NZ2NZ_012_WITHOUT_N,
    TRANSPOSE_ND2ND_ONLY,
    TRANSPOSE_ND_UB_GM,
    TRANSPOSE_GRAD_ND_UB_GM,
    TRANSPOSE_ND2ND_B16,
    TRANSPOSE_NCHW2NHWC,
    TRANSPOSE_NHWC2NCHW
};

struct TransposeParamsExt {
    constexpr TransposeParamsExt() = default;
    constexpr TransposeParamsExt(uint16_t images, uint16_t channels, uint16_t height,
                                 uint16_t width, TransposeType type)
        : nSize(images), cSize(channels), hSize(height), wSize(width), transposeType(type)
    {
    }
    uint16_t nSize = 0, cSize = 0, hSize = 0, wSize = 0;
    TransposeType transposeType = TransposeType::TRANSPOSE_ND2ND_B16;
};

struct TransDataTo5HDParams {
    constexpr TransDataTo5HDParams() = default;
    constexpr TransDataTo5HDParams(bool dst_high, bool src_high, uint8_t repeats,
                                   uint16_t dst_repeat, uint16_t src_repeat)
        : dstHighHalf(dst_high), srcHighHalf(src_high), repeatTimes(repeats),
          dstRepStride(dst_repeat), srcRepStride(src_repeat)
    {
    }
    bool dstHighHalf = false;
    bool srcHighHalf = false;
    uint8_t repeatTimes = 1;
    uint16_t dstRepStride = 0;
    uint16_t srcRepStride = 0;
};

template <typename T>
void Gather(const LocalTensor<T> &dst, const LocalTensor<T> &src,
            const LocalTensor<uint32_t> &offsets, uint32_t base, uint32_t count,
            TsSite site = tilescope::here())
{
    ts_gather(&site, tilescope::address_of(
                         tilescope::binary_call("Gather", tilescope::counted(count), dst.ts_local,
                                                src.ts_local, offsets.ts_local, {}, base)));
}

template <typename T>
void Gather(const LocalTensor<T> &dst, const LocalTensor<T> &src,
            const LocalTensor<uint32_t> &offsets, uint32_t base, tilescope::VectorMask mask,
            int64_t repeats, uint16_t repeat_stride, TsSite site = tilescope::here())
{
    ts_gather(&site, tilescope::address_of(tilescope::vector_call(
                         "Gather", mask.repeated(repeats), {dst.ts_local, 1, repeat_stride},
                         {src.ts_local, 1, 8}, {offsets.ts_local, 1, 8}, base)));
}

template <typename T>
void Scatter(const LocalTensor<T> &dst, const LocalTensor<T> &src,
             const LocalTensor<uint32_t> &offsets, uint32_t base, uint32_t count,
             TsSite site = tilescope::here())
{
    ts_scatter(&site, tilescope::address_of(
                          tilescope::binary_call("Scatter", tilescope::counted(count), dst.ts_local,
                                                 src.ts_local, offsets.ts_local, {}, base)));
}

template <typename T>
void Scatter(const LocalTensor<T> &dst, const LocalTensor<T> &src,
             const LocalTensor<uint32_t> &offsets, uint32_t base, tilescope::VectorMask mask,
             int64_t repeats, uint16_t repeat_stride, TsSite site = tilescope::here())
{
    ts_scatter(&site, tilescope::address_of(tilescope::vector_call(
                          "Scatter", mask.repeated(repeats), {dst.ts_local, 1, 8},
                          {src.ts_local, 1, repeat_stride}, {offsets.ts_local, 1, 8}, base)));
}

template <typename T>
void Gatherb(const LocalTensor<T> &dst, const LocalTensor<T> &src,
             const LocalTensor<uint32_t> &offsets, uint8_t repeats,
             const GatherRepeatParams &strides, TsSite site = tilescope::here())
{
    ts_gather_blocks(&site, tilescope::address_of(tilescope::vector_call(
                                "Gatherb", tilescope::VectorMask(0).repeated(repeats),
                                {dst.ts_local, strides.dstBlkStride, strides.dstRepStride},
                                {src.ts_local, 1, 8}, {offsets.ts_local, 1, 8})));
}

template <typename T>
void Brcb(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint8_t repeats,
          const BrcbRepeatParams &strides, TsSite site = tilescope::here())
{
    ts_broadcast_blocks(&site, tilescope::address_of(tilescope::vector_call(
                                   "Brcb", tilescope::VectorMask(0).repeated(repeats),
                                   {dst.ts_local, strides.dstBlkStride, strides.dstRepStride},
                                   {src.ts_local, 1, 8})));
}

template <typename T, typename U, GatherMaskMode = defaultGatherMaskMode>
void GatherMask(const LocalTensor<T> &dst, const LocalTensor<T> &src, const LocalTensor<U> &pattern,
                bool counts, uint32_t count, const GatherMaskParams &params, uint64_t &kept,
                TsSite site = tilescope::here())
{
    kept = ts_gather_mask(
        &site,
        tilescope::address_of(tilescope::vector_call(
            "GatherMask", tilescope::VectorMask(count).repeated(params.repeatTimes),
            {dst.ts_local, 1, 8}, {src.ts_local, params.src0BlockStride, params.src0RepeatStride},
            {pattern.ts_local, 1, params.src1RepeatStride}, counts)));
}

template <typename T, GatherMaskMode = defaultGatherMaskMode>
void GatherMask(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint8_t pattern, bool counts,
                uint32_t count, const GatherMaskParams &params, uint64_t &kept,
                TsSite site = tilescope::here())
{
    kept = ts_gather_mask(
        &site,
        tilescope::address_of(tilescope::vector_call(
            "GatherMask", tilescope::VectorMask(count).repeated(params.repeatTimes),
            {dst.ts_local, 1, 8}, {src.ts_local, params.src0BlockStride, params.src0RepeatStride},
            {}, counts, pattern)));
}

template <typename T>
void Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
               TsSite site = tilescope::here())
{
    ts_transpose(&site, tilescope::address_of(tilescope::unary_call(
                            "Transpose", tilescope::counted(0), dst.ts_local, src.ts_local)));
}

// With any other type or size, the real function does nothing too.
template <typename T>
void Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
               const LocalTensor<uint8_t> &work, const TransposeParamsExt &params,
               TsSite site = tilescope::here())
{
    const TransposeType type = params.transposeType;
    const TsImages shape = {params.nSize, params.cSize, uint32_t{params.hSize} * params.wSize,
                            type == TransposeType::TRANSPOSE_NCHW2NHWC};
    if (shape.to_channels_last || type == TransposeType::TRANSPOSE_NHWC2NCHW) {
        ts_transpose_images(
            &site,
            tilescope::address_of(tilescope::binary_call(
                "Transpose", tilescope::counted(0), dst.ts_local, src.ts_local, work.ts_local)),
            &shape);
    } else if (type == TransposeType::TRANSPOSE_ND2ND_B16 && params.hSize == TS_TRANSPOSE_ROWS &&
               params.wSize == TS_TRANSPOSE_ROWS) {
        Transpose(dst, src, site);
    }
}

template <typename T>
void TransDataTo5HD(const LocalTensor<T> (&dst)[TS_TRANSPOSE_ROWS],
                    const LocalTensor<T> (&src)[TS_TRANSPOSE_ROWS],
                    const TransDataTo5HDParams &params, TsSite site = tilescope::here())
{
    TsRowLists rows = {{},
                       {},
                       params.dstHighHalf,
                       params.srcHighHalf,
                       params.repeatTimes,
                       params.dstRepStride,
                       params.srcRepStride};
    for (int i = 0; i < TS_TRANSPOSE_ROWS; i++) {
        rows.dst[i] = dst[i].ts_local;
        rows.source[i] = src[i].ts_local;
    }
    ts_transpose_rows(&site, &rows);
}

// The lists hold addresses from GetPhyAddr.
template <typename T>
void TransDataTo5HD(const uint64_t *dst, const uint64_t *src, const TransDataTo5HDParams &params,
                    TsSite site = tilescope::here())
{
    LocalTensor<T> dst_rows[TS_TRANSPOSE_ROWS], src_rows[TS_TRANSPOSE_ROWS];
    for (int i = 0; i < TS_TRANSPOSE_ROWS; i++) {
        ts_locate_row(&site, dst[i], &dst_rows[i].ts_local);
        ts_locate_row(&site, src[i], &src_rows[i].ts_local);
    }
    TransDataTo5HD(dst_rows, src_rows, params, site);
}

template <typename T>
void TransDataTo5HD(const LocalTensor<uint64_t> &dst, const LocalTensor<uint64_t> &src,
                    const TransDataTo5HDParams &params, TsSite site = tilescope::here())
{
    uint64_t dst_rows[TS_TRANSPOSE_ROWS], src_rows[TS_TRANSPOSE_ROWS];
    for (int i = 0; i < TS_TRANSPOSE_ROWS; i++) {
        dst_rows[i] = dst.GetValue(i, site);
        src_rows[i] = src.GetValue(i, site);
    }
    TransDataTo5HD<T>(dst_rows, src_rows, params, site);
}

template <typename T, typename Scalar, typename = tilescope::IfScalar<Scalar>>
void CreateVecIndex(const LocalTensor<T> &dst, Scalar first, uint32_t count,
                    TsSite site = tilescope::here())
{
    ts_create_index(&site, tilescope::address_of(tilescope::unary_call(
                               "CreateVecIndex", tilescope::counted(count), dst.ts_local, {}, {},
                               tilescope::scalar_bits<T>(first))));
}

template <typename T, typename Scalar, typename = tilescope::IfScalar<Scalar>>
void CreateVecIndex(const LocalTensor<T> &dst, Scalar first, tilescope::VectorMask mask,
                    int64_t repeats, uint16_t block_stride, uint8_t repeat_stride,
                    TsSite site = tilescope::here())
{
    ts_create_index(&site, tilescope::address_of(
                               tilescope::vector_call("CreateVecIndex", mask.repeated(repeats),
                                                      {dst.ts_local, block_stride, repeat_stride},
                                                      {}, {}, tilescope::scalar_bits<T>(first))));
}

} // namespace AscendC
