/* One core's share of a launch. */
#pragma once

#include <stdint.h>

/* Counted on the simulated chip. Block i runs on core i mod the core count. */
typedef struct {
    uint64_t blocks, instructions, bytes_read, bytes_written; /* the bytes are those of GM */
} CoreTotals;

/* The measure of a core's work. */
static inline double core_totals_bytes(const CoreTotals *core)
{
    return (double)core->bytes_read + (double)core->bytes_written;
}
