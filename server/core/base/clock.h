/* Host clocks, in milliseconds from an arbitrary start. */
#pragma once

#include <time.h>

static inline double clock_read_ms(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static inline double clock_wall_ms(void)
{
    return clock_read_ms(CLOCK_MONOTONIC);
}

/* CPU time of the calling thread, which does not count the time it spends preempted. */
static inline double clock_thread_ms(void)
{
    return clock_read_ms(CLOCK_THREAD_CPUTIME_ID);
}

/* A signal may end the sleep early. */
static inline void clock_sleep_ms(unsigned milliseconds)
{
    struct timespec pause = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    nanosleep(&pause, NULL);
}
