/* What the tests of vector instructions and their kernels agree on. */
#pragma once

#ifndef BENCH_LENGTH
#define BENCH_LENGTH 256
#endif

#ifdef __cplusplus

// Three tensors in UB. The test gives their values, and gets back those of `dst`.
template <typename T, typename Source = T> struct Bench {
    template <typename Argument> explicit Bench(Argument argument)
    {
        result.SetGlobalBuffer(reinterpret_cast<T *>(argument(0)));
        load(dst, argument(0));
        load(a, argument(1));
        load(b, argument(2));
    }

    ~Bench()
    {
        for (int i = 0; i < BENCH_LENGTH; i++) {
            result.SetValue(i, dst.GetValue(i));
        }
    }

    template <typename U> static void load(const AscendC::LocalTensor<U> &tensor, GM_ADDR address)
    {
        AscendC::GlobalTensor<U> values;
        values.SetGlobalBuffer(reinterpret_cast<U *>(address));
        for (int i = 0; i < BENCH_LENGTH; i++) {
            tensor.SetValue(i, values.GetValue(i));
        }
    }

    template <typename U> AscendC::LocalTensor<U> allocate()
    {
        AscendC::TBuf<AscendC::TPosition::VECCALC> buffer;
        pipe.InitBuffer(buffer, BENCH_LENGTH * sizeof(U));
        return buffer.template Get<U>();
    }

    AscendC::TPipe pipe;
    AscendC::GlobalTensor<T> result;
    AscendC::LocalTensor<T> dst = allocate<T>();
    AscendC::LocalTensor<Source> a = allocate<Source>(), b = allocate<Source>();
    AscendC::LocalTensor<uint8_t> bits = allocate<uint8_t>();
};

// The body has dst, a, b, bits and the test's number n.
#define BENCH_KERNEL(name, T, Source, ...)                                                         \
    TEST_KERNEL(name)                                                                              \
    {                                                                                              \
        Bench<T, Source> bench(argument);                                                          \
        [[maybe_unused]] auto &[pipe, result, dst, a, b, bits] = bench;                            \
        AscendC::GlobalTensor<int32_t> number;                                                     \
        number.SetGlobalBuffer(reinterpret_cast<int32_t *>(argument(3)));                          \
        [[maybe_unused]] const int32_t n = number.GetValue(0);                                     \
        __VA_ARGS__;                                                                               \
    }

#endif

/* X(name in the table of boundary values, statements of the kernel) */
/* clang-format off */
#define BOUNDARY_INSTRUCTIONS(X) \
    X("Add", Add(dst, a, b, 1)) \
    X("Sub", Sub(dst, a, b, 1)) \
    X("Mul", Mul(dst, a, b, 1)) \
    X("Max", Max(dst, a, b, 1)) \
    X("Min", Min(dst, a, b, 1)) \
    X("Adds", Adds(dst, a, scalar, 1)) \
    X("Muls", Muls(dst, a, scalar, 1)) \
    X("Maxs", Maxs(dst, a, scalar, 1)) \
    X("Mins", Mins(dst, a, scalar, 1)) \
    X("Abs", Abs(dst, a, 1)) \
    X("Relu", Relu(dst, a, 1)) \
    X("Compare:LT", Compare(bits, a, b, CMPMODE::LT, 128); dst.SetValue(0, bits.GetValue(0) & 1)) \
    X("Compare:GT", Compare(bits, a, b, CMPMODE::GT, 128); dst.SetValue(0, bits.GetValue(0) & 1)) \
    X("Compare:EQ", Compare(bits, a, b, CMPMODE::EQ, 128); dst.SetValue(0, bits.GetValue(0) & 1)) \
    X("Compare:LE", Compare(bits, a, b, CMPMODE::LE, 128); dst.SetValue(0, bits.GetValue(0) & 1)) \
    X("Compare:GE", Compare(bits, a, b, CMPMODE::GE, 128); dst.SetValue(0, bits.GetValue(0) & 1)) \
    X("Compare:NE", Compare(bits, a, b, CMPMODE::NE, 128); dst.SetValue(0, bits.GetValue(0) & 1))
/* clang-format on */
