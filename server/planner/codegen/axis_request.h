/* An operator that works along an axis, or along neighbouring axes. */
#pragma once

#include "core/tensor/shape.h"

typedef enum {
    AXIS_SUM,
    AXIS_MEAN,
    AXIS_MAX,
    AXIS_MIN,
    AXIS_SOFTMAX,
    AXIS_OPERATOR_COUNT
} AxisOperator;

/* The axes and `keep_dims` become the defaults of the operator's attributes. */
typedef struct {
    AxisOperator op;
    size_t count;
    int64_t axes[MAX_RANK]; /* a negative one counts from the last */
    bool keep_dims;
} AxisRequest;
