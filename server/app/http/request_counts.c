#include "app/http/request_counts.h"

#include <math.h>
#include <stdlib.h>

#include "app/http/prometheus.h"

#define REQUESTS "tilescope_http_requests_total"
#define DURATION "tilescope_http_request_duration_seconds"

enum {
    STATUS_COUNT = 600,
    LABELS_SIZE = 128
};

static const double bounds[] = {0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60, INFINITY}; /* seconds */

typedef struct {
    _Atomic uint64_t by_status[STATUS_COUNT];
    _Atomic uint64_t by_duration[COUNT_OF(bounds)]; /* each above the bound before its own */
    _Atomic uint64_t microseconds;
} Row;

struct RequestCounts {
    const HttpRoute *routes;
    size_t count;
    Row rows[]; /* one for each route, and one for all else */
};

RequestCounts *request_counts_create(const HttpRoute *routes, size_t count, Error *error)
{
    RequestCounts *counts = calloc(1, sizeof *counts + (count + 1) * sizeof(Row));
    if (!counts) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    counts->routes = routes;
    counts->count = count;
    return counts;
}

void request_counts_add(RequestCounts *counts, const HttpRoute *route, unsigned status,
                        double milliseconds)
{
    assert(status < STATUS_COUNT);
    Row *row = &counts->rows[route ? (size_t)(route - counts->routes) : counts->count];
    size_t bucket = 0;
    while (milliseconds / 1e3 > bounds[bucket]) {
        bucket++;
    }
    row->by_status[status]++;
    row->by_duration[bucket]++;
    row->microseconds += (uint64_t)(milliseconds * 1e3);
}

/* Labels come from the route table and never from a client, so their number is bounded. */
static const char *label(const RequestCounts *counts, size_t index, char labels[LABELS_SIZE])
{
    bool routed = index < counts->count;
    snprintf(labels, LABELS_SIZE, "method=\"%s\",route=\"%s\"",
             routed ? counts->routes[index].method : "any",
             routed ? counts->routes[index].path : "other");
    return labels;
}

static void write_statuses(const Row *row, const char *labels, Text *out)
{
    for (unsigned status = 0; status < STATUS_COUNT; status++) {
        uint64_t count = row->by_status[status];
        if (count > 0) {
            text_printf(out, REQUESTS "{%s,code=\"%u\"} %ju\n", labels, status, count);
        }
    }
}

static void write_durations(const Row *row, const char *labels, Text *out)
{
    uint64_t count = 0;
    for (size_t bucket = 0; bucket < COUNT_OF(bounds); bucket++) {
        char bound[16] = "+Inf";
        if (isfinite(bounds[bucket])) {
            snprintf(bound, sizeof bound, "%g", bounds[bucket]);
        }
        count += row->by_duration[bucket];
        text_printf(out, DURATION "_bucket{%s,le=\"%s\"} %ju\n", labels, bound, count);
    }
    text_printf(out, DURATION "_sum{%s} %.6f\n", labels, (double)row->microseconds / 1e6);
    text_printf(out, DURATION "_count{%s} %ju\n", labels, count);
}

void request_counts_write(const RequestCounts *counts, Text *out)
{
    char labels[LABELS_SIZE];
    metric_declare(out, REQUESTS, "counter", "Requests that have ended; code 0 got no reply.");
    for (size_t i = 0; i <= counts->count; i++) {
        write_statuses(&counts->rows[i], label(counts, i, labels), out);
    }
    metric_declare(out, DURATION, "histogram", "From the request line to the reply's last byte.");
    for (size_t i = 0; i <= counts->count; i++) {
        write_durations(&counts->rows[i], label(counts, i, labels), out);
    }
}
