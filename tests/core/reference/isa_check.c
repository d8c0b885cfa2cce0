/* Holds the vector rows to the portable ones, byte for byte. It needs only libc, so that it can be
 * built for another processor and run under qemu. */
#include <stdio.h>

#include "core/base/arithmetic.h"
#include "core/reference/vector_rows.h"
#include "core/tensor/generate.h"

enum {
    LONGEST = 3 * VECTOR_ROW_BLOCK + 1,
    PATTERNS = 1 << 16, /* of a 16-bit type */
    GUARD = VECTOR_ROW_BLOCK
};

static bool agrees(Operator op, DType dtype, Row row)
{
    uint8_t outputs[2][PATTERNS + GUARD];
    RowKernel *kernels[] = {row_kernel(op, dtype, false), vector_row_kernel(op, dtype)};
    for (size_t i = 0; i < COUNT_OF(kernels); i++) {
        row.y = memset(outputs[i], 0xCD, row.length + GUARD);
        kernels[i](row);
    }
    if (memcmp(outputs[0], outputs[1], row.length + GUARD) == 0) {
        return true;
    }
    printf("%s of %s differs at length %zu with steps %zu and %zu\n", operator_name(op),
           dtype_name(dtype), row.length, row.x1_step, row.x2_step);
    return false;
}

/* Rows end where their arrays do, so they start at every alignment and a sanitizer sees an overrun.
 */
static bool agrees_at_every_length(Operator op, DType dtype)
{
    uint64_t x1[LONGEST], x2[LONGEST];
    uint64_t *const inputs[] = {x1, x2};
    bool agreed = true;
    for (size_t length = 0; length <= LONGEST; length++) {
        void *starts[2];
        for (size_t i = 0; i < COUNT_OF(inputs); i++) {
            starts[i] = (char *)(inputs[i] + LONGEST) - length * dtype_size(dtype);
            Generator generator = {.seed = 2 * length + i,
                                   .low = value_lowest(dtype),
                                   .high = value_highest(dtype),
                                   .edge_share = 0.7};
            tensor_generate(&(Tensor){dtype, {1, {length}}, starts[i], true}, &generator, NULL);
        }
        for (size_t steps = 0; steps < 4; steps++) {
            agreed &=
                agrees(op, dtype, (Row){starts[0], starts[1], steps & 1, steps >> 1, NULL, length});
        }
    }
    return agreed;
}

static bool agrees_on_every_pattern(Operator op, DType dtype)
{
    uint16_t patterns[PATTERNS];
    for (size_t i = 0; i < PATTERNS; i++) {
        patterns[i] = (uint16_t)i;
    }
    bool agreed = agrees(op, dtype, (Row){patterns, patterns, 1, 1, NULL, PATTERNS});
    Bits edges[MAX_EDGE_VALUES];
    for (size_t i = edge_values(dtype, edges); i-- > 0;) {
        agreed &= agrees(op, dtype, (Row){patterns, &patterns[edges[i]], 1, 0, NULL, PATTERNS});
        agreed &= agrees(op, dtype, (Row){&patterns[edges[i]], patterns, 0, 1, NULL, PATTERNS});
    }
    return agreed;
}

int main(void)
{
    enum {
        SKIPPED = 77
    };
    if (!vector_row_kernel(OP_EQUAL, DTYPE_INT8)) {
        puts("This processor has neither AVX2 nor NEON.");
        return SKIPPED;
    }
    int failed = 0;
    for (DType dtype = 0; dtype < DTYPE_INPUT_COUNT; dtype++) {
        for (Operator op = 0; op < OP_COMPARISON_COUNT; op++) {
            failed += !agrees_at_every_length(op, dtype) ||
                      (dtype_size(dtype) == 2 && !agrees_on_every_pattern(op, dtype));
        }
    }
    printf("%d passed, %d failed\n", DTYPE_INPUT_COUNT * OP_COMPARISON_COUNT - failed, failed);
    return failed > 0;
}
