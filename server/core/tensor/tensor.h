/* A dense tensor in row-major order. */
#pragma once

#include "core/base/error.h"
#include "core/tensor/dtype.h"
#include "core/tensor/shape.h"
#include "core/tensor/value.h"

/* Zeroed, it owns nothing and may be freed. */
typedef struct {
    DType dtype;
    Shape shape;
    void *data;    /* aligned for its type; never NULL in a made tensor, even an empty one */
    bool borrowed; /* `data` belongs to someone else */
} Tensor;

/* The contents are left unset. */
bool tensor_create(DType dtype, const Shape *shape, Tensor *tensor, Error *error);
void tensor_free(Tensor *tensor);
uint64_t tensor_bytes(const Tensor *tensor);

static inline Bits tensor_get(const Tensor *tensor, uint64_t index)
{
    return value_load(tensor->data, index, dtype_size(tensor->dtype));
}
