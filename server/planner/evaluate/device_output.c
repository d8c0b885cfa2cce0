#include "planner/evaluate/device_output.h"

#include "core/base/arithmetic.h"

enum {
    /* A device's output may be padded to a multiple of 32 B, as far as the next of 512 B. */
    PADDING_STEP = 32,
    PADDING_REACH = 512,
};

static bool is_padded(uint64_t length, uint64_t elements, const Plan *plan)
{
    uint64_t extent = larger(elements, plan_extent(plan));
    return length == extent || (length > elements && length % PADDING_STEP == 0 &&
                                length <= round_up(extent, PADDING_REACH));
}

bool device_output_accept(const DeviceOutput *y, Evaluation *evaluation, Error *error)
{
    const Broadcast *broadcast = &evaluation->kernel.broadcast;
    char own[SHAPE_TEXT_SIZE], wanted[SHAPE_TEXT_SIZE];
    shape_format(&broadcast->output, wanted);
    if (dtype_size(y->dtype) != 1) {
        return FAIL(error, ERROR_INVALID, "y",
                    "{y} holds %s, but a comparison writes bytes. Save it as bool, uint8 or int8.",
                    dtype_name(y->dtype));
    }
    if (y->shape.rank > 1 && !shape_equal(&y->shape, &broadcast->output)) {
        return FAIL(error, ERROR_INVALID, "y",
                    "{y} has shape %s, but the output has %s. Give it that shape, or flatten it.",
                    shape_format(&y->shape, own), wanted);
    }
    if (y->length == broadcast->elements ||
        is_padded(y->length, broadcast->elements, &evaluation->plan)) {
        evaluation->device_padding = y->length - broadcast->elements;
        return true;
    }
    if (y->is_raw) {
        return FAIL(error, ERROR_INVALID, "y",
                    "{y} has %ju bytes, but the output of shape %s has %ju, of one byte each. Send "
                    "those, padded to a multiple of %d at most.",
                    y->length, wanted, broadcast->elements, PADDING_STEP);
    }
    return FAIL(error, ERROR_INVALID, "y",
                "{y} has %ju values, but the output of shape %s has %ju, of one byte each. Send "
                "those, padded to a multiple of %d at most.",
                y->length, wanted, broadcast->elements, PADDING_STEP);
}

DType device_output_dtype(const Kernel *kernel)
{
    return kernel->program.buffers[SLOT_Y].dtype == DTYPE_INT8 ? DTYPE_INT8 : DTYPE_UINT8;
}
