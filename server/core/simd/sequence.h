/* Primitives that run one after another over numbered buffers, as a kernel's instructions do.
 *
 * One at a time, each step reads and writes whole buffers. Neighbouring steps can instead be joined
 * into a chain, which takes a few vectors through all of them in registers: see chain.h. The output
 * has the same bits either way, but a chain does not write the values that only it reads. */
#pragma once

#include "core/simd/chain.h"

enum {
    SEQUENCE_STEPS = 256,
    SEQUENCE_CHAINS = 24, /* steps after the last one run one at a time */
};

/* It does not change while it runs, so threads share it, each with buffers of its own. */
typedef struct {
    int step_count, chain_count;
    BoundStep steps[SEQUENCE_STEPS];
    Chain chains[SEQUENCE_CHAINS];
    ChainRunner *run_chain;
} Sequence;

/* Joins what it can of the steps. From then on, sequence_run is sure to write only the buffer
 * `output`, and those that the next run reads. The processor must have `isa`. */
void sequence_join(Sequence *sequence, Isa isa, int output);

/* These run one step, or all, on `count` elements. Buffers that are written must not overlap. */
void sequence_step(const Sequence *sequence, int index, uint8_t *const *buffers, size_t count);
void sequence_run(const Sequence *sequence, uint8_t *const *buffers, size_t count);
