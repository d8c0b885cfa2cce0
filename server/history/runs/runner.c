#include "history/runs/runner.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/clock.h"
#include "core/base/cpu.h"
#include "core/base/version.h"
#include "history/store/runs.h"
#include "planner/emulate/emulate.h"

enum {
    PROGRESS_INTERVAL_MS = 250,
    RETRY_INTERVAL_MS = 100,
};

typedef struct Job {
    struct Job *next;
    uint64_t id;
    Store *store;
    atomic_bool abandoned; /* whoever sets this records how the run ended */
    double saved_ms;       /* when its progress was last stored */
    Language language;     /* of the request that started it */
    Benchmark benchmark;
} Job;

struct Runner {
    Store *store;
    Pool *pool;
    Budget *memory;
    atomic_uint pending;
    char cpu[128];
    pthread_t thread;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    Job *queue, *running;
    bool stopping;
    bool
        old_runs_closed; /* the runs that an earlier process left have been marked as interrupted */
};

static bool save_progress(void *context, double progress, const Point *point, Error *error)
{
    Job *job = context;
    if (!point && clock_wall_ms() - job->saved_ms < PROGRESS_INTERVAL_MS) {
        return true;
    }
    job->saved_ms = clock_wall_ms();
    return store_advance_run(job->store, job->id, progress, point, error);
}

/* Fails only if the job is abandoned: what could never fit was refused when it was submitted. */
static bool await_memory(Job *job, const Pool *pool, Lease *lease, Error *error)
{
    while (!lease_take(lease, benchmark_footprint(&job->benchmark, pool), error)) {
        if (atomic_load(&job->abandoned)) {
            return false;
        }
        clock_sleep_ms(RETRY_INTERVAL_MS);
    }
    return true;
}

static void execute(Job *job, Pool *pool, Budget *memory)
{
    Observer observer = {.report = save_progress, .context = job, .cancel = &job->abandoned};
    Lease lease = {.budget = memory};
    Error failure, unsaved;
    /* Any client may read a stored message, so its names are never marked. */
    audience_set((Audience){.language = job->language});
    job->saved_ms = clock_wall_ms();
    bool done = await_memory(job, pool, &lease, &failure) &&
                store_advance_run(job->store, job->id, 0, NULL, &failure) &&
                benchmark_run(&job->benchmark, pool, &observer, &failure);
    lease_set(&lease, 0);

    /* This is retried on a full disk, or else the run would be shown as running for ever. */
    while (!atomic_load(&job->abandoned) &&
           !store_end_run(job->store, job->id, done ? RUN_DONE : RUN_FAILED,
                          done ? NULL : failure.message, NULL, &unsaved)) {
        clock_sleep_ms(RETRY_INTERVAL_MS);
    }
}

/* Marks the runs of an earlier process as interrupted. A full disk can delay that, but it must be
 * done before a new run is stored. */
static bool close_old_runs(Runner *runner, Error *error)
{
    runner->old_runs_closed = runner->old_runs_closed || store_interrupt_runs(runner->store, error);
    return runner->old_runs_closed;
}

static void *work(void *argument)
{
    Runner *runner = argument;
    pthread_mutex_lock(&runner->lock);
    while (!runner->stopping && !close_old_runs(runner, &(Error){0})) {
        pthread_mutex_unlock(&runner->lock);
        clock_sleep_ms(RETRY_INTERVAL_MS);
        pthread_mutex_lock(&runner->lock);
    }
    while (!runner->stopping) {
        Job *job = runner->queue;
        if (!job) {
            pthread_cond_wait(&runner->changed, &runner->lock);
            continue;
        }
        runner->queue = job->next;
        runner->running = job;
        pthread_mutex_unlock(&runner->lock);
        execute(job, runner->pool, runner->memory);
        pthread_mutex_lock(&runner->lock);
        runner->running = NULL;
        runner->pending--;
        free(job);
    }
    pthread_mutex_unlock(&runner->lock);
    return NULL;
}

static void destroy(Runner *runner)
{
    for (Job *job; (job = runner->queue);) {
        runner->queue = job->next;
        free(job);
    }
    pthread_cond_destroy(&runner->changed);
    pthread_mutex_destroy(&runner->lock);
    free(runner);
}

Runner *runner_start(Store *store, Pool *pool, Budget *memory, Error *error)
{
    bool old_runs_closed = store_interrupt_runs(store, error);
    if (!old_runs_closed && error->kind != ERROR_FULL) {
        return NULL;
    }
    Runner *runner = malloc(sizeof *runner);
    if (!runner) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    *runner = (Runner){
        .store = store, .pool = pool, .memory = memory, .old_runs_closed = old_runs_closed};
    cpu_model(runner->cpu, sizeof runner->cpu);
    pthread_mutex_init(&runner->lock, NULL);
    pthread_cond_init(&runner->changed, NULL);
    int status = pthread_create(&runner->thread, NULL, work, runner);
    if (status != 0) {
        error_set(error, ERROR_INTERNAL, NULL, "Cannot start the thread for runs: %s.",
                  strerror(status));
        destroy(runner);
        return NULL;
    }
    return runner;
}

