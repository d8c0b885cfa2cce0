#include "support/launch.h"

#include "vector_bench.h"

using namespace AscendC;

constexpr uint64_t ODD_LANES[2] = {0xAAAAAAAAAAAAAAAA, 0xAAAAAAAAAAAAAAAA};
constexpr auto BY_TENSOR = SELMODE::VSEL_TENSOR_TENSOR_MODE;
constexpr auto BY_SCALAR = SELMODE::VSEL_TENSOR_SCALAR_MODE;

// clang-format off
BENCH_KERNEL(add, float, float, Add(dst, a, b, n))
BENCH_KERNEL(divide, half, half, Div(dst, a, b, n))
BENCH_KERNEL(logarithm, float, float, Ln(dst, b, n); Exp(dst, dst, n))
BENCH_KERNEL(root, half, half, Mul(dst, b, b, n); Sqrt(dst, dst, n))
BENCH_KERNEL(scale, half, half, Muls<half>(dst, a, 2, n); Adds(dst, dst, 1.0F, n))
BENCH_KERNEL(axpy, float, half, Axpy(dst, a, 3, n))
BENCH_KERNEL(invert_root, float, float, Rsqrt(dst, b, n); Reciprocal(dst, dst, n))
BENCH_KERNEL(leak, half, half, Sub(a, a, b, n); LeakyRelu(dst, a, 0.25, n))
BENCH_KERNEL(scale_by_element, half, half, Muls(dst, a, a(3), n))
BENCH_KERNEL(fused, float, float, FusedMulAdd(dst, a, b, n))
BENCH_KERNEL(sub_relu_cast, half, float, SubReluCast(dst, a, b, n))
BENCH_KERNEL(sign_extend, int16_t, int16_t, ShiftLeft(dst, a, 8, n); ShiftRight(dst, dst, 8, n))
BENCH_KERNEL(and_not, int16_t, int16_t, Not(b, b, n); And(dst, a, b, n))
BENCH_KERNEL(round_down_quarters, int32_t, float, Muls(a, a, -0.25, n); Cast(dst, a, RoundMode::CAST_FLOOR, n))
BENCH_KERNEL(dequantise, half, int32_t, SetDeqScale(half(0.5)); Cast(dst, a, RoundMode::CAST_NONE, n))
BENCH_KERNEL(choose, half, half, Compare(bits, a, b, CMPMODE::LT, 256); Select(dst, bits, a, b, BY_TENSOR, n))
BENCH_KERNEL(choose_scalar, float, float, CompareScalar(bits, a, 70, CMPMODE::GE, 256); Select(dst, bits, a, 5, BY_SCALAR, n))
BENCH_KERNEL(reuse_mask, float, float, CompareScalar(bits, a, 10, CMPMODE::LT, 256); Select(dst, bits, a, b, SELMODE::VSEL_CMPMASK_SPR, n))
BENCH_KERNEL(count_in_mask, float, float, SetMaskCount(); SetVectorMask<float, MaskMode::COUNTER>(n);
             Add<float, false>(dst, a, b, MASK_PLACEHOLDER, 1, {}); SetMaskNorm(); ResetMask())
BENCH_KERNEL(reverse, float, float, auto at = bench.allocate<int32_t>(); CreateVecIndex(at, -255, 256); Muls(at, at, -4, 256);
             Gather(dst, a, at.template ReinterpretCast<uint32_t>(), 0, n))

