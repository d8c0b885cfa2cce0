/* An import's durations, in a nameless database of their own: memory stays bounded, medians are
 * exact, and the store is not locked meanwhile.
 *
 * Add the samples, drop any sources, and call samples_summarize once. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "core/base/error.h"

typedef struct Samples Samples;

/* Once `cancel` is set, calls fail. It may be NULL. */
Samples *samples_create(const atomic_bool *cancel, Error *error);

/* Accepts NULL. */
void samples_destroy(Samples *samples);

bool samples_add(Samples *samples, uint64_t source, uint64_t kernel, uint64_t block_dim, double us,
                 Error *error);
bool samples_drop(Samples *samples, uint64_t source, Error *error);

/* Quantiles are interpolated, as NumPy's are. */
typedef struct {
    uint64_t kernel, block_dim, count;
    double min, lower_quartile, median, upper_quartile, max;
} SampleSummary;

typedef bool SummaryVisitor(void *context, const SampleSummary *summary, Error *error);

/* Visits each kernel's BLOCK_DIMs, both in rising order. */
bool samples_summarize(Samples *samples, SummaryVisitor *visit, void *context, Error *error);
