#include "base/tensor.h"

#include <stdlib.h>

#include "base/arithmetic.h"

enum {
    CACHE_LINE = 64
};

bool tensor_create(DType dtype, const Shape *shape, Tensor *tensor, Error *error)
{
    *tensor = (Tensor){.dtype = dtype, .shape = *shape};
    tensor->data = aligned_alloc(CACHE_LINE, round_up(tensor_bytes(tensor) + 1, CACHE_LINE));
    return tensor->data || FAIL_NO_MEMORY(error);
}

void tensor_free(Tensor *tensor)
{
    if (!tensor->borrowed) {
        free(tensor->data);
    }
    *tensor = (Tensor){0};
}

uint64_t tensor_bytes(const Tensor *tensor)
{
    return shape_elements(&tensor->shape) * dtype_size(tensor->dtype);
}
