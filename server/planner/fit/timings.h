/* Kernel durations that were measured on devices, each with the kernel that Tilescope would plan
 * for it.
 *
 * The file is a CSV with a row for each median duration. Its columns may be in any order:
 * - source: the same for rows that share a machine and a method.
 * - chip, op: a bundled chip, and the operator. One with no recipe is estimated from its
 *   operands.
 * - kernel: any text. "scalar" in it means a loop on the scalar unit.
 * - dtype_in, input_shapes, dtype_out: inputs are separated by ";", as in 8x2048;2048.
 * - block_dim, tile_length, buffers: empty if unknown. The planner then chooses them.
 * - cache: "warm". Anything else counts as cold.
 * - duration_us: the measurement.
 * - folder: optional. The sources of an operator with host code, as a path from the current
 *   folder. The row is then replayed and not planned, and input_shapes follows the operator's
 *   inputs.
 * - attributes, elements: optional. For such a row, lists such as p=2;axes=0,2 and index=0,1,2. */
#pragma once

#include "planner/model/planner.h"

enum {
    SOURCE_NAME_SIZE = 40,
    SHAPE_KEY_SIZE = 320,
    CASE_TEXT_SIZE = 256,
};

/* The cells of a row that names an operator's own sources. */
typedef struct {
    char folder[CASE_TEXT_SIZE]; /* empty for a row that is planned */
    char shapes[CASE_TEXT_SIZE], attributes[CASE_TEXT_SIZE], elements[CASE_TEXT_SIZE];
} OperatorCase;

/* Estimates such a row from its operator. The simulator provides it. `replay` is to this row what
 * planning is to others: `estimate` is then quick, exact at those costs, and close near them. */
typedef struct {
    bool (*replay)(void *context, const Costs *costs, Error *error);
    double (*estimate)(const void *context, const Costs *costs);
    void *context;
} Replayer;

typedef struct {
    char source[SOURCE_NAME_SIZE];
    char key[SHAPE_KEY_SIZE]; /* equal for rows that differ only in BLOCK_DIM */
    Kernel kernel;
    PlanRequest request;
    double duration_us;
    OperatorCase operator_case;
    Replayer replayer; /* zeroed by timings_read */
} Timing;

typedef struct {
    Timing *rows;
    size_t count;
} Timings;

/* An error in a row gives its line. Free the result even after a failure. */
bool timings_read(const char *path, Timings *timings, Error *error);
void timings_free(Timings *timings);

bool timings_share_source(const Timing *a, const Timing *b);

static inline bool timing_is_by_rows(const Timing *timing)
{
    return timing->kernel.broadcast.rank > 1;
}
