#include "planner/plan/kernel.h"

#include "core/base/arithmetic.h"

/* A bit for each element size among the operands. Sizes are powers of two. */
static unsigned operand_sizes(const Kernel *kernel)
{
    unsigned sizes = 0;
    for (int slot = 0; slot < kernel->program.buffer_count; slot++) {
        const Buffer *buffer = &kernel->program.buffers[slot];
        sizes |= buffer->role == ROLE_TEMPORARY ? 0 : dtype_size(buffer->dtype);
    }
    assert(sizes != 0);
    return sizes;
}

unsigned kernel_narrowest(const Kernel *kernel)
{
    return 1U << __builtin_ctz(operand_sizes(kernel));
}

unsigned kernel_widest(const Kernel *kernel)
{
    return 1U << (31 - __builtin_clz(operand_sizes(kernel)));
}

unsigned kernel_widest_buffer(const Kernel *kernel)
{
    uint64_t widest = 1;
    for (int slot = 0; slot < kernel->program.buffer_count; slot++) {
        widest = larger(widest, dtype_size(kernel->program.buffers[slot].dtype));
    }
    return (unsigned)widest;
}

DType kernel_lead_type(const Kernel *kernel)
{
    const Buffer *buffers = kernel->program.buffers, *lead = buffers;
    for (int slot = 1; slot < kernel->program.buffer_count; slot++) {
        lead = buffers[slot].role < lead->role ? &buffers[slot] : lead;
    }
    return lead->dtype;
}

uint64_t kernel_unit(const Kernel *kernel)
{
    return COPY_UNIT / kernel_narrowest(kernel);
}

int kernel_input_index(const Kernel *kernel, Slot slot)
{
    const Buffer *buffers = kernel->program.buffers;
    if (buffers[slot].role != ROLE_INPUT) {
        return -1;
    }
    int earlier = 0;
    for (Slot other = 0; other < slot; other++) {
        earlier += buffers[other].role == ROLE_INPUT;
    }
    return earlier < INPUT_COUNT ? earlier : -1;
}

Traffic kernel_traffic(const Kernel *kernel)
{
    const Broadcast *broadcast = &kernel->broadcast;
    Traffic traffic = {0};
    for (int slot = 0; slot < kernel->program.buffer_count; slot++) {
        const Buffer *buffer = &kernel->program.buffers[slot];
        int input = kernel_input_index(kernel, (Slot)slot);
        uint64_t elements =
            input < 0 ? broadcast->elements : shape_elements(&broadcast->inputs[input]);
        double bytes = (double)(elements * dtype_size(buffer->dtype));
        traffic.read += buffer->role == ROLE_INPUT ? bytes : 0;
        traffic.written += buffer->role == ROLE_OUTPUT ? bytes : 0;
    }
    return traffic;
}
