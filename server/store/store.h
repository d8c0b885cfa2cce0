/* The database. All SQL is in this layer, and any thread may call it. What a call has reported as
 * written survives a crash. */
#pragma once

#include "base/error.h"

typedef struct Store Store;

/* Creates or migrates the file. One from a newer version is refused untouched. */
Store *store_open(const char *path, Error *error);

/* Accepts NULL. */
void store_close(Store *store);
