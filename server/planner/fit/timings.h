/* Kernel durations that were measured on devices, each with the kernel that Tilescope would plan
 * for it. docs/time-model.md gives the file's columns. */
#pragma once

#include "planner/model/planner.h"

enum {
    SOURCE_NAME_SIZE = 40,
    SHAPE_KEY_SIZE = 320
};

typedef struct {
    char source[SOURCE_NAME_SIZE];
    char key[SHAPE_KEY_SIZE]; /* equal for rows that differ only in BLOCK_DIM */
    Kernel kernel;
    PlanRequest request;
    double duration_us;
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
