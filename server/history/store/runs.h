/* Runs and their points.
 *
 * A run is live while it is queued or running. Only a live run gains points, and the first call to
 * end it decides how it ended, so the runner and a user who cancels need no lock between them.
 *
 * A run's kernel is in columns of `runs`, with rows of `operands` and `tiling_values`. The
 * request in a reply is written from these. A check or a sweep has a row of `operator_runs`,
 * which holds its request and its report. Errors are stored in the language of the request that
 * started the run. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "core/base/name.h"
#include "history/store/store.h"
#include "planner/describe/description.h"
#include "planner/plan/plan.h"

typedef enum {
    RUN_HOST,
    RUN_DEVICE,
    RUN_CHECK, /* of an uploaded operator; it has a report, and no points */
    RUN_SWEEP, /* of an uploaded operator; it has a report, and simulated points */
    RUN_KIND_COUNT,
} RunKind;

typedef enum {
    RUN_QUEUED,
    RUN_RUNNING,
    RUN_DONE,
    RUN_FAILED,
    RUN_CANCELLED,
    RUN_INTERRUPTED,
    RUN_STATUS_COUNT,
} RunStatus;

/* Who wrote the kernel of a device run, as far as its profile shows. */
typedef enum {
    ORIGIN_UNKNOWN,
    ORIGIN_BUILT_IN,
    ORIGIN_CUSTOM,
    ORIGIN_COUNT,
} KernelOrigin;

typedef enum {
    OUTPUT_UNCHECKED, /* a device run, or a host run with no measured point */
    OUTPUT_RIGHT,
    OUTPUT_WRONG,
} OutputCheck;

extern const Name kernel_origins[ORIGIN_COUNT];
extern const Name run_kinds[RUN_KIND_COUNT];
extern const Name run_statuses[RUN_STATUS_COUNT];

#define MAX_RUN_ID ((uint64_t)INT64_MAX)

/* What a host run was asked to measure, apart from its kernel. */
typedef struct {
    PlanRequest plan; /* its block_dim is not stored */
    const uint16_t *block_dims;
    size_t block_dim_count;
    const char *label; /* as it was given; editing the run does not change it */
} SweepRequest;

/* What only the check or the sweep of an uploaded operator has. The texts are borrowed, and NULL
 * until they are known. */
typedef struct {
    uint64_t operator_id;
    const char *request;   /* JSON, which is only ever shown */
    const char *arguments; /* of a sweep, as in "axis=0 x3=[8]" */
    const char *phase;
    uint64_t cases, failed_cases;
    const char *verdict;
    const char *report; /* JSON too. A list leaves it out */
} OperatorRun;

/* What it points to is borrowed, and NULL where unknown. */
typedef struct {
    /* The store sets these. */
    uint64_t id;
    double progress;
    const char *created_at, *error;
    OutputCheck output;
    uint64_t import_id; /* 0 unless an import that can be undone added it */

    RunKind kind;
    RunStatus status;
    const char *label, *note;
    const char *kernel_name;
    const char *kernel_symbol; /* the mangled C++ name, if the profiler gave one */
    const char *input_types;   /* as in "float16;float32"; NULL unless they differ */
    KernelOrigin origin;       /* only of a device run */
    const char *chip, *op, *dtype, *method, *scheme;
    const char *shape, *shape2; /* as shape_format writes them */
    uint64_t cores, repeats, seed;
    const char *version, *host_cpu, *host_isa;
    uint64_t host_threads;
    const char *chip_figures; /* JSON, which is only ever shown */

    /* Its chip, operator and method are stored as those above, and so is the sweep's scheme. */
    const KernelDescription *kernel;
    const SweepRequest *sweep;
    const OperatorRun *of_operator;
} Run;

/* The error of a run or a point, which may be NULL, for showing. A fixed sentence that was stored
 * in English is translated. Any other stays in the language in which the run was started. */
static inline const char *stored_error_text(const char *error)
{
    return error ? translate(error) : NULL;
}

enum {
    MAX_TIMED_BLOCKS = 1024
};

/* What the server's CPU measured at one BLOCK_DIM. */
typedef struct {
    double median_ms, min_ms, max_ms;
    double spread_ms; /* the interquartile range */
    double core_utilization;
    uint64_t mismatches;
    size_t block_count;
    float block_ms[MAX_TIMED_BLOCKS]; /* the CPU time of the first blocks */
} HostMeasurement;

/* What a profiler measured on a device at one BLOCK_DIM. */
typedef struct {
    double median_us, min_us, max_us;
    double spread_us;        /* the interquartile range */
    double core_utilization; /* NaN without the cores' times */
    uint64_t samples;
    size_t core_count;
    float core_us[MAX_TIMED_BLOCKS];
} DeviceMeasurement;

/* What the simulator found while the platform reported some number of cores. */
typedef struct {
    uint64_t reported_cores;
    const char *verdict;     /* borrowed */
    double core_utilization; /* NaN if the kernel did not finish */

    const char *bound; /* borrowed; NULL if there is no estimate, which is the rest */
    double time_us, low_us, high_us;
    bool validated, calibrated;
} SimulatedPoint;

/* Read from the store, what is not set is NaN or 0. */
typedef struct {
    uint64_t block_dim; /* 0 if unknown */
    const char *error;  /* why it was not measured, or NULL; borrowed */

    bool planned; /* the next four are set */
    double core_utilization, balance;
    uint64_t tile_length, buffers;

    bool measured; /* `host` is set */
    HostMeasurement host;

    DeviceMeasurement device; /* set if it has samples */
    SimulatedPoint simulated; /* set if it has reported cores */
} Point;

bool store_add_run(Store *store, const Run *run, uint64_t *id, Error *error);

/* Marks a live run as running, and adds `point` after its others unless that is NULL. */
bool store_advance_run(Store *store, uint64_t id, double progress, const Point *point,
                       Error *error);

/* Stores the phase and the counts of a live check or sweep. With a report, it also ends the run as
 * done. */
bool store_advance_operator_run(Store *store, uint64_t id, double progress,
                                const OperatorRun *state, Error *error);

typedef void PointMaker(const void *context, size_t index, Point *point);

/* Ends a live sweep as done, with its points. Of `run` it takes the id, the report, and the types
 * and shapes, which only the launch has settled. */
bool store_finish_sweep(Store *store, const Run *run, size_t point_count, PointMaker *make_point,
                        const void *context, Error *error);

/* Ends a live run. `reason` and `was_live` may be NULL. */
bool store_end_run(Store *store, uint64_t id, RunStatus status, const char *reason, bool *was_live,
                   Error *error);

/* Ends every live run as interrupted. */
bool store_interrupt_runs(Store *store, Error *error);

/* A visitor's arguments live until it returns. It must not call the store. */
typedef void RunVisitor(void *context, const Run *run);
typedef void PointVisitor(void *context, const Point *point);

/* Visits the run and then its points, all as of one moment. ERROR_NOT_FOUND if there is none. */
bool store_read_run(Store *store, uint64_t id, RunVisitor *visit_run, PointVisitor *visit_point,
                    void *context, Error *error);

/* Tells whether any of these runs is of that kind. */
bool store_any_of_kind(Store *store, const uint64_t *ids, size_t count, RunKind kind, bool *found,
                       Error *error);
