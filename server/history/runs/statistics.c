#include "history/runs/statistics.h"

#include <math.h>

#include "core/base/arithmetic.h"
#include "planner/model/search.h"

Summary summarize(double *samples, size_t count)
{
    assert(count > 0);
    double median = quantile(samples, count, 0.5);
    return (Summary){.median = median,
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
