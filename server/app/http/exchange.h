/* One request and its reply, from the request line to the log line. Private to this layer.
 *
 * An exchange owns all of its request's memory, which is freed together. One thread has it at a
 * time: its connection's, or a worker's while the connection is suspended. */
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
    Text timeout_reply;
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

/* Gives the client until `bytes` would have passed at the least rate that is put up with, counted
 * from `since_ms`. False if it has been cut off. */
bool exchange_expect(Exchange *exchange, Phase phase, double since_ms, uint64_t bytes);

/* libmicrohttpd's callbacks, in the order it calls them. Their context is the HttpServer. */
void *exchange_begin(void *context, const char *raw_url, struct MHD_Connection *connection);
enum MHD_Result exchange_advance(void *context, struct MHD_Connection *connection, const char *url,
                                 const char *method, const char *version, const char *upload,
                                 size_t *upload_size, void **state);
void exchange_end(void *context, struct MHD_Connection *connection, void **state,
                  enum MHD_RequestTerminationCode reason);

/* Counts, logs and frees it. `delivered` says whether the whole reply went out. Accepts NULL. */
void exchange_close(Exchange *exchange, bool delivered);

/* Queues the error, the file or the handler's reply. False if the connection must be dropped. */
bool exchange_respond(Exchange *exchange);

/* Writes a whole reply, for where libmicrohttpd takes none. Gives its status. */
unsigned write_raw_error(const HttpOptions *options, const Error *error, Text *out);
void write_timeout_reply(const HttpOptions *options, Text *out);

/* Frees the body and the reply, and ends their lease. */
void exchange_release(Exchange *exchange);

/* Frees what a reply owns, and leaves it empty. */
void reply_free(HttpReply *reply);

void exchange_log(const Exchange *exchange, bool delivered);

/* A request header, or "". */
static inline const char *exchange_header(const Exchange *exchange, const char *name)
{
    const char *value = MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
    return value ? value : "";
}
