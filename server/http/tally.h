/* Counts of requests by route, status and duration. Private to this layer. Any thread may call. */
#pragma once

#include "http/http.h"

typedef struct Tally Tally;

/* The routes are borrowed. Release it with free. */
Tally *tally_create(const HttpRoute *routes, size_t count, Error *error);

/* `route` is NULL for a file or an unknown path, and `status` is 0 if no reply was begun. */
void tally_add(Tally *tally, const HttpRoute *route, unsigned status, double milliseconds);

void tally_write(const Tally *tally, Text *out);
