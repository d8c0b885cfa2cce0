/* The operators that a kernel can compute. This file only names them. The recipes and the exact
 * answers each implement them separately. */
#pragma once

#include <stdbool.h>

#include "core/base/error.h"
#include "core/tensor/dtype.h"

typedef enum {
    OP_LESS_EQUAL,
    OP_GREATER_EQUAL,
    OP_LESS,
    OP_GREATER,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_COMPARISON_COUNT,
    OP_ADD = OP_COMPARISON_COUNT,
    OP_SUB,
    OP_MUL,
    OP_MAXIMUM,
    OP_MINIMUM,
    OP_COUNT,
} Operator;

const char *operator_name(Operator op);
bool operator_parse(const char *name, const char *field, Operator *op, Error *error);

static inline bool operator_compares(Operator op)
{
    return op < OP_COMPARISON_COUNT;
}

/* As C and NumPy write it, such as "<=". */
const char *comparison_sign(Operator op);

static inline DType operator_output(Operator op, DType input)
{
    return operator_compares(op) ? DTYPE_UINT8 : input;
}
