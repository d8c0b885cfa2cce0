#include "app/http/log_writer.h"

#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/base/arithmetic.h"
#include "core/base/clock.h"

enum {
    MAX_PENDING = 1 << 20, /* bytes */
    GATHER_MS = 2,         /* between writes, so that a busy server makes few */
    WRITE_TIMEOUT_MS = 500,
};

struct LogWriter {
    int descriptor;
    pthread_t thread;
    atomic_bool closed;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    Text pending;
    uint64_t dropped;
};

/* This never blocks for ever, because a pipe that is ready takes PIPE_BUF bytes at once. */
static void write_out(const LogWriter *writer, const Text *text)
{
    for (size_t done = 0; done < text->length;) {
        struct pollfd log = {.fd = writer->descriptor, .events = POLLOUT};
        bool ready = poll(&log, 1, WRITE_TIMEOUT_MS) > 0;
        ssize_t written =
            ready ? write(log.fd, text->data + done, smaller(text->length - done, PIPE_BUF)) : 0;
        if (written < 0 || (!ready && writer->closed)) {
            return;
        }
        done += (size_t)written;
    }
}

static void *work(void *argument)
{
    LogWriter *writer = argument;
    pthread_mutex_lock(&writer->lock);
    while (writer->pending.length > 0 || !writer->closed) {
        if (writer->pending.length == 0) {
            pthread_cond_wait(&writer->changed, &writer->lock);
            continue;
        }
        Text batch = writer->pending;
        if (writer->dropped > 0) {
            text_printf(&batch, "tilescope: warning: Dropped %ju lines, as the log was not read.\n",
                        writer->dropped);
        }
        writer->pending = (Text){0};
        writer->dropped = 0;
        pthread_mutex_unlock(&writer->lock);
        write_out(writer, &batch);
        text_free(&batch);
        clock_sleep_ms(GATHER_MS);
        pthread_mutex_lock(&writer->lock);
    }
    pthread_mutex_unlock(&writer->lock);
    return NULL;
}

static void free_writer(LogWriter *writer)
{
    pthread_cond_destroy(&writer->changed);
    pthread_mutex_destroy(&writer->lock);
    free(writer);
}

LogWriter *log_writer_create(int descriptor, Error *error)
{
    LogWriter *writer = calloc(1, sizeof *writer);
    if (!writer) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    writer->descriptor = descriptor;
    pthread_mutex_init(&writer->lock, NULL);
    pthread_cond_init(&writer->changed, NULL);
    if (pthread_create(&writer->thread, NULL, work, writer) != 0) {
        free_writer(writer);
        error_set(error, ERROR_INTERNAL, NULL, "Cannot start the thread that writes the log.");
        return NULL;
    }
    return writer;
}

void log_writer_add(LogWriter *writer, const Text *line)
{
    pthread_mutex_lock(&writer->lock);
    if (writer->pending.length < MAX_PENDING && text_reserve(&writer->pending, line->length)) {
        text_append(&writer->pending, line->data, line->length);
        pthread_cond_signal(&writer->changed);
    } else {
        writer->pending.failed = false;
        writer->dropped++;
    }
    pthread_mutex_unlock(&writer->lock);
}

void log_writer_destroy(LogWriter *writer)
{
    if (!writer) {
        return;
    }
    pthread_mutex_lock(&writer->lock);
    writer->closed = true;
    pthread_cond_signal(&writer->changed);
    pthread_mutex_unlock(&writer->lock);
    pthread_join(writer->thread, NULL);
    free_writer(writer);
}
