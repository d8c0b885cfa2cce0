/* A bounded queue of slow requests, the threads that work through it, and one more that notices
 * when a client hangs up or time runs out: libmicrohttpd does not watch a suspended connection.
 *
 * Entering takes two steps, so that a connection can be suspended once it is sure of a place and
 * before a worker can resume it: queue_reserve, then always queue_post. */
#pragma once

#include <stdatomic.h>

#include "core/base/error.h"

/* Belongs to the caller, who keeps it and its socket alive until `finish`. */
typedef struct Job {
    void (*run)(void *context);    /* skipped if the job is abandoned before its turn */
    void (*finish)(void *context); /* always called, once the queue has let go of the job */
    void *context;
    int socket;
    double deadline_ms;
    atomic_bool abandoned;

    struct Job *next; /* these two are the queue's */
    bool taken;
} Job;

typedef struct Queue Queue;

/* Holds as many jobs as there are workers, and `length` more. */
Queue *queue_create(unsigned workers, unsigned length, Error *error);

/* Fails with ERROR_BUSY if the queue is full or closed. */
bool queue_reserve(Queue *queue, Error *error);
void queue_post(Queue *queue, Job *job);

/* Jobs that run or wait. */
unsigned queue_load(Queue *queue);

/* Refuses new jobs, abandons the rest, and returns when all have finished. */
void queue_close(Queue *queue);

/* Closes the queue if it is open. Accepts NULL. */
void queue_destroy(Queue *queue);
