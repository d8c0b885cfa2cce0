/* Summarizes and plans an import's points, and then writes them in one transaction. */
#include <math.h>
#include <stdio.h>

#include "core/base/version.h"
#include "history/profile/import_describe.h"
#include "history/profile/import_state.h"
#include "history/store/import.h"
#include "planner/model/planner.h"

typedef struct {
    Import *import;
    Kernel kernel; /* that of the latest point */
} Planning;

static bool starts_run(const Import *import, size_t point)
{
    return point == 0 ||
           import->points[point].summary.kernel != import->points[point - 1].summary.kernel;
}

static bool check_wanted(const Import *import, Error *error)
{
    const atomic_bool *cancel = import->request->cancel;
    return !cancel || !atomic_load(cancel) ||
           FAIL(error, ERROR_BUSY, NULL, "The import was abandoned, and saved nothing.");
}

static bool add_point(void *context, const SampleSummary *summary, Error *error)
{
    Planning *planning = context;
    Import *import = planning->import;
    const ImportRequest *request = import->request;
    if (import->point_count == MAX_IMPORT_POINTS) {
        return FAIL(error, ERROR_TOO_LARGE, "ops",
                    "An import makes at most %d points. Select fewer operators with {ops}.",
                    MAX_IMPORT_POINTS);
    }
    size_t count = import->point_count;
    if (count >= MAX_SWEEP_POINTS &&
        import->points[count - MAX_SWEEP_POINTS].summary.kernel == summary->kernel) {
        return FAIL(error, ERROR_TOO_LARGE, NULL,
                    "One kernel has more than %d values of Block Dim. Check that column.",
                    MAX_SWEEP_POINTS);
    }
    ImportedPoint *point = &import->points[count];
    ImportedKernel *kernel = &import->kernels[summary->kernel];
    point->summary = *summary;
    if (starts_run(import, import->point_count++)) {
        kernel->plannable =
            profiled_build(request, &kernel->profiled, &kernel->described_by, &planning->kernel);
    }
    PlanRequest wanted = {.copy = COPY_DEFAULT, .block_dim = summary->block_dim};
    Plan plan;
    Error unplanned;
    if (kernel->plannable && summary->block_dim > 0 && summary->block_dim <= MAX_BLOCK_DIM &&
        planner_plan(request->costs, &planning->kernel, &wanted, &plan, &unplanned)) {
        point->planned = true;
        point->core_utilization = plan.load.core_utilization;
        point->balance = plan.load.balance;
    }
    return check_wanted(import, error);
}

enum {
    TYPE_LIST_SIZE = MAX_MSPROF_TENSORS * MSPROF_TYPE_SIZE + 1
};

/* NULL if all have one type. */
static const char *list_mixed_types(const MsprofTensors *tensors, char list[TYPE_LIST_SIZE])
{
    bool mixed = false;
    size_t length = 0;
    for (size_t i = 0; i < tensors->type_count; i++) {
        mixed |= strcmp(tensors->types[i], tensors->types[0]) != 0;
        length += (size_t)snprintf(list + length, TYPE_LIST_SIZE - length, i ? ";%s" : "%s",
                                   tensors->types[i]);
    }
    return mixed ? list : NULL;
}

