/* A primitive with the numbers of its buffers, and how a list of such steps uses each buffer. */
#pragma once

#include "core/simd/simd.h"

enum {
    NO_BUFFER = -1,
    STEP_BUFFERS = 96,
    STEP_READS = 3,
};

typedef struct {
    Primitive *run;
    VectorSpec spec;
    bool foreign; /* `run` is the caller's own, and makes elements of spec.to from spec.dtype */
    int16_t dst, a, b, mask; /* or NO_BUFFER */
} BoundStep;

/* What a buffer is taken to hold: a DType, or one of these. */
typedef int View;
enum {
    VIEW_MASK = DTYPE_COUNT,
    VIEW_MIXED, /* not the same for every step */
    VIEW_UNUSED,
};

typedef struct {
    int buffer;
    View view;
} Access;

typedef struct {
    Access write, reads[STEP_READS]; /* a, b and the mask */
} StepAccesses;

/* Steps that run again and again. Their caller reads `output` after each run. */
typedef struct {
    const BoundStep *steps;
    int count, output;
    View views[STEP_BUFFERS];
} StepList;

/* The bits of one element. */
unsigned view_bits(View view);

StepAccesses step_accesses(const BoundStep *step);

void step_list_start(StepList *list, const BoundStep *steps, int count, int output);

/* Whether one of the steps from `from` up to `end` writes the buffer. */
bool step_list_writes(const StepList *list, int buffer, int from, int end);

/* Whether one of the steps from `from` up to `end` reads what the buffer holds before them. */
bool step_list_reads(const StepList *list, int buffer, int from, int end);

/* Whether anything reads what the buffer holds before step `from`, in this run or the next. */
bool step_list_needs(const StepList *list, int buffer, int from);
