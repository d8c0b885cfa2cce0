/* Receiving a request and getting it handled.
 *
 * libmicrohttpd calls exchange_advance for the headers, for each piece of the body, at the body's
 * end, and again after a resume. A reply to the first call closes the connection, and none can be
 * given in mid-upload, so even a refusal normally waits for the end of the body. */
#include "app/http/exchange.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/base/arithmetic.h"
#include "core/base/clock.h"

/* How much unwanted body is read so that its sender gets to see the refusal. */
#define MAX_DISCARDED (256 * MIB)

/* A quick reply of up to this size is sent however short memory is. */
#define NEVER_REFUSED MIB

/* Bytes a second, on average. A client that moves fewer is cut off. */
#define LEAST_RATE (16 * KIB)

bool exchange_expect(Exchange *exchange, Phase phase, double since_ms, uint64_t bytes)
{
    const HttpServer *server = exchange->server;
    double idle_ms = 1e3 * server->options.idle_seconds;
    double deadline_ms = fmin(request_deadline_ms(server, since_ms),
                              since_ms + idle_ms + 1e3 * (double)bytes / LEAST_RATE);
    if (phase == PHASE_BODY || phase == PHASE_UNWANTED_BODY) {
        deadline_ms = fmin(deadline_ms, clock_wall_ms() + idle_ms);
    }
    return client_table_expect(server->clients, exchange->peer->client, phase, deadline_ms);
}

/* Given too many parameters, libmicrohttpd would go silent before it could be asked to refuse. */
static void dismiss_if_crowded(Exchange *exchange)
{
    if (!url_check(exchange->raw_url, &exchange->error)) {
        const HttpServer *server = exchange->server;
        Text reply = {0};
        exchange->sent_status = write_raw_error(&server->options, &exchange->error, &reply);
        client_table_dismiss(server->clients, exchange->peer->client, text_string(&reply));
        text_free(&reply);
    }
}

void *exchange_begin(void *context, const char *raw_url, struct MHD_Connection *connection)
{
    HttpServer *server = context;
    Peer *peer =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    raw_url = raw_url ? raw_url : "";
    size_t size = strlen(raw_url) + 1;
    Exchange *exchange = peer && peer->client ? calloc(1, sizeof *exchange + size) : NULL;
    if (!exchange) {
        return NULL;
    }
    exchange_close(peer->exchange, false);
    peer->exchange = exchange;
    exchange->server = server;
    exchange->connection = connection;
    exchange->peer = peer;
    exchange->started_ms = clock_wall_ms();
    exchange->lease.budget = server->options.memory;
    exchange->shows_query = !server->options.access.token;
    memcpy(exchange->raw_url, raw_url, size);
    atomic_fetch_add(&server->exchanges, 1);
    exchange_expect(exchange, PHASE_HEAD, exchange->started_ms, 0);
    dismiss_if_crowded(exchange);
    return exchange;
}

static bool find_resource(Exchange *exchange, Error *error)
{
    const HttpServer *server = exchange->server;
    Match *match = &exchange->match;
    if (!url_parse(exchange->raw_url, &exchange->url, error)) {
        return false;
    }
    exchange->file = site_find(&server->site, &exchange->url);
    if (!exchange->file) {
        return router_find(server->options.routes, server->options.route_count, exchange->method,
                           &exchange->url, match, error);
    }
    list_add(match->allow, sizeof match->allow, "GET, HEAD");
    return method_reads(exchange->method) || refuse_method(exchange->method, match->allow, error);
}

