/* One request and its reply, from the request line to the log line. Private to this layer.
 *
 * An exchange owns all of its request's memory, which is freed together. One thread has it at a
 * time: its connection's, or a worker's while the connection is suspended. */
#pragma once

#include <microhttpd.h>

#include "http/access.h"
#include "http/form.h"
#include "http/listener.h"
#include "http/queue.h"
#include "http/router.h"
#include "http/site.h"

struct HttpServer {
    HttpOptions options;
    Site site;
    Queue *queue;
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

typedef struct {
    HttpServer *server;
    struct MHD_Connection *connection;
    Stage stage;
    double started_ms;

    char method[24];
    Target target;
    Match match;          /* has a route, unless the request is for a file or has failed */
    const SiteFile *file; /* or NULL */
    bool is_form;         /* then the body goes to `form`, and else to `body` */
    Form form;
    Text body;
    Spool spool; /* holds the body or the parts instead, if the route spools */
    Span spooled;
    uint64_t received; /* bytes of body, the discarded ones included */

    Job job;
    HttpReply reply;
    bool failed; /* then `error` is sent, and what is left of the body is discarded */
    Error error;

    unsigned sent_status; /* 0 until the reply is queued */
    size_t sent_bytes;
    char raw_target[];
} Exchange;

/* libmicrohttpd's callbacks, in the order it calls them. Their context is the HttpServer. */
void *exchange_begin(void *context, const char *raw_target, struct MHD_Connection *connection);
enum MHD_Result exchange_advance(void *context, struct MHD_Connection *connection, const char *url,
                                 const char *method, const char *version, const char *upload,
                                 size_t *upload_size, void **state);
void exchange_end(void *context, struct MHD_Connection *connection, void **state,
                  enum MHD_RequestTerminationCode reason);

/* Queues the error, the file or the handler's reply. False if the connection must be dropped. */
bool exchange_respond(Exchange *exchange);

/* Frees what a reply owns, and leaves it empty. */
void reply_free(HttpReply *reply);

/* `delivered` says whether the whole reply went out. */
void exchange_log(const Exchange *exchange, bool delivered, FILE *log);

/* A request header, or "". */
static inline const char *exchange_header(const Exchange *exchange, const char *name)
{
    const char *value = MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
    return value ? value : "";
}
