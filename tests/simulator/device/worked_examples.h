/* The worked examples of Huawei's reference: cannmirror/asc-devkit at 0da921b9, in
 * docs/zh/api/SIMD-API, on each instruction's own page. Long lists are cut short. Rows marked
 * "derived" have no printed output there, and follow the page's rules or Huawei's implementation.
 *
 * In a list, "1..4" is a range, "7*3" is 7 three times, and "_" is a value that is not checked.
 * Elements that a list leaves out are 0. */
#pragma once

#define BENCH_LENGTH 512
#include "vector_bench.h"

/* clang-format off */
#define STEPS_A "2*8 3*8 5*8 7*8 11*8 13*8 17*8 19*8"
#define STEPS_B "2*8 4*8 6*8 8*8 10*8 12*8 14*8 16*8"
#define PRIMES  "2 3 5 7 11 13 17 19"
#define EVENS   "2 4 6 8 10 12 14 16"
#define TIES    "1.4 1.5 1.6 2.4 2.5 2.6"
#define FIRSTS  "-80.4933 52.2499 -50.6124 -72.3737 -33.7107 -83.4001 34.3954 61.3188"
#define SECONDS "35.8789 44.0334 54.9997 44.8567 -30.8579 -53.714 -59.8013 71.1663"
#define CHOSEN  "35.8789 44.0334 -50.6124 -72.3737 -33.7107 -83.4001 -59.8013 71.1663"
#define PEAKS   "1*52 11 1*75 2*100 12 2*27 3*19 13 3*108"