void runner_stop(Runner *runner)
{
    if (!runner) {
        return;
    }
    pthread_mutex_lock(&runner->lock);
    runner->stopping = true;
    if (runner->running) {
        atomic_store(&runner->running->abandoned, true);
    }
    pthread_cond_signal(&runner->changed);
    pthread_mutex_unlock(&runner->lock);
    pthread_join(runner->thread, NULL);

    /* Should this fail, the next start does it. */
    Error ignored;
    store_interrupt_runs(runner->store, &ignored);
    destroy(runner);
}

static bool record(const Runner *runner, Job *job, const RunNotes *notes, Error *error)
{
    const Benchmark *benchmark = &job->benchmark;
    const Kernel *kernel = &benchmark->kernel;
    char shape[SHAPE_TEXT_SIZE], shape2[SHAPE_TEXT_SIZE];
    DescribedKernel described;
    bool ok = kernel_describe(kernel, &described) || FAIL_NO_MEMORY(error);
    SweepRequest sweep = {benchmark->plan, benchmark->block_dims.values,
                          benchmark->block_dims.count, notes->label};
    Run run = {
        .kind = RUN_HOST,
        .status = RUN_QUEUED,
        .label = notes->label,
        .chip = kernel->chip.name,
        .op = operator_name(kernel->op),
        .dtype = dtype_name(kernel->dtype),
        .method = kernel->method,
        .scheme = scheme_name(benchmark->plan.scheme),
        .shape = shape_format(&kernel->broadcast.inputs[0], shape),
        .shape2 = shape_format(&kernel->broadcast.inputs[1], shape2),
        .cores = kernel_cores(kernel),
        .repeats = benchmark->repeats,
        .seed = benchmark->seed,
        .version = tilescope_version,
        .host_cpu = runner->cpu,
        .host_isa = emulate_isa(),
        .host_threads = pool_threads(runner->pool),
        .kernel = &described.description,
        .sweep = &sweep,
        .chip_figures = notes->chip_figures,
    };
    ok = ok && store_add_run(runner->store, &run, &job->id, error);
    described_kernel_free(&described);
    return ok;
}

/* Called with the lock held, so that runs start in the order of their ids. */
static bool enqueue(Runner *runner, Job *job, const RunNotes *notes, Error *error)
{
    Job **end = &runner->queue;
    int waiting = 0;
    for (; *end; end = &(*end)->next) {
        waiting++;
    }
    if (waiting >= MAX_QUEUED_RUNS) {
        return FAIL(error, ERROR_BUSY, NULL,
                    "%d runs are waiting already. Try again when one has ended, or cancel one.",
                    waiting);
    }
    if (!close_old_runs(runner, error) || !record(runner, job, notes, error)) {
        return false;
    }
    *end = job;
    runner->pending++;
    pthread_cond_signal(&runner->changed);
    return true;
}

bool runner_submit(Runner *runner, const Benchmark *benchmark, const RunNotes *notes, uint64_t *id,
                   Error *error)
{
    Budget empty = {.limit = runner->memory ? runner->memory->limit : UINT64_MAX};
    if (!benchmark_check(benchmark, error) ||
        !lease_check(&(Lease){.budget = &empty}, benchmark_footprint(benchmark, runner->pool),
                     error)) {
        return false;
    }
    Job *job = calloc(1, sizeof *job);
    if (!job) {
        return FAIL_NO_MEMORY(error);
    }
    job->store = runner->store;
    job->benchmark = *benchmark;
    job->language = audience_get().language;
    atomic_init(&job->abandoned, false);

    pthread_mutex_lock(&runner->lock);
    bool queued = enqueue(runner, job, notes, error);
    *id = job->id;
    pthread_mutex_unlock(&runner->lock);
    if (!queued) {
        free(job);
    }
    return queued;
}

unsigned runner_pending(const Runner *runner)
{
    return runner->pending;
}

bool runner_cancel(Runner *runner, uint64_t id, bool *cancelled, Error *error)
{
    if (!store_end_run(runner->store, id, RUN_CANCELLED, NULL, cancelled, error)) {
        return false;
    }
    pthread_mutex_lock(&runner->lock);
    if (runner->running && runner->running->id == id) {
        atomic_store(&runner->running->abandoned, true);
    }
    for (Job **link = &runner->queue; *link; link = &(*link)->next) {
        Job *job = *link;
        if (job->id == id) {
            *link = job->next;
            runner->pending--;
            free(job);
            break;
        }
    }
    pthread_mutex_unlock(&runner->lock);
    return true;
}
