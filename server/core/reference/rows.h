/* Row kernels: one operator, on one type, along a stretch of the output's last axis. */
#pragma once

#include <stddef.h>

#include "core/tensor/operator.h"

typedef struct {
    const void *x1, *x2;
    size_t x1_step, x2_step; /* 1, or 0 for an input that repeats one element */
    void *y;
    size_t length;
} Row;

typedef void RowKernel(Row row);

/* For a table by operator, of kernels that are named after their type. */
#define COMPARISON_ENTRIES(type)                                                                   \
    [OP_LESS_EQUAL] = type##_less_equal, [OP_GREATER_EQUAL] = type##_greater_equal,                \
    [OP_LESS] = type##_less, [OP_GREATER] = type##_greater, [OP_EQUAL] = type##_equal,             \
    [OP_NOT_EQUAL] = type##_not_equal

/* The portable kernel. Never NULL for an input type. */
RowKernel *row_kernel(Operator op, DType dtype, bool saturate);
