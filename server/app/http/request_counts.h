/* Counts of requests by route, status and duration. Private to this layer. Any thread may call. */
#pragma once

#include "app/http/http.h"

typedef struct RequestCounts RequestCounts;

/* The routes are borrowed. Release it with free. */
RequestCounts *request_counts_create(const HttpRoute *routes, size_t count, Error *error);

/* `route` is NULL for a file or an unknown path, and `status` is 0 if no reply was begun. */
void request_counts_add(RequestCounts *counts, const HttpRoute *route, unsigned status,
                        double milliseconds);

void request_counts_write(const RequestCounts *counts, Text *out);