static bool write_run(Import *import, ImportedKernel *kernel, Error *error)
{
    const ImportRequest *request = import->request;
    const MsprofTensors *inputs = &kernel->profiled.inputs;
    char shape[SHAPE_TEXT_SIZE], shape2[SHAPE_TEXT_SIZE], types[TYPE_LIST_SIZE];
    Run run = {
        .kind = RUN_DEVICE,
        .status = RUN_DONE,
        .label = request->label,
        .note = "",
        .kernel_name = kernel->profiled.name,
        .kernel_symbol = *kernel->profiled.symbol ? kernel->profiled.symbol : NULL,
        .input_types = list_mixed_types(inputs, types),
        .origin = kernel->profiled.origin,
        .chip = request->chip->name,
        .op = kernel->profiled.op,
        .dtype = inputs->type_count > 0 ? inputs->types[0] : NULL,
        .cores = chip_core_num(request->chip),
        .version = tilescope_version,
        .chip_figures = request->chip_figures,
    };
    if (inputs->shape_count > 0) {
        run.shape = shape_format(&inputs->shapes[0], shape);
        run.shape2 = shape_format(&inputs->shapes[inputs->shape_count > 1], shape2);
    }
    ProfiledDescription described;
    if (kernel->plannable &&
        profiled_describe(request, &kernel->profiled, kernel->described_by, &described)) {
        run.kernel = &described.description;
    }
    if (!store_import_run(import->store, &run, &kernel->run_id, error)) {
        return false;
    }
    import->report->run_ids[import->report->runs_added++] = kernel->run_id;
    return true;
}

static bool write_point(Import *import, size_t index, Error *error)
{
    const ImportedPoint *imported = &import->points[index];
    const SampleSummary *summary = &imported->summary;
    ImportedKernel *kernel = &import->kernels[summary->kernel];
    Point point = {
        .block_dim = summary->block_dim,
        .planned = imported->planned,
        .core_utilization = imported->core_utilization,
        .balance = imported->balance,
        .device = {.median_us = summary->median,
                   .min_us = summary->min,
                   .max_us = summary->max,
                   .spread_us = summary->upper_quartile - summary->lower_quartile,
                   .core_utilization = NAN,
                   .samples = summary->count},
    };
    return (!starts_run(import, index) || write_run(import, kernel, error)) &&
           store_import_point(import->store, kernel->run_id, &point, error);
}

static bool write_source(Import *import, const Source *source, Error *error)
{
    ImportReport *report = import->report;
    if (!source->repeated) {
        return store_import_digest(import->store, source->digest,
                                   import->kernels[source->kernel].run_id, error);
    }
    bool listed = source->run_id == 0 || report->run_count == MAX_IMPORT_RUNS;
    for (size_t i = report->runs_added; !listed && i < report->run_count; i++) {
        listed = report->run_ids[i] == source->run_id;
    }
    if (!listed) {
        report->run_ids[report->run_count++] = source->run_id;
    }
    return true;
}

/* A launch that was imported without its cores' times gets them now. */
static bool write_capture(Import *import, const Capture *capture, Error *error)
{
    if (capture->block_rows == 0) {
        return true;
    }
    const Source *source = &import->sources[capture->source];
    uint64_t run_id = source->run_id ? source->run_id : import->kernels[source->kernel].run_id;
    bool added = false;
    if (!store_import_core_times(import->store, run_id, capture->block_dim, &capture->times, &added,
                                 error)) {
        return false;
    }
    if (added) {
        import->report->rows_imported += capture->block_rows;
    } else {
        import_skip(import,
                    source->repeated
                        ? ALREADY_IMPORTED
                        : TRANSLATABLE("an earlier capture gave this point its cores' times"),
                    capture->block_rows, "");
    }
    return true;
}

bool import_save(Import *import, Error *error)
{
    Planning planning = {.import = import};
    if (!samples_summarize(import->samples, add_point, &planning, error) ||
        !store_begin_import(import->store, error)) {
        return false;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < import->point_count; i++) {
        ok = check_wanted(import, error) && write_point(import, i, error);
    }
    ImportReport *report = import->report;
    report->run_count = report->runs_added;
    report->import_id = report->runs_added > 0 ? report->run_ids[0] : 0;
    report->signs = evidence_sum_up(&import->evidence, import->request->chip);
    ok = ok && (!report->import_id ||
                store_import_mark(import->store, report->import_id, &report->signs, error));
    for (size_t i = 0; ok && i < import->source_count; i++) {
        ok = check_wanted(import, error) && write_source(import, &import->sources[i], error);
    }
    for (size_t i = 0; ok && i < import->capture_count; i++) {
        ok = write_capture(import, &import->captures[i], error);
    }
    return store_end_import(import->store, ok && check_wanted(import, error), error);
}
