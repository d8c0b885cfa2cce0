#include "simulator/check/pipe_order.h"

#include <string.h>

#include "core/base/arithmetic.h"

static void learn(PipeKnowledge *knowledge, const PipeKnowledge *more)
{
    for (int pipe = 0; pipe < TS_PIPE_COUNT; pipe++) {
        knowledge->finished[pipe] = larger(knowledge->finished[pipe], more->finished[pipe]);
    }
}

/* The scalar pipe issues every instruction, so each comes after what that pipe has waited for. */
static void issue(PipeOrder *order, TsPipe pipe)
{
    learn(&order->known[pipe], &order->known[TS_PIPE_SCALAR]);
}

void pipe_order_call(PipeOrder *order, TsPipe pipe)
{
    if (pipe != TS_PIPE_SCALAR || !order->in_scalar_run) {
        order->latest[pipe] = ++order->now;
        order->in_scalar_run = pipe == TS_PIPE_SCALAR;
        issue(order, pipe);
    }
}

/* What is known once a pipe has finished all that it was given. */
static PipeKnowledge when_idle(PipeOrder *order, TsPipe pipe)
{
    issue(order, pipe);
    PipeKnowledge knowledge = order->known[pipe];
    knowledge.finished[pipe] = order->now;
    return knowledge;
}

void pipe_order_join(PipeOrder *order, TsPipe from, TsPipe to)
{
    PipeKnowledge knowledge = when_idle(order, from);
    learn(&order->known[to], &knowledge);
}

static void join_all(PipeOrder *order)
{
    for (int later = 0; later < TS_PIPE_COUNT; later++) {
        for (int earlier = 0; earlier < TS_PIPE_COUNT; earlier++) {
            order->known[later].finished[earlier] = order->now;
        }
    }
}

static void drop_signal(PipeOrder *order, size_t index)
{
    order->signal_count--;
    memmove(&order->signals[index], &order->signals[index + 1],
            (order->signal_count - index) * sizeof order->signals[0]);
}

static void add_signal(PipeOrder *order, Signal signal)
{
    if (order->signal_count == MAX_OPEN_SIGNALS) {
        drop_signal(order, 0);
    }
    order->signals[order->signal_count].signal = signal;
    order->signals[order->signal_count++].knowledge = when_idle(order, signal.from);
}

static void match_signal(PipeOrder *order, Signal wait)
{
    for (size_t i = 0; i < order->signal_count; i++) {
        Signal signal = order->signals[i].signal;
        if (signal.channel == wait.channel && signal.from == wait.from && signal.to == wait.to) {
            learn(&order->known[wait.to], &order->signals[i].knowledge);
            drop_signal(order, i);
            return;
        }
    }
}

void pipe_order_hear(PipeOrder *order, const Event *event)
{
    order->in_scalar_run = false;
    if (event->kind == EVENT_SIGNAL) {
        add_signal(order, event->signal);
    } else if (event->kind == EVENT_WAIT) {
        match_signal(order, event->signal);
    } else if (event->kind == EVENT_BARRIER && event->pipe != TS_PIPE_COUNT) {
        pipe_order_join(order, event->pipe, event->pipe);
    } else if (event->kind == EVENT_BARRIER) {
        join_all(order);
    } else if (event->kind == EVENT_BLOCK_BEGIN || event->kind == EVENT_SYNC_LEAVE) {
        join_all(order);
        order->signal_count = 0;
    }
}
