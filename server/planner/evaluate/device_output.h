/* Which tensors are accepted as the output `y` of a real device. */
#pragma once

#include "planner/evaluate/evaluation.h"

typedef struct {
    DType dtype;     /* as its file states it, or else DTYPE_UINT8 */
    Shape shape;     /* of rank 0 or 1 if it is flat */
    uint64_t length; /* in elements */
    bool is_raw;     /* a file with no header */
} DeviceOutput;

/* Checks it against the evaluation's kernel and plan, and sets the evaluation's device_padding. */
bool device_output_accept(const DeviceOutput *y, Evaluation *evaluation, Error *error);

/* The type to load it as. This is never bool, so that a byte other than 0 or 1 shows as it is. */
DType device_output_dtype(const Kernel *kernel);
