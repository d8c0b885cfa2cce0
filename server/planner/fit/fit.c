#include "planner/fit/fit.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "planner/model/search.h"

/* The search starts from these values, and a constant stays near its value if the rows say nothing
 * about it. They are round figures from the A2's platform file, Huawei's descriptions and
 * single-core copy benchmarks. */
static const Costs published = {
    .launch_us = 1.4,
    .warm_block_us = 0.03,
    .cold_block_us = 0.06,
    .copy_cycles = 200,
    .warm_in_rate = 110,
    .cold_in_rate = 60,
    .out_rate = 86,
    .repeat_cycles = 1.5,
    .scalar_cycles = 10,
    .row_cycles = 100,
    .memory_gbps = 1600.0 / 192,
    .half_rate_cores = 4,
    .l2_gbps = 7000,
    .l2_share = 0.7,
    .overlap = 3,
};
static const double peak_gbps = 1600;

/* What it adds to the loss when a constant moves from its starting value by a factor of e. */
static const double prior_weight = 2;

typedef struct {
    const Timing *timing;
    Plan plan;
    double weight; /* 0 leaves it out */
} Row;

typedef struct {
    Row *rows;
    size_t count;
    Costs start;
} Problem;

static Costs costs_from(const double *values)
{
    Costs costs = {0};
    for (size_t i = 0; i < FITTED_COSTS; i++) {
        *cost_at(&costs, i) = values[i];
    }
    return costs;
}

static bool prepare_row(const Costs *costs, Row *row, Error *error)
{
    const Timing *timing = row->timing;
    return timing->replayer.replay
               ? timing->replayer.replay(timing->replayer.context, costs, error)
               : planner_plan(costs, &timing->kernel, &timing->request, &row->plan, error);
}

static double estimate_row(const Costs *costs, const Row *row)
{
    const Replayer *replayer = &row->timing->replayer;
    if (replayer->estimate) {
        return replayer->estimate(replayer->context, costs);
    }
    Workload workload = workload_of(costs, &row->timing->kernel);
    return estimate_time(&workload, &row->plan);
}

static double loss(void *context, const double *values)
{
    Problem *problem = context;
    Costs costs = costs_from(values);
    double sum = 0;
    for (size_t i = 0; i < FITTED_COSTS; i++) {
        sum += prior_weight * pow(log(values[i] / *cost_at(&problem->start, i)), 2);
    }
    for (const Row *row = problem->rows; row < problem->rows + problem->count; row++) {
        if (row->weight > 0) {
            double estimate = estimate_row(&costs, row);
            sum += row->weight * miss_loss(estimate, row->timing->duration_us);
        }
    }
    return costs.l2_share <= 1 && costs.overlap >= 1 ? sum : INFINITY;
}

static Costs search(Problem *problem, Costs from)
{
    double values[FITTED_COSTS];
    for (size_t i = 0; i < FITTED_COSTS; i++) {
        values[i] = *cost_at(&from, i);
    }
    search_least(values, FITTED_COSTS, loss, problem);
    return costs_from(values);
}

/* Rows from one source have similar errors. So the total weight of a source grows only with the
 * square root of its row count. */
static void weigh_rows(const Problem *problem, const Timing *left_out)
{
    enum {
        USUAL_SOURCE_ROWS = 40
    };
    for (Row *row = problem->rows; row < problem->rows + problem->count; row++) {
        double peers = 0;
        for (size_t i = 0; i < problem->count; i++) {
            peers += timings_share_source(row->timing, problem->rows[i].timing);
        }
        row->weight = left_out && timings_share_source(row->timing, left_out)
                          ? 0
                          : sqrt(USUAL_SOURCE_ROWS / peers);
    }
}

/* Numbers that a row does not give are chosen by the planner, whose choice depends on the
 * constants. So fitting and planning are repeated in turn. At the end, each row has its plan for
 * the final constants. */
static bool fit_without(Problem *problem, const Timing *left_out, Costs *costs, Error *error)
{
    enum {
        PASSES = 3
    };
    weigh_rows(problem, left_out);
    *costs = problem->start;
    for (int pass = 0; pass <= PASSES; pass++) {
        *costs = pass > 0 ? search(problem, *costs) : *costs;
        for (Row *row = problem->rows; row < problem->rows + problem->count; row++) {
            if (!prepare_row(costs, row, error)) {
                return false;
            }
        }
    }
    return true;
}

static double roofline_us(const Kernel *kernel)
{
    Traffic traffic = kernel_traffic(kernel);
    return (traffic.read + traffic.written) / peak_gbps / 1e3;
}

static bool try_source(Problem *problem, const Timing *source, Trial *trials, Error *error)
{
    Costs costs;
    if (!fit_without(problem, source, &costs, error)) {
        return false;
    }
    for (size_t i = 0; i < problem->count; i++) {
        const Timing *timing = problem->rows[i].timing;
        if (!timings_share_source(timing, source)) {
            continue;
        }
        trials[i] = (Trial){.timing = timing,
                            .estimate_us = estimate_row(&costs, &problem->rows[i]),
                            .roofline_us = roofline_us(&timing->kernel)};
    }
    return true;
}

