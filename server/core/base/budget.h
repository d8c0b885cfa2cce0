/* The memory that all work in flight may hold. Each piece of work takes a lease before it allocates
 * much, so a burst is refused instead of getting the process killed.
 *
 * Any thread may use a Budget. A Lease belongs to one thread at a time. */
#pragma once

#include <stdatomic.h>

#include "core/base/arithmetic.h"
#include "core/base/error.h"

/* This much of each lease is not counted, so that small requests are served even when the budget is
 * full. */
#define UNCOUNTED_BYTES (128 * KIB)

typedef struct {
    _Atomic uint64_t limit;
    _Atomic uint64_t used;
} Budget;

/* Set `budget` and zero the rest. Without a budget, or as NULL, it grants everything. */
typedef struct {
    Budget *budget;
    uint64_t bytes;
} Lease;

/* Adds to the lease. Fails with ERROR_TOO_LARGE if even an empty budget could not grant the whole,
 * and with ERROR_BUSY if this one cannot now. */
bool lease_take(Lease *lease, uint64_t bytes, Error *error);

/* Fails as lease_take would, and takes nothing. */
bool lease_check(const Lease *lease, uint64_t bytes, Error *error);

/* Records how much is really held, even if that exceeds the budget. 0 ends the lease. */
void lease_set(Lease *lease, uint64_t bytes);