/* X(name, type of dst, type of the sources, chips that lack it, dst before, a, b, dst after, statements) */
#define WORKED_EXAMPLES(X) \
    X(copy_with_gaps, half, half, 0, "", "0..127", "", "0..47 0*32 64..111 0", DataCopy(dst, a, DataCopyParams{2, 3, 1, 2})) /* derived */ \
    X(copy_in_with_gaps, half, half, 0, "", "0..127", "", "0..47 0*32 64..111 0", DataCopy(dst, global<half>(argument(1)), DataCopyParams{2, 3, 1, 2}); PipeBarrier<PIPE_ALL>()) /* derived */ \
    X(pad_with_set_value, half, half, OLD, "", "1..40", "", "1..20 1*12 0", SetPadValue(half(1)); pad_in(dst, argument(1), {1, 40, 0, 0, 0}, {false, 0, 12, 0})) /* derived */ \
    X(pad_rows, float, float, OLD, "9*32", "1..40", "", "0 1..5 0*2 9*8 0 7..11 0*2 9", pad_in(dst, argument(1), {2, 20, 4, 1, 0}, {true, 1, 1, 0})) /* derived */ \
    X(pad_with_first_element, float, float, OLD, "", "1..40", "", "1..5 1*3 6..10 6*3 0", pad_in(dst, argument(1), {2, 20, 0, 0, 0}, {true, 0, 0, 9})) /* derived */ \
    X(copy_first_blocks, int32_t, int32_t, ON_910 | ON_310P, "", "0..511", "", "0..7 64..71 128..135 0", Copy(dst, a, 8, 3, {1, 1, 1, 8})) /* derived */ \
    X(add_atomically, float, float, 0, "1*256", "2*256", "", "3*256 0", SetAtomicAdd<float>(); copy_out(bench, 256)) /* derived */ \
    X(keep_maximum, half, half, OLD | ON_310B, "1*256", "2*256", "", "2*256 0", SetAtomicMax<half>(); copy_out(bench, 256)) \
    X(fill_atomically, float, float, 0, "1*16", "", "", "3*8 1*8", SetAtomicAdd<float>(); Fill(result, 8, 2); copy_out(bench, 0)) /* derived */ \
    X(init_output, float, float, OLD | ON_310B, "1*16", "", "", "2*8 1*8", InitOutput(result, 8, 2); copy_out(bench, 0)) /* derived */ \
    X(clean_cache, float, float, ON_910, "1*8", "", "", "1*8 0", DataCacheCleanAndInvalid<float, CacheLine::ENTIRE_DATA_CACHE>(result)) /* derived */ \
    X(less, uint8_t, float, 0, "", PRIMES, EVENS, "14", Compare(dst, a, b, CMPMODE::LT, 64)) /* derived */ \
    X(greater, uint8_t, float, 0, "", PRIMES, EVENS, "240", Compare(dst, a, b, CMPMODE::GT, 64)) \
    X(at_least, uint8_t, float, 0, "", PRIMES, EVENS, "241", Compare(dst, a, b, CMPMODE::GE, 64)) \
    X(at_most, uint8_t, float, 0, "", PRIMES, EVENS, "15", Compare(dst, a, b, CMPMODE::LE, 64)) \
    X(equal, uint8_t, float, 0, "", PRIMES, EVENS, "1", Compare(dst, a, b, CMPMODE::EQ, 64)) \
    X(unequal, uint8_t, float, 0, "", PRIMES, EVENS, "254", Compare(dst, a, b, CMPMODE::NE, 64)) /* The page has 0b11111110, and calls it 126. */ \
    X(compare_in_register, uint8_t, float, 0, "", "86.72287 9.413112 17.033222 -64.10005 -66.2691 -65.57659 15.898049 94.61241", "2.2989323 51.8879 -81.49718 41.189415 6.4081917 92.566666 53.205498 -94.47063", "122", Compare(a, b, CMPMODE::LT, 64, {}); GetCmpMask(dst)) \
    X(select_mode_0, float, float, 0, "", FIRSTS " 0*56 " FIRSTS, SECONDS " 0*56 " SECONDS, CHOSEN " 0*56 " CHOSEN, put(bits, 60); Select(dst, bits, a, b, SELMODE::VSEL_CMPMASK_SPR, 128)) \
    X(select_mode_1, float, float, ON_910, "", FIRSTS, "", "0 0 -50.6124 -72.3737 -33.7107 -83.4001 0 0", put(bits, 60); Select(dst, bits, a, 0.0F, SELMODE::VSEL_TENSOR_SCALAR_MODE, 128)) \
    X(select_mode_2, float, float, ON_910, "", FIRSTS " 0*56 " FIRSTS, SECONDS " 0*56 " SECONDS, CHOSEN " 0*56 " SECONDS, put(bits, 60); Select(dst, bits, a, b, SELMODE::VSEL_TENSOR_TENSOR_MODE, 64, 2, {})) \
    X(select_by_address, float, float, ON_910, "", FIRSTS, SECONDS, CHOSEN, put(bits, 60); SetCmpMask(address_of(bench, bits)); Select<float, SELMODE::VSEL_TENSOR_TENSOR_MODE>(dst, a, b, 1, {})) /* derived */ \
    X(cast_up, int32_t, half, 0, "", TIES, "", "2 2 2 3 3 3", Cast(dst, a, RoundMode::CAST_CEIL, 512)) \
    X(cast_to_even, int32_t, half, 0, "", TIES, "", "1 2 2 2 2 3", Cast(dst, a, RoundMode::CAST_RINT, 512)) \
    X(cast_down, int32_t, half, 0, "", TIES, "", "1 1 1 2 2 2", Cast(dst, a, RoundMode::CAST_FLOOR, 512)) \
    X(cast_to_nearest, int32_t, half, 0, "", TIES, "", "1 2 2 2 3 3", Cast(dst, a, RoundMode::CAST_ROUND, 512)) \
    X(cast_to_zero, int32_t, half, 0, "", TIES, "", "1 1 1 2 2 2", Cast(dst, a, RoundMode::CAST_TRUNC, 512)) \
    X(cast_half_repeats, int32_t, half, 0, "", "37.4 7.11 53.5 19.44 1*60 22.66", "", "38 8 54 20 1*28 0*32 23", Cast(dst, a, RoundMode::CAST_CEIL, 32, 8, {1, 1, 8, 4})) \
    X(add_relu_cast, int8_t, half, ON_910, "", "1 1 3 0*508 512", "0 0.5 -4 0*508 -513", "1 2 0*510", AddReluCast(dst, a, b, 128, 4, {1, 1, 1, 4, 8, 8})) \
    X(sub_relu_cast, int8_t, half, ON_910, "", "1 2 3 0*508 512", "0 0.5 4 0*508 513", "1 2 0*510", SubReluCast(dst, a, b, 128, 4, {1, 1, 1, 4, 8, 8})) \
    X(mul_cast, int8_t, half, ON_910, "", "1 -2 3 0*508 -6", "1 3 -4 0*508 5", "1 -6 -12 0*508 -30", MulCast(dst, a, b, 512)) \
    X(axpy, half, half, 0, "", "1..512", "", "2 4 6 8 _*507 1024", Axpy(dst, a, half(2), 128, 4, {1, 1, 8, 8})) \
    X(leaky_relu, half, half, ON_910, "", "-287 246 -438 177", "", "-0.287 246 -0.4382 177", LeakyRelu(dst, a, half(0.001), 128, 4, {1, 1, 8, 8})) /* The page prints -0.438. */ \
    X(shift_left, int16_t, int16_t, OLD, "", "1..512", "", "4 8 12 _*508 2048", ShiftLeft(dst, a, int16_t{2}, 128, 4, {1, 1, 8, 8})) \
    X(shift_right, int16_t, int16_t, OLD, "", "1..512", "", "0 0 0 1 1 1 1 _*504 128", ShiftRight(dst, a, int16_t{2}, 128, 4, {1, 1, 8, 8}, false)) \
    X(bits_and, int16_t, int16_t, 0, "", "1..512", "513..2", "1 0 3 _*508 0", And(dst, a, b, 128, 4, {})) \
    X(bits_or, int16_t, int16_t, 0, "", "1..512", "513..2", "513 514 511 _*508 514", Or(dst, a, b, 128, 4, {})) \
    X(bits_not, int16_t, int16_t, 0, "", "9 -2 8", "", "-10 1 -9 -1*509", Not(dst, a, 128, 4, {1, 1, 8, 8})) \
    X(scalar_in_tensor, half, half, BEFORE_950, "", "1..512", "1..512", "2..513", Adds(dst, a, b[0], 128, 4, {1, 1, 8, 8})) \
    X(scalar_on_the_left, half, half, BEFORE_950, "", "9 5", "1..8", "8..1 0", Subs<BinaryDefaultType, true, SCALAR_FIRST>(dst, a[0], b, 8)) /* derived */ \
    X(duplicate_from_tensor, half, half, BEFORE_950, "", "18 1..255", "", "18*256 0", Duplicate<half>(dst, a, 256)) \
    X(number, int16_t, int16_t, ON_910, "", "", "", "0..127 0", CreateVecIndex(dst, int16_t{0}, 128, 1, 1, 8)) \
    X(spread, half, half, ON_910, "", "1..16", "", "1*16 2*16 _*192 15*16 16*16 0", Brcb(dst, a, 2, {1, 8})) \
    X(gather, half, half, ON_910, "", "0..127", "", "127..0", Gather(dst, a, offsets(bench, 128, 2), 0, 128)) \
    X(gather_blocks, uint16_t, uint16_t, OLD, "", "0..127", "", "112..127 96..111 _*80 0..15", Gatherb(dst, a, offsets(bench, 8, 32), 1, {1, 8})) \
    X(scatter, half, half, ON_910 | ON_A2, "", "0..127", "", "127..0", Scatter(dst, a, offsets(bench, 128, 2), 0, 128)) \
    X(keep_even, uint32_t, uint32_t, ON_910, "", "1..256", "", "2 4 6 _*124 256 128", uint64_t kept = 0; GatherMask(dst, a, 2, false, 0, {1, 4, 8, 0}, kept); dst.SetValue(128, kept)) \
    X(transpose, half, half, 0, "", "0..255", "", "0 16 32 _*12 240 1 17 _*236 239 255", Transpose(dst, a)) \
    X(to_channels_last, half, half, ON_910 | ON_310B, "", "0..95", "", "0 16 32 1 17 33 _*41 47 48 64 80 49 _*43 95 0", Transpose(dst, a, work(bench), {2, 3, 4, 4, TransposeType::TRANSPOSE_NCHW2NHWC})) /* derived */ \
    X(to_channels_first, half, half, ON_910 | ON_310B, "", "0..95", "", "0 3 6 _*12 45 1 4 _*29 47 48 51 _*45 95 0", Transpose(dst, a, work(bench), {2, 3, 4, 4, TransposeType::TRANSPOSE_NHWC2NCHW})) /* derived */ \
    X(transpose_high_halves, int8_t, int8_t, 0, "", "0..127 0..127 0..127 0..127", "", "0*16 16 48 80 112 16 48 80 112 _*8 0*16 17 49 81 113", transpose_rows(dst, a, true)) \
    X(transpose_words, int32_t, int32_t, ON_910, "", "0..127", "", "0 8 16 24 32 40 48 56 64 _*6 120 1 9 _*108 119 127", transpose_rows(dst, a, false)) \
    X(block_maxima, half, half, 0, "", "1*10 2 1*18 3 1*85 4 1*12", "", "2 3 1*5 4 0", ReduceDataBlock<ReduceType::MAX, half>(dst, a, 128, 1, 1, 1, 8)) \
    X(block_minima, half, half, 0, "", "10*11 2 10*17 -3 10*91 4 10*6", "", "2 -3 10*5 4 0", ReduceDataBlock<ReduceType::MIN, half>(dst, a, 128, 1, 1, 1, 8)) \
    X(block_sums, half, half, 0, "", "1*16 2*16 0*80 3*16", "", "16 32 0*5 48 0", ReduceDataBlock<ReduceType::SUM, half>(dst, a, 128, 1, 1, 1, 8)) \
    X(pair_sums, half, half, 0, "", "1 1 1 -1 2 2 -1 2 3 3 3 -1 4 4 -2 4", "", "2 0 4 1 6 2 8 2", ReducePairElem<ReduceType::SUM, half>(dst, a, 128, 1, 1, 1, 8)) \
    X(value_then_index, half, half, 0, "", PEAKS, "", "11 3.09944e-06 12 5.96046e-06 13 1.13249e-06 0", WholeReduceMax(dst, a, 128, 3, 1, 1, 8)) \
    X(index_then_value, half, half, 0, "", PEAKS, "", "3.09944e-06 11 5.96046e-06 12 1.13249e-06 13 0", WholeReduceMax(dst, a, 128, 3, 1, 1, 8, ReduceOrder::ORDER_INDEX_VALUE)) \
    X(only_value, half, half, 0, "", PEAKS, "", "11 12 13 0", WholeReduceMax(dst, a, 128, 3, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE)) \
    X(only_index, half, half, 0, "", PEAKS, "", "3.09944e-06 0 5.96046e-06 0 1.13249e-06 0", WholeReduceMax(dst, a, 128, 3, 1, 1, 8, ReduceOrder::ORDER_ONLY_INDEX)) \
    X(minimum_of_repeats, half, half, 0, "", "0.769*353 0.01034 0.304*158", "", "0.01034 2.104e-05", ReduceMin(dst, a, b, 128, 4, 8, true)) \
    X(minimum_of_count, half, half, 0, "", "0.556*72 0.00393 0.2242*215", "", "0.00393 4.3e-06", ReduceMin(dst, a, b, 288, true)) \
    X(sum_of_count, half, half, 0, "", "1*512", "", "288 0", ReduceSum(dst, a, b, 288))

