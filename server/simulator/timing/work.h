/* One call of a kernel, gathered from its steps, and what it costs.
 *
 * - A copy costs a fixed start and its bytes. Each stretch of global memory that starts off a
 *   512 B boundary costs 512 B more.
 * - A scalar access to global memory costs a copy's start for each new 64 B line.
 * - A vector instruction costs a fixed start and its repeats. Slow ones, such as Exp, Div,
 *   reductions and Gather, are scaled by how much slower than Add they are in msKPP's tables for
 *   a 910B1.
 * - A high-level API counts as eight instructions, or as one if it only moves data. This is a
 *   guess. */
#pragma once

#include "simulator/device/core.h"
#include "simulator/timing/replay.h"

/* A place is a UB buffer or a region of GM. Waits for data are followed place by place. */
enum {
    NO_PLACE,
    LOOSE_UB_PLACE, /* all of UB that no buffer owns */
    FIRST_REGION_PLACE,
    FIRST_BUFFER_PLACE = FIRST_REGION_PLACE + MAX_REGIONS,
    PLACE_COUNT = FIRST_BUFFER_PLACE + MAX_CORE_BUFFERS,
};

enum {
    WORK_OPERANDS = 1 + MAX_SOURCES /* the destination comes first */
};

typedef struct {
    TsPipe pipe;
    Opcode opcode;
    DType dtype;
    bool is_high_level, computes;
    uint64_t repeats;
    int places[WORK_OPERANDS];
    uint64_t sizes[WORK_OPERANDS]; /* bytes */

    /* A run is a stretch of adjacent bytes in GM. */
    uint64_t gm_bytes, gm_runs, unaligned_runs;
    int64_t gm_end;
    bool misses_cache; /* a scalar access to GM has to fetch its cache line */
} Work;

Work work_begin(const Call *call);
void work_add_step(Work *work, const Step *step);

/* The bytes of its largest operand. */
uint64_t work_bytes(const Work *work);

/* The set of Trait that it shows by itself. */
unsigned work_traits(const Work *work);

/* In cycles of its pipe. */
typedef struct {
    double start;    /* whatever its size */
    double flow;     /* in proportion to its size */
    double straddle; /* for runs that start off a 512 B boundary */
} Price;

Price work_price(const Work *work, const Costs *costs, double in_rate);
