#include "core/tensor/tensor.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "core/base/arithmetic.h"

enum {
    CACHE_LINE = 64,
    HUGE_PAGE = 2 << 20
};

/* In huge pages a large tensor takes 512 times fewer faults to fill, and streams faster. */
static void *allocate(size_t size)
{
    size_t alignment = size >= 2 * (size_t)HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    void *data = aligned_alloc(alignment, round_up(size, alignment));
    if (data && alignment == HUGE_PAGE) {
        madvise(data, size, MADV_HUGEPAGE); /* only advice, so a refusal changes nothing */
    }
    return data;
}

bool tensor_create(DType dtype, const Shape *shape, Tensor *tensor, Error *error)
{
    *tensor = (Tensor){.dtype = dtype, .shape = *shape};
    tensor->data = allocate(tensor_bytes(tensor) + 1);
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
