#include "app/api/measured_json.h"

#include <stdlib.h>

#include "app/api/estimate_json.h"
#include "app/api/kernel_json.h"
#include "core/json/write.h"
#include "history/store/measured.h"
#include "planner/methods/source.h"
#include "planner/recipe/print.h"

enum {
    HOST_RUNS = 4,
    DEVICE_RUNS = 256,
    MAX_STORED_POINTS = 1024,
    DECIMALS = 6
};

void measured_kernel_read(const Service *service, const Run *run, MeasuredKernel *measured)
{
    Error ignored;
    Json *request = run->kind == RUN_DEVICE && run->request
                        ? json_parse(run->request, strlen(run->request), NULL, &ignored)
                        : NULL;
    measured->known = request && read_kernel(service, request, &measured->kernel, &ignored) &&
                      read_shapes(request, &measured->kernel, &ignored) &&
                      measured->kernel.broadcast.elements > 0;
    json_free(request);
    if (measured->known) {
        measured->costs = calibrations_costs(service->model, &measured->kernel.chip);
    }
}

bool measured_estimate(const MeasuredKernel *measured, const Point *point, Estimate *estimate)
{
    PlanRequest request = {.copy = COPY_DEFAULT, .block_dim = point->block_dim};
    Plan plan;
    if (!measured->known || point->block_dim > MAX_BLOCK_DIM || !(point->device.median_us > 0) ||
        !planner_plan(&measured->costs, &measured->kernel, &request, &plan, &(Error){0})) {
        return false;
    }
    *estimate = estimate_plan(&measured->costs, &measured->kernel, &plan);
    return true;
}

void put_point_estimate(Text *out, const MeasuredKernel *measured, const Point *point)
{
    Estimate estimate;
    if (measured_estimate(measured, point, &estimate)) {
        put_estimate(out, &estimate);
        put_rounded(out, "estimate_error", estimate.time_us / point->device.median_us - 1, 4);
    } else {
        put_null(out, "estimate");
        put_null(out, "estimate_error");
    }
}

/* Points come run by run and go out by BLOCK_DIM, so each is written aside first. */
typedef struct {
    uint64_t block_dim;
    size_t start;
} Written;

typedef struct {
    const Service *service;
    const Run *run;
    MeasuredKernel measured;
    Text objects; /* each followed by a NUL */
    size_t count;
    Written written[MAX_STORED_POINTS];
} Curve;

static void start_run(void *context, const Run *run)
{
    Curve *curve = context;
    curve->run = run;
    measured_kernel_read(curve->service, run, &curve->measured);
}

static void add_point(void *context, const Point *point)
{
    Curve *curve = context;
    bool on_device = point->device.samples > 0;
    if (curve->count == MAX_STORED_POINTS || point->block_dim == 0 ||
        !(on_device || point->measured)) {
        return;
    }
    Text object = {0}, *out = &object;
    open_object(out, NULL);
    put_uint(out, "block_dim", point->block_dim);
    put_uint(out, "run", curve->run->id);
    put_string(out, "label", curve->run->label);
    if (on_device) {
        put_rounded(out, "device_us", point->device.median_us, DECIMALS);
        put_rounded(out, "device_spread_us", point->device.spread_us, DECIMALS);
        put_uint(out, "samples", point->device.samples);
        put_rounded(out, "device_core_utilization", point->device.core_utilization, 4);
        put_point_estimate(out, &curve->measured, point);
    } else {
        put_rounded(out, "host_ms", point->host.median_ms, DECIMALS);
        put_rounded(out, "host_spread_ms", point->host.spread_ms, DECIMALS);
        put_rounded(out, "host_core_utilization", point->host.core_utilization, 4);
    }
    close_object(out);
    curve->written[curve->count++] = (Written){point->block_dim, curve->objects.length};
    text_append(&curve->objects, text_string(&object), object.length + 1);
    curve->objects.failed |= object.failed;
    text_free(&object);
}

static int by_block_dim_then_newest(const void *first, const void *second)
{
    const Written *a = first, *b = second;
    if (a->block_dim != b->block_dim) {
        return a->block_dim < b->block_dim ? -1 : 1;
    }
    return (a->start > b->start) - (a->start < b->start);
}

static bool put_curve(Text *out, const char *key, const Service *service,
                      const MeasuredQuery *query, Error *error)
{
    Curve curve = {.service = service};
    bool read = !query->op ||
                store_each_measured(service->store, query, start_run, add_point, &curve, error);
    qsort(curve.written, curve.count, sizeof *curve.written, by_block_dim_then_newest);
    out->failed |= curve.objects.failed;
    open_array(out, key);
    for (size_t i = 0; i < curve.count && !out->failed; i++) {
        put_json(out, NULL, curve.objects.data + curve.written[i].start);
    }
    close_array(out);
    text_free(&curve.objects);
    return read;
}

bool put_stored_points(Text *out, const Service *service, const Kernel *kernel, Scheme scheme,
                       Error *error)
{
    char shape[SHAPE_TEXT_SIZE], shape2[SHAPE_TEXT_SIZE];
    /* Operands alone do not say which kernel it is, so then there is nothing to look for. */
    MeasuredQuery device = {.kind = RUN_DEVICE,
                            .chip = kernel->chip.name,
                            .op = kernel_has_recipe(kernel) ? operator_name(kernel->op) : NULL,
                            .dtype = dtype_name(kernel->dtype),
                            .shape = shape_format(&kernel->broadcast.inputs[0], shape),
                            .shape2 = shape_format(&kernel->broadcast.inputs[1], shape2),
                            .limit = DEVICE_RUNS};
    Text source = {0};
    if (strcmp(kernel->method, SOURCE_METHOD) == 0) {
        print_program(&kernel->program, &source);
    }
    MeasuredQuery host = device;
    host.kind = RUN_HOST;
    host.method = kernel->method;
    host.scheme = scheme_name(scheme);
    host.source = source.data;
    host.limit = HOST_RUNS;
    bool written = put_curve(out, "host_points", service, &host, error) &&
                   put_curve(out, "device_points", service, &device, error);
    text_free(&source);
    return written;
}
