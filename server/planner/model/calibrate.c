#include "planner/model/calibrate.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "planner/model/search.h"

enum {
    FOLDS = 10,
    NO_FOLD = -1,
    /* Where two factors can stand in for each other, the search goes on for many small steps that
     * gain almost nothing, and for more of them when there are more points. */
    MAX_TRIES = 200,
};
enum {
    LAUNCH,
    CORE,
    MEMORY,
    FACTOR_COUNT
};

typedef struct {
    const Costs *costs;
    const Observation *points;
    size_t count;
    int *folds;
    int left_out;
    int tries; /* of the current fit */
} Problem;

static double predict(const Problem *problem, size_t index, const double *factors)
{
    const Observation *point = &problem->points[index];
    return estimate_join(problem->costs, factors[LAUNCH] * point->launch_us,
                         factors[CORE] * point->core_us, factors[MEMORY] * point->memory_us);
}

/* A factor that the points say little about stays near 1. After MAX_TRIES no factors count as
 * better, which ends the search. */
static double loss(void *context, const double *factors)
{
    Problem *problem = context;
    if (++problem->tries > MAX_TRIES) {
        return INFINITY;
    }
    double sum = 0;
    for (int i = 0; i < FACTOR_COUNT; i++) {
        sum += pow(log(factors[i]), 2) / 2;
    }
    for (size_t i = 0; i < problem->count; i++) {
        if (problem->folds[i] != problem->left_out) {
            sum += miss_loss(predict(problem, i, factors), problem->points[i].device_us);
        }
    }
    return sum;
}

static void fit_without(Problem *problem, int fold, double factors[FACTOR_COUNT])
{
    problem->left_out = fold;
    problem->tries = 0;
    factors[LAUNCH] = factors[CORE] = factors[MEMORY] = 1;
    search_least(factors, FACTOR_COUNT, loss, problem);
}

/* Assigns whole runs to the folds in turn. If there is only one run, it assigns single points. */
static void assign_folds(const Problem *problem)
{
    const Observation *points = problem->points;
    bool one_run = points[0].run == points[problem->count - 1].run;
    for (size_t i = 1; i < problem->count; i++) {
        problem->folds[i] =
            (problem->folds[i - 1] + (one_run || points[i].run != points[i - 1].run)) % FOLDS;
    }
}

static double miss(const Problem *problem, size_t index, const double *factors)
{
    return fabs(predict(problem, index, factors) / problem->points[index].device_us - 1);
}

static ErrorSize summarise_errors(double *errors, size_t count)
{
    return (ErrorSize){quantile(errors, count, 0.5), quantile(errors, count, 0.9)};
}

static void fit_and_try(Problem *problem, double *errors, CalibrationResult *result)
{
    double factors[FACTOR_COUNT] = {1, 1, 1};
    for (size_t i = 0; i < problem->count; i++) {
        errors[i] = miss(problem, i, factors);
    }
    result->before = summarise_errors(errors, problem->count);

    assign_folds(problem);
    for (int fold = 0; fold < FOLDS; fold++) {
        fit_without(problem, fold, factors);
        for (size_t i = 0; i < problem->count; i++) {
            errors[i] = problem->folds[i] == fold ? miss(problem, i, factors) : errors[i];
        }
    }
    result->after = summarise_errors(errors, problem->count);

    fit_without(problem, NO_FOLD, factors);
    result->calibration = (Calibration){true, factors[LAUNCH], factors[CORE], factors[MEMORY]};
}

bool calibrate(const Costs *costs, const Observation *points, size_t count,
               CalibrationResult *result, Error *error)
{
    assert(count >= MIN_CALIBRATION_POINTS);
    Problem problem = {costs, points, count, .folds = calloc(count, sizeof(int))};
    double *errors = calloc(count, sizeof *errors);
    bool allocated = problem.folds && errors;
    if (allocated) {
        fit_and_try(&problem, errors, result);
    }
    free(errors);
    free(problem.folds);
    return allocated || FAIL_NO_MEMORY(error);
}
