/* A copy of the whole database as it was at one moment. Neither reading nor writing waits for it.
 */
#pragma once

#include <stdatomic.h>

#include "core/base/spool.h"
#include "history/store/store.h"

/* Fills an empty spool, which the caller frees in any case. */
bool store_back_up(Store *store, const atomic_bool *cancel, Spool *copy, Error *error);

/* Whether no server has opened the file since it was copied. Closing a file drops the process's
 * locks on it, so ask before SQLite takes any. */
bool is_unused_backup(const char *path);
