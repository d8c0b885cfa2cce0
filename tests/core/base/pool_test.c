#include "support/test.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "core/base/pool.h"

enum {
    MAX_THREADS = 5,
    MAX_ITEMS = 40,
    CALLERS = 3,
};

typedef struct {
    Pool *pool;
    atomic_int visits[MAX_ITEMS], faults;
    atomic_bool busy[MAX_THREADS];
} Tally;

static void visit(void *context, unsigned worker, size_t item)
{
    Tally *tally = context;
    if (worker >= pool_threads(tally->pool) || atomic_exchange(&tally->busy[worker], true)) {
        tally->faults++;
        return;
    }
    sched_yield();
    tally->visits[item]++;
    tally->busy[worker] = false;
}

/* cmocka's asserts cannot be used off the main thread, so faults are counted. */
static void *run_loops(void *context)
{
    Tally *tally = context;
    for (size_t count = 0; count < MAX_ITEMS; count += 3) {
        pool_run(tally->pool, count, visit, tally);
        for (size_t item = 0; item < MAX_ITEMS; item++) {
            tally->faults += atomic_exchange(&tally->visits[item], 0) != (item < count);
        }
    }
    return NULL;
}

static void concurrent_loops_visit_each_item_once_and_share_no_worker(void **state)
{
    (void)state;
    for (unsigned threads = 0; threads <= MAX_THREADS; threads++) {
        Pool *pool = threads > 0 ? pool_create(threads) : NULL;
        assert_int_equal(pool_threads(pool), larger(threads, 1));
        Tally tallies[CALLERS] = {{.pool = pool}, {.pool = pool}, {.pool = pool}};
        pthread_t callers[CALLERS];
        for (int i = 0; i < CALLERS; i++) {
            assert_int_equal(pthread_create(&callers[i], NULL, run_loops, &tallies[i]), 0);
        }
        int faults = 0;
        for (int i = 0; i < CALLERS; i++) {
            pthread_join(callers[i], NULL);
            faults += tallies[i].faults;
        }
        assert_int_equal(faults, 0);
        pool_destroy(pool);
    }
}

static void meet(void *barrier, unsigned worker, size_t item)
{
    (void)worker, (void)item;
    pthread_barrier_wait(barrier);
}

/* Unless every thread takes an item, the barrier never opens and the test times out. */
static void every_thread_joins_in(void **state)
{
    (void)state;
    pthread_barrier_t barrier;
    assert_int_equal(pthread_barrier_init(&barrier, NULL, MAX_THREADS), 0);
    Pool *pool = pool_create(MAX_THREADS);
    pool_run(pool, MAX_THREADS, meet, &barrier);
    pool_destroy(pool);
    pthread_barrier_destroy(&barrier);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(concurrent_loops_visit_each_item_once_and_share_no_worker),
        cmocka_unit_test(every_thread_joins_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
