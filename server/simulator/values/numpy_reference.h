/* A user's NumPy references. One Python process answers case after case. It starts at the first
 * question, and again after it has been lost. The functions work as the oracle's do.
 *
 * A float result for an integer output is cut toward zero and kept in range. If an element differs,
 * the reference runs again with floats in their own type (float32 for bfloat16) and integers as
 * int64. Where it makes NaN from an infinite input, as x * (x > 0) does at -inf, any output passes.
 *
 * A function is taken to be msOpST's if it is named calc_expect_func, or if it has parameters for
 * the first input and for the outputs. Each tensor is then a dictionary with dtype, shape and
 * format, and an input also has its value. */
#pragma once

#include "simulator/values/oracle.h"

typedef struct NumpyReference NumpyReference;

/* The options must outlive it. */
NumpyReference *numpy_reference_create(const OracleOptions *options, Error *error);
void numpy_reference_destroy(NumpyReference *reference);

OracleResult numpy_reference_ask(NumpyReference *reference, const Case *a_case,
                                 const Tensor *inputs, const TimeLimit *time_limit,
                                 Tensor *expected, Error *error);
SecondLook numpy_reference_look_again(NumpyReference *reference, size_t output);