/* Without the token a client learns of the open routes and the page, and not what else exists. */
static bool admit_client(Exchange *exchange, Error *error)
{
    const HttpServer *server = exchange->server;
    const HttpAccess *access = &server->options.access;
    const Provenance from = {
        .host = exchange_header(exchange, "Host"),
        .origin = exchange_header(exchange, "Origin"),
        .fetch_site = exchange_header(exchange, "Sec-Fetch-Site"),
        .fetch_dest = exchange_header(exchange, "Sec-Fetch-Dest"),
    };
    bool found = find_resource(exchange, error);
    bool open = exchange->file || (found && exchange->match.route->open);
    if (!open && client_is_surplus(exchange->peer->client)) {
        return FAIL(error, ERROR_BUSY, NULL,
                    "The server has its limit of %u open connections. Try again shortly.",
                    server->options.max_connections);
    }
    bool admitted =
        access_check_site(access, server->listener.is_loopback, &from, error) &&
        (open || access_check_token(access, exchange_header(exchange, "Authorization"), error)) &&
        found;
    exchange->shows_query |= admitted && !open;
    return admitted;
}

void exchange_release(Exchange *exchange)
{
    body_free(&exchange->body);
    reply_free(&exchange->reply);
    lease_set(&exchange->lease, 0);
}

static bool expect_body(Exchange *exchange)
{
    return exchange_expect(exchange, exchange->failed ? PHASE_UNWANTED_BODY : PHASE_BODY,
                           exchange->started_ms, exchange->body.received);
}

static bool receive_headers(Exchange *exchange, const char *method)
{
    exchange->stage = STAGE_BODY;
    snprintf(exchange->method, sizeof exchange->method, "%s", method);
    uint64_t declared = strtoull(exchange_header(exchange, "Content-Length"), NULL, 10);
    exchange->failed = !admit_client(exchange, &exchange->error);
    exchange->body = (Body){.route = exchange->match.route,
                            .max_upload = exchange->server->options.max_upload,
                            .lease = &exchange->lease,
                            .spool.lease.budget = &exchange->server->disk};
    exchange->failed = exchange->failed || !body_begin(&exchange->body, exchange->connection,
                                                       declared, &exchange->error);
    bool asks_first = strcasecmp(exchange_header(exchange, "Expect"), "100-continue") == 0;
    return exchange->failed && (asks_first || declared > MAX_DISCARDED) ? exchange_respond(exchange)
                                                                        : expect_body(exchange);
}

static bool receive_body(Exchange *exchange, const char *piece, size_t size)
{
    Body *body = &exchange->body;
    body->received += size;
    if (exchange->failed || !body_keep(body, piece, size, &exchange->error)) {
        exchange->failed = true;
        exchange_release(exchange);
    }
    return excess(body->received, body_limit(body)) <= MAX_DISCARDED && expect_body(exchange);
}

/* From here on the lease covers the reply alone, which a slow reader may hold for a while. */
static bool keep_reply(Exchange *exchange, Error *error)
{
    const HttpReply *reply = &exchange->reply;
    uint64_t size = reply->body.length + reply->payload_size;
    if (reply->body.failed) {
        return FAIL_NO_MEMORY(error);
    }
    if (exchange->match.route->lane == LANE_QUICK && size > NEVER_REFUSED) {
        lease_set(&exchange->lease, 0);
        return lease_take(&exchange->lease, size, error);
    }
    lease_set(&exchange->lease, size);
    return true;
}

static void handle(void *context)
{
    Exchange *exchange = context;
    const Body *body = &exchange->body;
    const HttpRequest request = {
        .argument = exchange->match.argument,
        .query = exchange->url.query,
        .query_count = exchange->url.query_count,
        .body = text_string(&body->text),
        .body_size = body->text.length,
        .spooled = body->spooled,
        .parts = body->form.parts,
        .part_count = body->form.count,
        .abandoned = &exchange->job.abandoned,
        .lease = &exchange->lease,
        .server = exchange->server,
    };
    exchange->reply = (HttpReply){.status = MHD_HTTP_OK,
                                  .content_type = "application/json",
                                  .file.lease.budget = &exchange->server->disk};
    bool handled = exchange->match.route->handler(exchange->server->options.context, &request,
                                                  &exchange->reply, &exchange->error);
    body_free(&exchange->body);
    exchange->failed = !handled || !keep_reply(exchange, &exchange->error);
    exchange->stage = STAGE_HANDLED;
}

