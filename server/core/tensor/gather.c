/* A stretch of the output is cut into slabs: some steps along one axis, with all of every later
 * axis. What a slab reads is contiguous in the input. It is copied to the end of the slab's room,
 * and grows from there toward the start, in one flat pass for each axis that the input lacks. */
#include "core/tensor/gather.h"

#include "core/base/arithmetic.h"

enum {
    STORE = 16, /* the bytes of a copy that compiles to one instruction */
    FEW_STORES = 16
};

typedef struct {
    int axis;
    uint64_t steps, elements;
} Slab;

/* Each function of this kind writes a unit of bytes over and over, to fill `span` bytes. The unit
 * may lie within them. */
static void fill_by_doubling(uint8_t *to, size_t span, const uint8_t *from, size_t unit)
{
    memmove(to, from, unit);
    for (size_t done = unit; done < span; done *= 2) {
        memcpy(to + done, to, smaller(done, span - done));
    }
}

/* For a unit of up to STORE bytes. Reads that many, and writes up to that many too far. */
static inline void fill_by_units(uint8_t *to, size_t span, const uint8_t *from, size_t unit)
{
    uint8_t bytes[STORE];
    memcpy(bytes, from, STORE);
    for (size_t done = 0; done < span; done += unit) {
        memcpy(to + done, bytes, STORE);
    }
}

/* For a unit of 1, 2, 4 or 8 bytes. Reads 8, and writes up to STORE too far. */
static inline void fill_by_words(uint8_t *to, size_t span, const uint8_t *from, size_t unit)
{
    static const uint64_t spreaders[] = {
        [1] = 0x0101010101010101, [2] = 0x0001000100010001, [4] = 0x0000000100000001, [8] = 1};
    uint64_t word = (value_load(from, 0, 8) & (UINT64_MAX >> (64 - 8 * unit))) * spreaders[unit];
    const uint64_t words[STORE / sizeof word] = {word, word};
    for (size_t done = 0; done < span; done += STORE) {
        memcpy(to + done, words, STORE);
    }
}

/* Turns the `size` bytes before `end` into `times` as many, by repeating each unit where it is. */
static void repeat_units(uint8_t *end, size_t size, size_t unit, size_t times)
{
    const uint8_t *from = end - size;
    uint8_t *to = end - size * times;
    size_t span = unit * times;
    /* Writing catches up with reading at the end, so the last units must be filled exactly. */
    const uint8_t *exact = end - smaller(size, unit + STORE);
    if (unit <= sizeof(uint64_t) && (unit & (unit - 1)) == 0) {
        for (; from < exact; from += unit, to += span) {
            fill_by_words(to, span, from, unit);
        }
    } else if (unit <= STORE && times <= FEW_STORES) {
        for (; from < exact; from += unit, to += span) {
            fill_by_units(to, span, from, unit);
        }
    }
    for (; from < end; from += unit, to += span) {
        fill_by_doubling(to, span, from, unit);
    }
}

/* The largest slab that starts at `first` and has at most `count` elements. */
static Slab slab_at(const Broadcast *broadcast, uint64_t first, uint64_t count)
{
    int axis = broadcast->rank - 1;
    uint64_t step = 1;
    while (axis > 0 && first % broadcast->axes[axis] == 0 && count >= broadcast->axes[axis]) {
        first /= broadcast->axes[axis];
        count /= broadcast->axes[axis];
        step *= broadcast->axes[axis--];
    }
    uint64_t steps = smaller(count, broadcast->axes[axis] - first % broadcast->axes[axis]);
    return (Slab){.axis = axis, .steps = steps, .elements = steps * step};
}

static uint64_t length_in(const Broadcast *broadcast, Slab slab, int axis)
{
    return axis == slab.axis ? slab.steps : broadcast->axes[axis];
}

static void write_slab(const Broadcast *broadcast, const uint64_t *strides, Slab slab,
                       size_t element_size, const void *from, uint8_t *end)
{
    size_t size = element_size, unit = element_size;
    for (int axis = slab.axis; axis < broadcast->rank; axis++) {
        size *= strides[axis] ? length_in(broadcast, slab, axis) : 1;
    }
    memcpy(end - size, from, size);
    for (int axis = broadcast->rank - 1; axis >= slab.axis; axis--) {
        uint64_t length = length_in(broadcast, slab, axis);
        if (!strides[axis] && length > 1) {
            repeat_units(end, size, unit, length);
            size *= length;
        }
        unit *= length;
    }
}

static const void *source_of(const Broadcast *broadcast, int index, const Tensor *input,
                             uint64_t first)
{
    return (const uint8_t *)input->data +
           broadcast_source(broadcast, index, first) * dtype_size(input->dtype);
}

void gather(const Broadcast *broadcast, int index, const Tensor *input, uint64_t first,
            uint64_t count, void *to)
{
    size_t size = dtype_size(input->dtype);
    for (uint64_t done = 0; done < count;) {
        Slab slab = slab_at(broadcast, first + done, count - done);
        const void *from = source_of(broadcast, index, input, first + done);
        done += slab.elements;
        write_slab(broadcast, broadcast->strides[index], slab, size, from,
                   (uint8_t *)to + done * size);
    }
}

const void *gather_in_place(const Broadcast *broadcast, int index, const Tensor *input,
                            uint64_t first, uint64_t count)
{
    uint64_t run = 1; /* the elements of the last axes, as far as the input has them all */
    for (int axis = broadcast->rank - 1; axis >= 0 && broadcast->strides[index][axis]; axis--) {
        run *= broadcast->axes[axis];
    }
    return count > 0 && first % run + count <= run ? source_of(broadcast, index, input, first)
                                                   : NULL;
}

void gather_copies(const void *element, size_t size, size_t bytes, void *to)
{
    fill_by_doubling(to, bytes, element, smaller(size, bytes));
}
