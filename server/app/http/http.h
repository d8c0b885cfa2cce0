/* The HTTP server: routes requests to handlers and serves the embedded dashboard.
 *
 * Handlers run on several threads at once. A request and all that it points to live until its
 * handler returns. While a handler runs, its thread has the audience that Accept-Language asks for.
 *
 * These limits hold for every route:
 * - The request line and headers have 64 KiB. More gets a 414 or 431, or a closed connection.
 * - A URL has 256 segments and parameters. More gets a 400.
 * - The headers, and any pause, get 30 s. After that a body must average 16 KiB/s, or it gets a
 *   408. A client that reads its reply as slowly is cut off.
 * - An oversized body is read and dropped for up to 256 MiB, so that its sender sees the refusal.
 * - At the limit on connections, a new one replaces one that has been idle, or sending a refused
 *   request, for 2 s. Beyond 64 more, new ones are closed unanswered.
 * The 400 for a long URL and the 408 for slow headers come before Accept-Language is read, so they
 * are in English.
 *
 * Work is abandoned when its client hangs up, even if the client closes only its sending side. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/spool.h"
#include "core/base/text.h"

typedef struct HttpServer HttpServer;

typedef struct {
    const char *name, *value; /* decoded, valid UTF-8; a bare name has the value "" */
} HttpParameter;

/* One part of a multipart form. A handler may change its content, or free that early. */
typedef struct {
    char *name, *filename; /* as sent, so in any encoding; the filename is "" if there is none */
    Text content;
    SpoolSpan spooled; /* in place of the content, if the route spools */
} HttpPart;

typedef struct {
    const char *argument; /* the decoded segment that matched the route's `*`, or NULL */
    const HttpParameter *query;
    size_t query_count;
    const char *body; /* never NULL, and followed by a NUL */
    size_t body_size;
    SpoolSpan spooled; /* in place of the body, if the route spools */
    HttpPart *parts;   /* of a form, in order and in place of the body; a name may repeat */
    size_t part_count; /* 0 unless it is a form */
    const atomic_bool *abandoned; /* set once nobody waits for the reply; slow handlers poll it */
    Lease *lease;                 /* covers the body; a handler adds what it allocates in bulk */
    const HttpServer *server;
} HttpRequest;

static inline bool http_still_wanted(const HttpRequest *request, Error *error)
{
    return !atomic_load(request->abandoned) ||
           FAIL(error, ERROR_BUSY, NULL, "The work was cancelled.");
}

enum {
    MAX_REPLY_HEADERS = 6,
    SURPLUS_CONNECTIONS = 64, /* past the limit, open just long enough to be told so */
};

typedef struct {
    const char *name; /* static */
    char value[192];
} HttpHeader;

/* Handed to a handler as an empty 200 of type application/json. */
typedef struct {
    unsigned status;
    const char *content_type; /* static */
    Text body;                /* the server frees it, and answers 503 if it has failed */
    char location[128];       /* sent as Location unless empty */
    void *payload; /* sent after the body, uncopied; from malloc, and the server frees it */
    size_t payload_size;
    Spool file; /* if it is open, it is sent in place of both, and the server frees it */
    HttpHeader headers[MAX_REPLY_HEADERS];
    size_t header_count;
} HttpReply;

/* Bytes of the value outside printable ASCII become `?`. */
void http_add_header(HttpReply *reply, const char *name, const char *format, ...) PRINTF_LIKE(3);

/* On false the server discards the reply and sends the error instead. */
typedef bool HttpHandler(void *context, const HttpRequest *request, HttpReply *reply, Error *error);

/* Where a handler runs. Each slow lane has its own workers and its own bounded queue, so that no
 * kind of work can hold up another. */
typedef enum {
    LANE_QUICK, /* on the connection's thread; it changes nothing, so its reply may be refused */
    LANE_WRITE,
    LANE_COMPUTE,
    LANE_PROOF,
    LANE_OPERATOR,
    LANE_COUNT,
} Lane;

typedef struct {
    const char *method; /* a GET route answers HEAD too */
    const char *path;   /* a segment that is a lone `*` matches any one segment */
    HttpHandler *handler;
    uint64_t max_body;
    Lane lane;
    bool open;         /* needs no token, and is served past the limit on connections */
    bool takes_form;   /* a multipart form too */
    bool takes_files;  /* max_upload limits its form, and max_body only its other bodies */
    bool takes_folder; /* max_upload limits any body, and its form may have many parts */
    bool spools;       /* the body or the form goes to disk, and max_upload limits either */
} HttpRoute;

/* Zeroed, it lets a server listen on loopback alone, with no login. */
typedef struct {
    const char *token;         /* NULL, or not empty */
    const char *allowed_hosts; /* NULL, or names beside its own, between commas */
    bool no_auth;              /* it may listen beyond loopback without a token */
} HttpAccess;

/* Whether a server at this address has a token, or answers only to loopback names. */
bool http_access_is_private(const HttpAccess *access, const char *address);

typedef struct {
    HttpAccess access;
    const char *address;          /* IPv4, IPv6 or a host name */
    uint16_t port;                /* 0 takes any free one */
    unsigned workers[LANE_COUNT]; /* threads for each slow lane; at least 1 */
    unsigned queue_length;        /* requests that may wait in each; the next gets a 503 */
    unsigned max_connections;     /* the next gets a 503 */
    unsigned idle_seconds;        /* for a request's headers, and of silence at any time */
    unsigned request_seconds;     /* to receive and handle a request, and again to send its reply */
    Budget *memory;               /* may be NULL */
    unsigned drain_ms;   /* how long http_stop lets requests go on before it abandons them */
    uint64_t max_upload; /* bytes of files in one form */
    FILE *log;           /* gets one line per request; may be NULL */
    const HttpRoute *routes;
    size_t route_count;
    void *context;
    void (*write_error)(const Error *error, Text *body); /* the body of every error reply */
} HttpOptions;

/* What the options point to must outlive the server. ERROR_FORBIDDEN is about their `access`. */
HttpServer *http_start(const HttpOptions *options, Error *error);
uint16_t http_port(const HttpServer *server);

/* Such as http://127.0.0.1:8080 or http://[::1]:8080. */
const char *http_url(const HttpServer *server);

/* Adds the counts of requests, connections and queued work, in Prometheus's format. */
void http_write_metrics(const HttpServer *server, Text *out);

/* Stops accepting, lets the requests in hand end, and frees the server. Accepts NULL. */
void http_stop(HttpServer *server);
