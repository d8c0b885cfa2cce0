/* What a set of timings comes to. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    double median, min, max;
    double spread; /* the interquartile range, which one slow sample does not move */
} Summary;

/* Sorts the samples, of which there is at least one. Quantiles are interpolated, as NumPy's are. */
Summary summarize(double *samples, size_t count);

/* All time / (cores * the busiest core's time), when block i runs on core i mod `cores`. NaN if no
 * block took any time. */
double measured_utilization(const double *block_ms, uint64_t block_count, uint64_t cores);
