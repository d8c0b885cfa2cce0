/* Several steps, translated for a machine with one accumulator.
 *
 * The accumulator is a strip of elements in eight vector registers. A strip goes through all the
 * links of a chain before the next is loaded, so choosing a link's code is paid once for eight
 * vectors, and most values never reach memory. A link's other operands are strips in memory: in a
 * float32 buffer, or in a cell, which holds a constant or a value that was set aside.
 *
 * Every element is held as a float32, which can be any 16-bit float and any integer of up to 16
 * bits. A mask's element is all ones or all zeros. Any NaN stands for the type's quiet NaN, which
 * it becomes when it is stored. Steps that need more than this are left to their primitives. */
#pragma once

#include "core/simd/step_list.h"

enum {
    CHAIN_STEPS = 16,
    CHAIN_LINKS = 12 * CHAIN_STEPS,
    CHAIN_CELLS = 4 * CHAIN_STEPS,
    STRIP_VECTORS = 8,
    LONGEST_STRIP = 128, /* elements; a multiple of every instruction set's strip */
};

/* `x` is the accumulator, which takes the result. */
typedef enum {
    /* From and to a. */
    LINK_LOAD_FLOAT16,
    LINK_LOAD_BFLOAT16,
    LINK_LOAD_INT8,
    LINK_LOAD_UINT8,
    LINK_LOAD_INT16,
    LINK_LOAD_MASK,
    LINK_LOAD_LANES, /* as they are */
    LINK_STORE_FLOAT16,
    LINK_STORE_BFLOAT16,
    LINK_STORE_FLOAT32,
    LINK_STORE_INT8,
    LINK_STORE_UINT8,
    LINK_STORE_INT16,
    LINK_STORE_MASK,
    LINK_STORE_LANES,
    /* Of x and a, in float32. */
    LINK_ADD,
    LINK_SUBTRACT,
    LINK_SUBTRACT_FROM,
    LINK_MULTIPLY,
    LINK_MULTIPLY_SUBNORMALS, /* the same, where subnormals must not slow it down */
    LINK_MAXIMUM,
    LINK_MINIMUM,
    LINK_AT_LEAST, /* quicker than the two above, for an `a` that is neither 0 nor NaN */
    LINK_AT_MOST,
    LINK_LESS,
    LINK_LESS_EQUAL,
    LINK_GREATER,
    LINK_GREATER_EQUAL,
    LINK_EQUAL,
    LINK_LESS_OR_GREATER,
    LINK_NOT_EQUAL,
    LINK_SELECT, /* x ? a : b */
    /* Of x alone. */
    LINK_MAGNITUDE,
    LINK_ZERO_FOR_NAN,
    LINK_ROUND_TO_FLOAT16,
    LINK_ROUND_TO_BFLOAT16,
    LINK_WHOLE_NEAREST_EVEN,
    LINK_WHOLE_NEAREST_AWAY,
    LINK_WHOLE_DOWN,
    LINK_WHOLE_UP,
    LINK_WHOLE_TO_ZERO,
    LINK_END,
} LinkKind;

typedef struct {
    uint8_t index; /* of a buffer or a cell */
    uint8_t bits;  /* of a buffer's element; 0 for a cell */
} Place;

typedef struct {
    uint8_t kind; /* a LinkKind */
    Place a, b;
} Link;

typedef struct {
    int first, end; /* the steps that it stands for */
    int link_count, cell_count, source_count;
    Link links[CHAIN_LINKS];
    float cells[CHAIN_CELLS];                /* what each is filled with at the start */
    Place sources[STEP_READS * CHAIN_STEPS]; /* the buffers that it reads, to prefetch */
} Chain;

/* Makes the longest chain that starts at step `first`. Fails if that has fewer than two steps. */
bool chain_build(Chain *chain, const StepList *list, int first);

/* Runs a chain on as many whole strips as `count` elements hold. Returns the elements done. */
typedef size_t ChainRunner(const Chain *chain, uint8_t *const *buffers, size_t count);

/* NULL for the portable instruction set, which has no chains. */
ChainRunner *simd_chain_runner(Isa isa);