/* The same, where the fourth column names the only chips that are tried. Limits are from the two
 * tables of boundary values in the appendix, which cover A2, A3 and the 950. The older chips are
 * assumed to give the values of the saturating mode. */
#define FAMILY_EXAMPLES(X) \
    X(compare_under_bits, uint8_t, float, ON_310B | ON_950, "", STEPS_A, STEPS_B, "51*4 0*4", uint64_t mask[2] = {0x33333333, 0}; Compare(dst, a, b, CMPMODE::LE, mask, 1, {})) \
    X(compare_without_mask, uint8_t, float, OLD | ON_A2, "", STEPS_A, STEPS_B, "255*4 0*4", Compare(dst, a, b, CMPMODE::LE, 28, 1, {})) /* derived */ \
    X(rounded_product, half, half, ON_310P | ON_310B | ON_A2, "-18.36 44.94 32.34 -50 14.92", "51.4 25.92 28.3 26.62 4.74", "-43.1 -90 -0.7295 49.28 -70.6", "-987 1075 914.5 -1282 0.0625", FusedMulAdd(dst, a, b, 128, 2, {})) \
    X(product_overflows, half, half, ON_A2, "-65504", "65504", "", "inf", Axpy(dst, a, half(65504), 1)) \
    X(product_is_fused, half, half, ON_950, "-inf", "65504", "65504", "-inf", MulAddDst(dst, a, b, 1)) \
    X(leak_negative_zero, float, float, ON_A2 | ON_950, "", "-0", "", "0", LeakyRelu(dst, a, -1.0F, 1)) /* derived from the tables of boundary values */ \
    X(add_some_bytes, int8_t, int8_t, ON_950, "", "1*512", "2*512", "3*200 0*56 3*200 0*56", Add(dst, a, b, 200, 2, {})) /* derived */ \
    X(limits_to_bytes, int8_t, half, ALL_CHIPS, "", "65504 -65504 nan inf -inf", "", "127 -128 0 127 -128", Cast(dst, a, RoundMode::CAST_NONE, 8)) \
    X(limits_to_unsigned, uint8_t, half, ALL_CHIPS, "", "65504 -65504 nan inf -inf", "", "255 0 0 255 0", Cast(dst, a, RoundMode::CAST_NONE, 8)) \
    X(limits_to_words, int32_t, float, ALL_CHIPS, "", "3e38 -3e38 nan inf -inf", "", "2147483647 -2147483648 0 2147483647 -2147483648", Cast(dst, a, RoundMode::CAST_RINT, 8)) \
    X(limits_overflow, half, float, ON_A2 | ON_950, "", "3e38 -3e38 inf -inf", "", "inf -inf inf -inf", Cast(dst, a, RoundMode::CAST_NONE, 8)) \
    X(limits_saturate, half, float, OLD | ON_310B, "", "3e38 -3e38 inf -inf nan", "", "65504 -65504 65504 -65504 0", Cast(dst, a, RoundMode::CAST_NONE, 8)) \
    X(maxima_saturate, half, half, OLD | ON_310B, "", "1*15 inf 1*15 -inf 1*15 nan", "", "65504 1 0", BlockReduceMax(dst, a, 1, 128, 1, 1, 8)) \
    X(sums_saturate, half, half, OLD | ON_310B, "", "65504*16 nan*16 1*15 nan", "", "65504 0 14", BlockReduceSum(dst, a, 1, 128, 1, 1, 8)) \
    X(product_saturates, half, half, OLD | ON_310B, "-65504", "65504", "", "0", Axpy(dst, a, half(65504), 1))
/* clang-format on */
