/* Benchmark runs: a queue, and the one thread that works through it, so that runs never disturb
 * each other's times. Any thread may submit and cancel. A run's state is read from the store. */
#pragma once

#include "core/base/budget.h"
#include "core/base/pool.h"
#include "history/runs/benchmark.h"
#include "history/store/store.h"

enum {
    MAX_QUEUED_RUNS = 64
};

typedef struct Runner Runner;

/* Marks runs that an earlier process left unfinished as interrupted. What it is given must outlive
 * it. A run stays queued until `memory`, which may be NULL, has room for it. */
Runner *runner_start(Store *store, Pool *pool, Budget *memory, Error *error);

/* Interrupts what is running or queued, and frees the runner. Accepts NULL. */
void runner_stop(Runner *runner);

/* What is stored with a run, beyond what its Benchmark says. */
typedef struct {
    const char *label;
    const char *chip_figures; /* JSON */
} RunNotes;

/* Stores the run and queues a copy of the benchmark. ERROR_BUSY if the queue is full. The
 * run's errors are written in the language of the calling thread. */
bool runner_submit(Runner *runner, const Benchmark *benchmark, const RunNotes *notes, uint64_t *id,
                   Error *error);

/* Runs that are queued or running. */
unsigned runner_pending(const Runner *runner);

/* Cancels the run if it is queued or running, which `cancelled` tells. It keeps its points. */
bool runner_cancel(Runner *runner, uint64_t id, bool *cancelled, Error *error);
