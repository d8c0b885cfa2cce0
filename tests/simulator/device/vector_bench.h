/* What vector_test.c and its kernels agree on. */
#pragma once

enum {
    BENCH_LENGTH = 256
};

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