typedef struct {
    double low, high;
} Band;

/* The band holds the middle 90% of the ratios of measured to estimated time, and always reaches at
 * least from 0.9 to 1.1. If a layout has too few trials, those of the other layout are used too. */
static Band find_band(const Fit *fit, bool by_rows, const Timing *left_out, double *ratios)
{
    enum {
        ENOUGH = 20
    };
    size_t count = 0;
    for (int pass = 0; pass < 2 && count < ENOUGH; pass++) {
        for (const Trial *trial = fit->trials; trial < fit->trials + fit->count; trial++) {
            if ((timing_is_by_rows(trial->timing) == by_rows) == (pass == 0) &&
                !(left_out && timings_share_source(trial->timing, left_out))) {
                ratios[count++] = trial->timing->duration_us / trial->estimate_us;
            }
        }
    }
    if (count == 0) {
        return (Band){1, 1};
    }
    return (Band){fmin(quantile(ratios, count, 0.05), 0.9),
                  fmax(quantile(ratios, count, 0.95), 1.1)};
}

static bool set_bands(Fit *fit, Error *error)
{
    double *ratios = calloc(fit->count, sizeof *ratios);
    if (!ratios) {
        return FAIL_NO_MEMORY(error);
    }
    for (Trial *trial = fit->trials; trial < fit->trials + fit->count; trial++) {
        Band band = find_band(fit, timing_is_by_rows(trial->timing), trial->timing, ratios);
        double ratio = trial->timing->duration_us / trial->estimate_us;
        trial->in_band = ratio >= band.low && ratio <= band.high;
    }
    Band flat = find_band(fit, false, NULL, ratios), rows = find_band(fit, true, NULL, ratios);
    fit->costs.low = flat.low;
    fit->costs.high = flat.high;
    fit->costs.low_rows = rows.low;
    fit->costs.high_rows = rows.high;
    free(ratios);
    return true;
}

static bool is_of_kind(const Timing *timing, CoreKind kind)
{
    return core_kind_of(&timing->kernel.chip) == kind && !core_is_borrowed(&timing->kernel.chip);
}

bool fit_has_rows(const Timings *timings, CoreKind kind)
{
    bool found = false;
    for (size_t i = 0; i < timings->count; i++) {
        found |= is_of_kind(&timings->rows[i], kind);
    }
    return found;
}

/* Other large chips have less L2 for their memory, so they start from the A2's total. A chip of one
 * core starts from the rate that its file gives that core. */
static double starting_memory_gbps(const Chip *chip, CoreKind kind)
{
    double l2_mib = (double)chip->l2 / (double)MIB;
    if (chip_core_num(chip) == 1 && chip->hbm_rate > 0) {
        double gbps = chip->hbm_rate * (double)chip->frequency_mhz / 1e3;
        return gbps * (1 + published.half_rate_cores) / l2_mib;
    }
    return published.memory_gbps * (kind == CORE_A2 ? 1 : 192 / l2_mib);
}

static bool gather_rows(const Timings *timings, CoreKind kind, Problem *problem, Error *error)
{
    for (const Timing *timing = timings->rows; timing < timings->rows + timings->count; timing++) {
        if (!is_of_kind(timing, kind)) {
            continue;
        }
        if (problem->count == 0) {
            problem->start.memory_gbps = starting_memory_gbps(&timing->kernel.chip, kind);
        }
        problem->rows[problem->count++].timing = timing;
    }
    return problem->count > 0 ||
           FAIL(error, ERROR_INVALID, NULL, "No row is of the family %s.", core_kind_name(kind));
}

bool fit_core(const Timings *timings, CoreKind kind, Fit *fit, Error *error)
{
    Problem problem = {.rows = calloc(timings->count + 1, sizeof(Row)), .start = published};
    *fit = (Fit){.trials = calloc(timings->count + 1, sizeof(Trial))};
    bool fitted = problem.rows && fit->trials ? gather_rows(timings, kind, &problem, error)
                                              : FAIL_NO_MEMORY(error);
    fit->count = problem.count;
    for (size_t i = 0; i < problem.count; i++) {
        fit->trials[i].timing = problem.rows[i].timing;
    }
    for (size_t i = 0; fitted && i < problem.count; i++) {
        fitted = fit->trials[i].estimate_us > 0 ||
                 try_source(&problem, problem.rows[i].timing, fit->trials, error);
    }
    fitted = fitted && fit_without(&problem, NULL, &fit->costs, error) && set_bands(fit, error);
    free(problem.rows);
    return fitted;
}

void fit_free(Fit *fit)
{
    free(fit->trials);
    *fit = (Fit){0};
}
