/* Benchmark runs: a queue, and the one thread that works through it. */
#pragma once

#include "base/pool.h"
#include "store/store.h"

typedef struct Runner Runner;

/* Marks runs that an earlier process left unfinished as interrupted. The store and the pool must
 * outlive the runner. */
Runner *runner_start(Store *store, Pool *pool, Error *error);

/* Interrupts what is running or queued, and frees the runner. Accepts NULL. */
void runner_stop(Runner *runner);
