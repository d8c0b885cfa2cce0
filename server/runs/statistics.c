#include "runs/statistics.h"

#include <math.h>
#include <stdlib.h>

#include "base/arithmetic.h"

static int ascending(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static double quantile(const double *sorted, size_t count, double share)
{
    double position = share * (double)(count - 1);
    size_t below = (size_t)position, above = smaller(below + 1, count - 1);
    return sorted[below] + (sorted[above] - sorted[below]) * (position - (double)below);
}

Summary summarize(double *samples, size_t count)
{
    assert(count > 0);
    qsort(samples, count, sizeof *samples, ascending);
    return (Summary){.median = quantile(samples, count, 0.5),
                     .min = samples[0],
                     .max = samples[count - 1],
                     .spread = quantile(samples, count, 0.75) - quantile(samples, count, 0.25)};
}

double measured_utilization(const double *block_ms, uint64_t block_count, uint64_t cores)
{
    double total = 0, busiest = 0;
    for (uint64_t core = 0; core < smaller(cores, block_count); core++) {
        double time = 0;
        for (uint64_t block = core; block < block_count; block += cores) {
            time += block_ms[block];
        }
        total += time;
        busiest = fmax(busiest, time);
    }
    return busiest > 0 ? fmin(1, total / ((double)cores * busiest)) : NAN;
}
