/* Runs a kernel on the host as its plan says: block by block on a pool's threads, tile by tile
 * through a UB of the planned size, rounding after every instruction. */
#pragma once

#include <stdatomic.h>

#include "core/base/pool.h"
#include "core/tensor/tensor.h"
#include "planner/plan/plan.h"

enum {
    POISON_BYTE = 0xCD /* what memory holds until the kernel writes to it */
};

typedef struct {
    const Kernel *kernel;
    const Plan *plan;
    const Tensor *inputs; /* x1 and x2 */
    Tensor *output;
    Pool *pool;                /* may be NULL */
    const atomic_bool *cancel; /* may be NULL; polled between tiles */
    double *block_ms;          /* may be NULL; else gets the CPU time of each of block_dim blocks */
} Emulation;

/* Makes the tensor that a kernel writes. Its contents are left unset. */
bool emulate_create_output(const Kernel *kernel, Tensor *output, Error *error);

/* The most bytes that a kernel's output and the UBs for running it take, whatever the plan. */
uint64_t emulate_footprint(const Kernel *kernel, const Pool *pool);

/* Fills an output with a byte that is neither 0 nor 1, to show which elements a plan misses. */
void emulate_poison(Tensor *output);

/* Fails with ERROR_UNSUPPORTED for a plan that the chip could not launch at all. Other faults run
 * as they would there, except that nothing outside the tensors is touched. */
bool emulate_accepts(const Kernel *kernel, const Plan *plan, Error *error);

/* Fails as emulate_accepts does, and with ERROR_BUSY when cancelled or out of memory. */
bool emulate(const Emulation *emulation, Error *error);

/* The host instruction set in use, such as "avx2". */
const char *emulate_isa(void);
