#include "core/base/pool.h"

#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

#include "core/base/message.h"

/* Lives on the stack of its pool_run. */
typedef struct Loop {
    struct Loop *next;
    PoolTask *task;
    void *context;
    size_t count;
    Audience audience; /* of the caller */
    atomic_size_t next_item;
    unsigned joined, working; /* pool threads; guarded by the pool's lock */
} Loop;

struct Pool {
    pthread_mutex_t lock;
    pthread_cond_t posted, left;
    Loop *loops;
    bool stopping;
    unsigned started;
    pthread_t threads[];
};

static void work_on(Loop *loop, unsigned worker)
{
    for (size_t item; (item = atomic_fetch_add(&loop->next_item, 1)) < loop->count;) {
        loop->task(loop->context, worker, item);
    }
}

static void *serve(void *argument)
{
    Pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        Loop *loop = pool->loops;
        while (loop && atomic_load(&loop->next_item) >= loop->count) {
            loop = loop->next;
        }
        if (!loop) {
            pthread_cond_wait(&pool->posted, &pool->lock);
            continue;
        }
        /* A thread leaves a loop only when it is used up, so it joins each at most once. */
        unsigned worker = ++loop->joined;
        loop->working++;
        pthread_mutex_unlock(&pool->lock);
        audience_set(loop->audience);
        work_on(loop, worker);
        pthread_mutex_lock(&pool->lock);
        loop->working--;
        pthread_cond_broadcast(&pool->left);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

Pool *pool_create(unsigned threads)
{
    assert(threads > 0);
    Pool *pool = calloc(1, sizeof *pool + threads * sizeof(pthread_t));
    if (!pool) {
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->posted, NULL);
    pthread_cond_init(&pool->left, NULL);
    for (; pool->started < threads - 1; pool->started++) {
        if (pthread_create(&pool->threads[pool->started], NULL, serve, pool) != 0) {
            pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void pool_destroy(Pool *pool)
{
    if (!pool) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    assert(!pool->loops);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->posted);
    pthread_mutex_unlock(&pool->lock);
    for (unsigned i = 0; i < pool->started; i++) {
        pthread_join(pool->threads[i], NULL);
    }
    pthread_cond_destroy(&pool->left);
    pthread_cond_destroy(&pool->posted);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

unsigned pool_threads(const Pool *pool)
{
    return pool ? pool->started + 1 : 1;
}

void pool_run(Pool *pool, size_t count, PoolTask *task, void *context)
{
    Loop loop = {.task = task, .context = context, .count = count, .audience = audience_get()};
    if (pool_threads(pool) == 1 || count < 2) {
        work_on(&loop, 0);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    loop.next = pool->loops;
    pool->loops = &loop;
    pthread_cond_broadcast(&pool->posted);
    pthread_mutex_unlock(&pool->lock);

    work_on(&loop, 0);

    pthread_mutex_lock(&pool->lock);
    while (loop.working > 0) {
        pthread_cond_wait(&pool->left, &pool->lock);
    }
    Loop **link = &pool->loops;
    while (*link != &loop) {
        link = &(*link)->next;
    }
    *link = loop.next;
    pthread_mutex_unlock(&pool->lock);
}
