/* Runs one case of an operator and of its replacement, for each type, and estimates their times. */
#pragma once

#include "app/service/replacement.h"
#include "planner/model/estimate.h"

/* One operator's launch. */
typedef struct {
    Outcome outcome;
    bool compared_values;     /* otherwise nothing says what the right values are */
    uint64_t block_dim;       /* 0 if its tiling gave none */
    const char *problem_code; /* of the finding that kept it from passing, or NULL */
    char problem[MESSAGE_SIZE];

    bool is_timed; /* if not, the next two are zero */
    double core_utilization;
    Estimate estimate;
} TimedSide;

typedef struct {
    DType dtype;
    TimedSide original, replacement;
    double speedup; /* the original's estimate over the other's; NaN unless both pass */
    char conclusion[MESSAGE_SIZE];
} TimedPair;

typedef struct {
    Chip chip;
    Shape shapes[INPUT_COUNT];
    size_t pair_count;
    TimedPair pairs[DTYPE_COUNT];
    char note[MESSAGE_SIZE]; /* what the figures are, and what they are not */
} ReplacementTiming;

/* Whatever is wrong with either operator is in the result, and is no failure. */
bool replacement_time(const ReplacementRequest *request, const Export *export,
                      ReplacementTiming *timing, Error *error);

/* The export as the simulator reads it. The caller frees it. */
Project *export_as_project(const Export *export, Lease *lease, Error *error);
