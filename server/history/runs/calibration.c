#include "history/runs/calibration.h"

#include <string.h>

#include "core/base/arithmetic.h"
#include "history/runs/measured_kernel.h"
#include "history/store/measured.h"
#include "planner/model/calibrate.h"

enum {
    MAX_POINTS = 2000
};

typedef struct {
    const History *history;
    MeasuredKernel measured;
    uint64_t run, runs;
    size_t count;
    Observation points[MAX_POINTS];
} Observations;

static void start_run(void *context, const Run *run)
{
    Observations *seen = context;
    seen->run = run->id;
    measured_kernel_build(seen->history, run, &seen->measured);
    /* The new factors replace the old ones, so they are fitted to the uncalibrated estimates. */
    seen->measured.costs.calibration = (Calibration){0};
}

static void observe(void *context, const Point *point)
{
    Observations *seen = context;
    if (seen->count == MAX_POINTS) {
        return;
    }
    PointEstimate estimated = measured_estimate(&seen->measured, point);
    if (estimated.known) {
        const Estimate *parts = &estimated.estimate;
        seen->runs += seen->count == 0 || seen->points[seen->count - 1].run != seen->run;
        seen->points[seen->count++] = (Observation){
            parts->launch_us, parts->core_us, parts->memory_us, point->device.median_us, seen->run};
    }
}

static bool refuse_too_few(const Chip *chip, size_t count, const uint64_t left_out[LEFT_OUT_COUNT],
                           Error *error)
{
    error_set(error, ERROR_UNSUPPORTED, "name",
              "%s has %zu device points with types and shapes, and a calibration needs %d. "
              "Import more with {POST /runs/import}.",
              chip->name, count, MIN_CALIBRATION_POINTS);
    if (left_out[LEFT_OUT_NO_RECIPE] > 0) {
        error_add(error, "Runs of kernels that have no recipe do not count.");
    }
    if (left_out[LEFT_OUT_CUSTOM] + left_out[LEFT_OUT_UNKNOWN_ORIGIN] > 0) {
        error_add(error, "Runs of custom kernels do not count. If yours are tiled as the plans "
                         "are, set {include_custom}.");
    }
    return false;
}

bool calibration_fit(const History *history, const Chip *chip, CalibrationOptions options,
                     StoredCalibration *fitted, Error *error)
{
    Observations seen = {.history = history};
    MeasuredQuery query = {.kind = RUN_DEVICE,
                           .chip = chip->name,
                           .limit = MAX_POINTS,
                           .any_origin = options.include_custom};
    uint64_t left_out[LEFT_OUT_COUNT];
    if (!store_each_measured(history->store, &query, start_run, observe, &seen, error) ||
        !store_count_left_out(history->store, &query, left_out, error)) {
        return false;
    }
    left_out[LEFT_OUT_OTHER] -= smaller(seen.runs, left_out[LEFT_OUT_OTHER]);
    if (seen.count < MIN_CALIBRATION_POINTS) {
        return refuse_too_few(chip, seen.count, left_out, error);
    }
    Costs costs = calibrations_costs(history->model, chip);
    CalibrationResult result;
    if (!calibrate(&costs, seen.points, seen.count, &result, error)) {
        return false;
    }
    *fitted = (StoredCalibration){
        .chip = chip->name,
        .launch = result.calibration.launch,
        .core = result.calibration.core,
        .memory = result.calibration.memory,
        .runs = seen.runs,
        .points = seen.count,
        .before = {result.before.median, result.before.ninetieth},
        .after = {result.after.median, result.after.ninetieth},
        .improves = calibration_improves(&result),
        .counted_left_out = true,
    };
    memcpy(fitted->left_out, left_out, sizeof left_out);
    return true;
}

static bool give_to_model(const History *history, const StoredCalibration *stored, Error *error)
{
    Calibration factors = {true, stored->launch, stored->core, stored->memory};
    return calibrations_set(history->model, stored->chip, factors, error);
}

bool calibration_offer(const History *history, const StoredCalibration *fitted,
                       CalibrationOptions options, CalibrationVisitor *visit, void *context,
                       Error *error)
{
    if (options.dry_run || !(options.force || fitted->improves)) {
        visit(context, fitted);
        return true;
    }
    return store_put_calibration(history->store, fitted, error) &&
           give_to_model(history, fitted, error) &&
           store_each_calibration(history->store, fitted->chip, visit, context, error);
}

bool calibration_remove(const History *history, const char *chip, bool *found, Error *error)
{
    return store_delete_calibration(history->store, chip, found, error) &&
           calibrations_set(history->model, chip, (Calibration){0}, error);
}

typedef struct {
    const History *history;
    bool failed;
    Error *error;
} Restoring;

static void restore(void *context, const StoredCalibration *stored)
{
    Restoring *restoring = context;
    restoring->failed |= !give_to_model(restoring->history, stored, restoring->error);
}

bool calibration_restore_all(const History *history, Error *error)
{
    Restoring restoring = {.history = history, .error = error};
    return store_each_calibration(history->store, NULL, restore, &restoring, error) &&
           !restoring.failed;
}