static void resume(void *context)
{
    Exchange *exchange = context;
    if (exchange->stage != STAGE_HANDLED) {
        exchange->failed = true;
        error_set(&exchange->error, ERROR_BUSY, NULL,
                  "The request was dropped before its turn, because the server is stopping or the "
                  "connection was closed. Send it again.");
    }
    if (exchange->failed && exchange->error.kind == ERROR_BUSY &&
        clock_wall_ms() >= exchange->job.deadline_ms) {
        error_set(&exchange->error, ERROR_BUSY, NULL,
                  "The request was not done within %u seconds, so it was stopped. Ask for less, "
                  "try when the server is less busy, or raise --request-seconds.",
                  exchange->server->options.request_seconds);
    }
    MHD_resume_connection(exchange->connection);
}

static bool enqueue(Exchange *exchange, Queue *queue)
{
    if (!queue_reserve(queue, &exchange->error)) {
        exchange->failed = true;
        return exchange_respond(exchange);
    }
    exchange->stage = STAGE_QUEUED;
    exchange->job.run = handle;
    exchange->job.finish = resume;
    exchange->job.context = exchange;
    exchange->job.socket =
        MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_CONNECTION_FD)
            ->connect_fd;
    exchange->job.deadline_ms = request_deadline_ms(exchange->server, exchange->started_ms);
    MHD_suspend_connection(exchange->connection);
    queue_post(queue, &exchange->job);
    return true;
}

static bool dispatch(Exchange *exchange)
{
    const HttpRoute *route = exchange->match.route;
    if (exchange->stage != STAGE_BODY || exchange->failed || !route) {
        return exchange_respond(exchange);
    }
    if (!exchange_expect(exchange, PHASE_WORK, 0, 0)) {
        return false; /* it was told 408, so nothing may come of its request */
    }
    exchange->failed = !body_finish(&exchange->body, &exchange->error);
    if (!exchange->failed && route->lane != LANE_QUICK) {
        return enqueue(exchange, exchange->server->queues[route->lane]);
    }
    if (!exchange->failed) {
        handle(exchange);
    }
    return exchange_respond(exchange);
}

enum MHD_Result exchange_advance(void *context, struct MHD_Connection *connection, const char *url,
                                 const char *method, const char *version, const char *upload,
                                 size_t *upload_size, void **state)
{
    (void)context, (void)connection, (void)url, (void)version;
    Exchange *exchange = *state;
    if (!exchange) {
        return MHD_NO;
    }
    bool alive = false;
    if (exchange->stage == STAGE_HEADERS) {
        alive = receive_headers(exchange, method);
    } else if (*upload_size > 0) {
        alive = receive_body(exchange, upload, *upload_size);
        *upload_size = 0;
    } else {
        alive = dispatch(exchange);
    }
    return alive ? MHD_YES : MHD_NO;
}

void exchange_close(Exchange *exchange, bool delivered)
{
    if (!exchange) {
        return;
    }
    HttpServer *server = exchange->server;
    double now_ms = clock_wall_ms();
    if (!exchange_expect(exchange, PHASE_IDLE, now_ms, 0) && exchange->sent_status == 0) {
        exchange->sent_status = MHD_HTTP_REQUEST_TIMEOUT; /* by the table */
    }
    request_counts_add(server->counts, exchange->match.route, exchange->sent_status,
                       now_ms - exchange->started_ms);
    if (server->log) {
        exchange_log(exchange, delivered);
    }
    url_free(&exchange->url);
    exchange_release(exchange);
    exchange->peer->exchange = NULL;
    free(exchange);
    atomic_fetch_sub(&server->exchanges, 1);
}

void exchange_end(void *context, struct MHD_Connection *connection, void **state,
                  enum MHD_RequestTerminationCode reason)
{
    (void)context, (void)connection;
    exchange_close(*state, reason == MHD_REQUEST_TERMINATED_COMPLETED_OK);
    *state = NULL;
}