BENCH_KERNEL(add_odd_lanes, half, half, Add(dst, a, b, ODD_LANES, 2, {}))
BENCH_KERNEL(add_strided, float, float, Add(dst, a, b, 64, 2, {1, 2, 0, 8, 16, 1}))
BENCH_KERNEL(use_operators, float, float, dst = a * b; bits = a > b; Select(dst, bits, dst, 0, BY_SCALAR, 256))
BENCH_KERNEL(use_compare_register, float, float, Compare(a, b, CMPMODE::GT, 64, {}); Select<float, SELMODE::VSEL_CMPMASK_SPR>(dst, a, b, 1, {}))
BENCH_KERNEL(sum_repeats, float, float, WholeReduceSum(dst, a, 10, 4, 1, 1, 8))
BENCH_KERNEL(max_blocks, half, half, BlockReduceMax(dst, a, 2, 128, 1, 1, 8))
BENCH_KERNEL(sum_pairs, float, float, PairReduceSum(dst, a, 4, 64, 1, 1, 8))
BENCH_KERNEL(keep_odd, float, float, uint64_t kept = 0; GatherMask(dst, a, 2, false, 0, {1, 4, 8, 8}, kept); dst.SetValue(128, kept))
BENCH_KERNEL(spread, float, float, Brcb(dst, a, 4, {1, 8}))
BENCH_KERNEL(transpose, half, half, Transpose(a, a); Copy(dst, a, 128, 2, {}))
BENCH_KERNEL(or_words, int32_t, int32_t, dst = a | b)
BENCH_KERNEL(transpose_floats, float, float, LocalTensor<float> to[16], from[16];
             for (int i = 0; i < 16; i++) { to[i] = dst[8 * i]; from[i] = a[8 * i]; }
             TransDataTo5HD(to, from, {false, false, 2, 16, 16}))
BENCH_KERNEL(reverse_blocks, float, float, auto at = bench.allocate<int32_t>(); CreateVecIndex(at, -31, 32); Muls(at, at, -32, 32);
             Gatherb(dst, a, at.template ReinterpretCast<uint32_t>(), 4, {1, 8}))
BENCH_KERNEL(widen_in_repeats, float, half, Cast(dst, a, RoundMode::CAST_NONE, 60, 4, {1, 1, 8, 4}))
BENCH_KERNEL(add_up_rows, float, float, Add(dst, a, dst, 64, 4, {1, 1, 1, 0, 8, 0}))
BENCH_KERNEL(sum, float, float, ReduceSum(dst, a, b, n); dst.SetValue(1, GetAccVal<float>()))
BENCH_KERNEL(sum_halves, half, half, Duplicate(a, 1, 256); a.SetValue(0, 2048); ReduceSum(dst, a, b, n))
BENCH_KERNEL(find_maximum, float, float, a.SetValue(70, 999); a.SetValue(130, 999); ReduceMax(dst, a, b, n, true);
             dst.SetValue(1, dst.template ReinterpretCast<uint32_t>().GetValue(1)))
BENCH_KERNEL(compare_some, uint8_t, float, Compare(dst, a, a, CMPMODE::EQ, n))

BENCH_KERNEL(add_bytes, int8_t, int8_t, Add(dst, a, b, n))
BENCH_KERNEL(cast_without_mode, int32_t, float, Cast(dst, a, RoundMode::CAST_NONE, n))
BENCH_KERNEL(cast_without_scale, half, int32_t, Cast(dst, a, RoundMode::CAST_NONE, n))
BENCH_KERNEL(repeat_too_often, float, float, Abs(dst, a, 64, 256, {1, 1, 0, 0}))
BENCH_KERNEL(scatter, float, float, auto at = bench.allocate<uint32_t>(); Duplicate(at, 0, 8); Scatter(dst, a, at, 0, 1))
// clang-format on

// Runs instruction number n, in the order of BOUNDARY_INSTRUCTIONS.
template <typename T, typename Argument> static void run_boundary(Argument argument)
{
    Bench<T> bench(argument);
    auto &[pipe, result, dst, a, b, bits] = bench;
    GlobalTensor<int32_t> number;
    number.SetGlobalBuffer(reinterpret_cast<int32_t *>(argument(3)));
    int32_t n = number.GetValue(0);
    const T scalar = b.GetValue(0);
#define RUN_IF_CHOSEN(name, ...)                                                                   \
    if (n-- == 0) {                                                                                \
        __VA_ARGS__;                                                                               \
    }
    BOUNDARY_INSTRUCTIONS(RUN_IF_CHOSEN)
}

TEST_KERNEL(boundary_half)
{
    run_boundary<half>(argument);
}

TEST_KERNEL(boundary_float)
{
    run_boundary<float>(argument);
}

TEST_KERNEL(boundary_int16)
{
    run_boundary<int16_t>(argument);
}

TEST_KERNEL(boundary_int32)
{
    run_boundary<int32_t>(argument);
}
