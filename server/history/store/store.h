/* The database. All SQL is in this layer, and any thread may call it. What a call has reported as
 * written survives a crash, and a call that fails has written nothing. */
#pragma once

#include <stdint.h>

#include "core/base/error.h"

typedef struct Store Store;

/* Creates or migrates the file, and claims it until store_close. Refused untouched are a file that
 * is not a Tilescope database, one from a newer version, and one that another server has claimed.
 */
Store *store_open(const char *path, Error *error);

/* Accepts NULL. */
void store_close(Store *store);

typedef enum {
    STORE_SOUND,    /* as far as is known */
    STORE_DAMAGED,  /* a query or a backup has met a damaged page */
    STORE_DETACHED, /* its file or its log was deleted or replaced, so writes are refused */
    STORE_CONDITION_COUNT,
} StoreCondition;

/* It never waits for another call. `problem` is filled unless the store is sound. */
StoreCondition store_condition(const Store *store, Error *problem);

/* The bytes that it takes on disk. */
uint64_t store_size(const Store *store);
