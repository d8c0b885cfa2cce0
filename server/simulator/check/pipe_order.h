/* The order that signals, waits and barriers impose on the pipes of the running core.
 *
 * Each call gets the next time of one clock. For each pair of pipes, this keeps the time up to
 * which one pipe knows that the other has finished. A core gives way to another only where all of
 * its pipes are idle, so one PipeOrder serves a whole launch. Zeroed, it is ready. */
#pragma once

#include "simulator/device/event.h"

enum {
    MAX_OPEN_SIGNALS = 512
};

typedef struct {
    uint64_t finished[TS_PIPE_COUNT];
} PipeKnowledge;

typedef struct {
    uint64_t now;
    uint64_t latest[TS_PIPE_COUNT]; /* the time of each pipe's latest call */
    bool in_scalar_run;             /* scalar calls with nothing between them share a time */
    PipeKnowledge known[TS_PIPE_COUNT];

    size_t signal_count;
    struct {
        Signal signal;
        PipeKnowledge knowledge;
    } signals[MAX_OPEN_SIGNALS]; /* that no wait has matched, the oldest first */
} PipeOrder;

void pipe_order_call(PipeOrder *order, TsPipe pipe);

/* Follows any event but a call or a step. */
void pipe_order_hear(PipeOrder *order, const Event *event);

/* As a signal that is waited for at once. */
void pipe_order_join(PipeOrder *order, TsPipe from, TsPipe to);

/* Whether the next call on `later` comes after the call that `earlier` made at `time`. */
static inline bool pipe_order_follows(const PipeOrder *order, TsPipe later, TsPipe earlier,
                                      uint64_t time)
{
    return order->known[later].finished[earlier] >= time;
}
