/* One request and its reply, from the request line to the log line. Private to this layer.
 *
 * An exchange owns its request's body and reply, and a handler frees whatever else it allocates.
 * One thread has it at a time: its connection's, or a worker's while the connection is suspended.
 */
#pragma once

#include <microhttpd.h>

#include "app/http/access.h"
#include "app/http/body.h"
#include "app/http/client_table.h"
#include "app/http/listener.h"
#include "app/http/log_writer.h"
#include "app/http/queue.h"
#include "app/http/request_counts.h"
#include "app/http/router.h"
#include "app/http/site.h"

struct HttpServer {
    HttpOptions options;
    Site site;
    Queue *queues[LANE_COUNT]; /* of the slow lanes */
    ClientTable *clients;
    Text timeout_replies[LANGUAGE_COUNT][2]; /* the whole 408, by language and marks_names */
    RequestCounts *counts;
    LogWriter *log; /* or NULL */
    Budget disk;    /* for spools */
    struct MHD_Daemon *daemon;
    Listener listener;
    atomic_uint exchanges; /* begun and not yet ended */
};

typedef enum {
    STAGE_HEADERS,
    STAGE_BODY,
    STAGE_QUEUED,
    STAGE_HANDLED,
} Stage;

typedef struct Exchange Exchange;

/* What is kept for each connection. */
typedef struct {
    Client *client;
    char address[64];
    Exchange *exchange; /* or NULL; libmicrohttpd does not report the end of every one */
} Peer;

struct Exchange {
    HttpServer *server;
    struct MHD_Connection *connection;
    Peer *peer;
    Stage stage;
    double started_ms;
    Lease lease;

    Audience audience; /* plain English until the headers have arrived */
    char method[24];
    Url url;
    bool shows_query;     /* in the log */
    Match match;          /* has a route, unless the request is for a file or has failed */
    const SiteFile *file; /* or NULL */
    Body body;

    Job job;
    HttpReply reply;
    bool failed; /* then `error` is sent, and what is left of the body is discarded */
    Error error;

    unsigned sent_status; /* 0 until the reply is queued */
    size_t sent_bytes;
    char raw_url[];
};

/* When a request that began at `since_ms` must have been handled, or a reply sent. */
static inline double request_deadline_ms(const HttpServer *server, double since_ms)
{
    return since_ms + 1e3 * server->options.request_seconds;
}

/* Closes the peer's previous exchange, if it is still open. Returns NULL if memory is short. */
Exchange *exchange_open(HttpServer *server, struct MHD_Connection *connection, Peer *peer,
                        const char *raw_url);

/* Sets the client's deadline: the time that `bytes` take at the lowest accepted rate, counted from
 * `since_ms`. Returns false if the client has been cut off. */
bool exchange_expect(Exchange *exchange, Phase phase, double since_ms, uint64_t bytes);

/* Counts, logs and frees it. `delivered` says whether the whole reply went out. Accepts NULL. */
void exchange_close(Exchange *exchange, bool delivered);

/* Frees the body and the reply, and ends their lease. */
void exchange_release(Exchange *exchange);

/* A request header, or "". */
static inline const char *exchange_header(const Exchange *exchange, const char *name)
{
    const char *value = MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
    return value ? value : "";
}
