#include "app/http/queue.h"

#include <assert.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>

#include "core/base/clock.h"

enum {
    WATCH_INTERVAL_MS = 20
};

struct Queue {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Job *jobs;                   /* running and waiting, the oldest first */
    unsigned reserved, capacity; /* a place is held from queue_reserve until its job has run */
    bool closed;
    unsigned started;
    pthread_t threads[]; /* the watcher, then the workers */
};

static bool is_drained(const Queue *queue)
{
    return queue->closed && queue->reserved == 0;
}

/* The link that points to `job`; for NULL, the end of the list. */
static Job **link_to(Queue *queue, const Job *job)
{
    Job **link = &queue->jobs;
    while (*link && *link != job) {
        link = &(*link)->next;
    }
    return link;
}

/* Takes a job out of the list and finishes it. The lock is held on entry and on return. */
static void release(Queue *queue, Job *job)
{
    *link_to(queue, job) = job->next;
    queue->reserved--;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    job->finish(job->context);
    pthread_mutex_lock(&queue->lock);
}

static void *work(void *argument)
{
    Queue *queue = argument;
    pthread_mutex_lock(&queue->lock);
    while (!is_drained(queue)) {
        Job *job = queue->jobs;
        while (job && job->taken) {
            job = job->next;
        }
        if (!job) {
            pthread_cond_wait(&queue->changed, &queue->lock);
            continue;
        }
        job->taken = true;
        pthread_mutex_unlock(&queue->lock);
        if (!atomic_load(&job->abandoned)) {
            job->run(job->context);
        }
        pthread_mutex_lock(&queue->lock);
        release(queue, job);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

/* Marks the jobs that are late or have lost their clients. Returns one that still waits, or NULL.
 */
static Job *find_abandoned(const Queue *queue)
{
    for (Job *job = queue->jobs; job; job = job->next) {
        struct pollfd client = {.fd = job->socket, .events = POLLRDHUP};
        if (clock_wall_ms() >= job->deadline_ms || poll(&client, 1, 0) > 0) {
            atomic_store(&job->abandoned, true);
            if (!job->taken) {
                return job;
            }
        }
    }
    return NULL;
}

static void *watch(void *argument)
{
    Queue *queue = argument;
    pthread_mutex_lock(&queue->lock);
    while (!queue->closed) {
        Job *abandoned = find_abandoned(queue);
        if (abandoned) {
            release(queue, abandoned);
        } else if (queue->jobs) {
            pthread_mutex_unlock(&queue->lock);
            clock_sleep_ms(WATCH_INTERVAL_MS);
            pthread_mutex_lock(&queue->lock);
        } else {
            pthread_cond_wait(&queue->changed, &queue->lock);
        }
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

Queue *queue_create(unsigned workers, unsigned length, Error *error)
{
    assert(workers > 0);
    Queue *queue = calloc(1, sizeof *queue + (workers + 1) * sizeof(pthread_t));
    if (!queue) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->changed, NULL);
    queue->capacity = workers + length;
    for (; queue->started <= workers; queue->started++) {
        pthread_t *thread = &queue->threads[queue->started];
        if (pthread_create(thread, NULL, queue->started == 0 ? watch : work, queue) != 0) {
            queue_destroy(queue);
            error_set(error, ERROR_INTERNAL, NULL, "Cannot start %u worker threads.", workers);
            return NULL;
        }
    }
    return queue;
}

bool queue_reserve(Queue *queue, Error *error)
{
    pthread_mutex_lock(&queue->lock);
    bool closed = queue->closed, granted = !closed && queue->reserved < queue->capacity;
    queue->reserved += granted;
    pthread_mutex_unlock(&queue->lock);
    if (closed) {
        return FAIL(error, ERROR_BUSY, NULL, "The server is stopping. Try again when it is back.");
    }
    return granted ||
           FAIL(error, ERROR_BUSY, NULL,
                "The server is busy with %u other requests of this kind. Try again shortly.",
                queue->capacity);
}

void queue_post(Queue *queue, Job *job)
{
    pthread_mutex_lock(&queue->lock);
    job->next = NULL;
    job->taken = false;
    atomic_store(&job->abandoned, queue->closed);
    *link_to(queue, NULL) = job;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}

unsigned queue_load(Queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    unsigned load = queue->reserved;
    pthread_mutex_unlock(&queue->lock);
    return load;
}

void queue_close(Queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    queue->closed = true;
    for (Job *job = queue->jobs; job; job = job->next) {
        atomic_store(&job->abandoned, true);
    }
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    while (queue->started > 0) {
        pthread_join(queue->threads[--queue->started], NULL);
    }
}

void queue_destroy(Queue *queue)
{
    if (!queue) {
        return;
    }
    queue_close(queue);
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
}
