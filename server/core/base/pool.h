/* Threads for parallel loops.
 *
 * Any number of threads may call pool_run at once. Each caller works on its own loop and idle pool
 * threads join in, so a loop never waits for another to end. */
#pragma once

#include <stddef.h>

typedef struct Pool Pool;

/* `worker` is below pool_threads(), and no two calls of one loop use the same at once. */
typedef void PoolTask(void *context, unsigned worker, size_t item);

/* `threads` counts the caller, so 1 starts none. NULL if they cannot be started. */
Pool *pool_create(unsigned threads);

/* No loop may be running. Accepts NULL. */
void pool_destroy(Pool *pool);

/* In these two, a NULL pool stands for the calling thread alone. */
unsigned pool_threads(const Pool *pool);

/* Calls `task` exactly once for each item below `count`, and returns when all have returned. */
void pool_run(Pool *pool, size_t count, PoolTask *task, void *context);
