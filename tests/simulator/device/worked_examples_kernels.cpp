#include "support/launch.h"

#include "worked_examples.h"

using namespace AscendC;

namespace
{

constexpr BinaryConfig SCALAR_FIRST = {0};

template <typename T> GlobalTensor<T> global(GM_ADDR address)
{
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<T *>(address));
    return tensor;
}

template <typename T>
void pad_in(const LocalTensor<T> &dst, GM_ADDR from, const DataCopyExtParams &shape,
            const DataCopyPadExtParams<T> &padding)
{
    DataCopyPad(dst, global<T>(from), shape, padding);
    PipeBarrier<PIPE_ALL>();
}

// Copies `a` to the result, and then gives dst what the result holds.
template <typename T> void copy_out(Bench<T> &bench, uint32_t count)
{
    DataCopy(bench.result, bench.a, count);
    SetAtomicNone();
    PipeBarrier<PIPE_ALL>();
    DataCopy(bench.dst, bench.result, BENCH_LENGTH);
    PipeBarrier<PIPE_ALL>();
}

void put(const LocalTensor<uint8_t> &bits, uint8_t first)
{
    for (int i = 0; i < 32; i++) {
        bits.SetValue(i, i == 0 ? first : 0);
    }
}

// Offsets that fall to 0 in equal steps.
template <typename T> LocalTensor<uint32_t> offsets(Bench<T> &bench, uint32_t count, uint32_t step)
{
    const auto tensor = bench.template allocate<uint32_t>();
    for (uint32_t i = 0; i < count; i++) {
        tensor.SetValue(i, (count - 1 - i) * step);
    }
    return tensor;
}

LocalTensor<uint32_t> address_of(Bench<float> &bench, const LocalTensor<uint8_t> &bits)
{
    const auto tensor = bench.allocate<uint32_t>();
    for (int i = 0; i < 8; i++) {
        tensor.SetValue(i, static_cast<uint32_t>((uint64_t)bits.GetPhyAddr()));
    }
    return tensor;
}

LocalTensor<uint8_t> work(Bench<half> &bench)
{
    return bench.allocate<uint64_t>().ReinterpretCast<uint8_t>();
}

template <typename T>
void transpose_rows(const LocalTensor<T> &dst, const LocalTensor<T> &source, bool high_halves)
{
    LocalTensor<T> to[16], from[16];
    for (uint32_t i = 0; i < 16; i++) {
        to[i] = dst[i * 32 / sizeof(T)];
        from[i] = source[i * 32 / sizeof(T)];
    }
    TransDataTo5HD(to, from, {high_halves, high_halves, 1, 0, 0});
}

} // namespace

#define EXAMPLE_KERNEL(name, T, Source, chips, before, a, b, after, ...)                           \
    BENCH_KERNEL(example_##name, T, Source, __VA_ARGS__)
WORKED_EXAMPLES(EXAMPLE_KERNEL)
FAMILY_EXAMPLES(EXAMPLE_KERNEL)

// clang-format off
BENCH_KERNEL(copy_to_nz, half, half, DataCopy(dst, result, Nd2NzParams{1, 32, 32, 0, 32, 32, 1, 0}))
BENCH_KERNEL(copy_from_nz, half, half, DataCopy(result, dst, Nz2NdParamsFull{1, 32, 32, 1, 32, 32, 1}))
BENCH_KERNEL(spill, half, half, pipe.InitSpmBuffer(result, 64); pipe.WriteSpmBuffer(a, 32); pipe.ReadSpmBuffer(a, {1, 2, 0, 0}, 0))
// clang-format on

// With its own type or a cast, a half mixes as a built-in type does.
constexpr half TWO = 2;
static_assert((TWO > 0 ? TWO : half(0)) == 2 && (TWO < 0 ? TWO : -TWO) == -2);
static_assert((TWO > 0 ? TWO : +TWO) == 2);

// A choice between an element and an integer must not compile if it would lose a fraction.
template <typename T, typename = void> constexpr bool mixes_with_integer = false;
template <typename T>
constexpr bool mixes_with_integer<T, std::void_t<decltype(true ? LocalTensor<T>()(0) : 0)>> = true;
static_assert(mixes_with_integer<int32_t> && !mixes_with_integer<float>);
static_assert(max(TWO, 3) == 3 && min(TWO, 1.5F) == 1.5F && max(1.0, TWO) == 2);
