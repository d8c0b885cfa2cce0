/* Receiving a request and getting it handled.
 *
 * libmicrohttpd calls receive_next for the headers, for each piece of the body, at the body's
 * end, and again after a resume. A reply to the first call closes the connection, and none can be
 * given in mid-upload, so even a refusal normally waits for the end of the body. */
#include "app/http/receive.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "app/http/accept_language.h"
#include "app/http/respond.h"
#include "core/base/arithmetic.h"
#include "core/base/clock.h"

/* How much unwanted body is read so that its sender gets to see the refusal. */
#define MAX_DISCARDED (256 * MIB)

/* A quick reply of up to this size is sent however short memory is. */
#define NEVER_REFUSED MIB

/* libmicrohttpd drops a request with too many parameters without a reply, so it is refused here.
 * The headers have not been read yet, so this error is always in English. */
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

void *receive_request_line(void *context, const char *raw_url, struct MHD_Connection *connection)
{
    HttpServer *server = context;
    Peer *peer =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    Exchange *exchange = exchange_open(server, connection, peer, raw_url ? raw_url : "");
    if (exchange) {
        dismiss_if_crowded(exchange);
    }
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

/* A client without the token can reach the open routes and the page. It is not told which other
 * paths exist. */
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

static void handle(Exchange *exchange)
{
    const Body *body = &exchange->body;
    const HttpRequest request = {
        .argument = exchange->match.argument,
        .query = exchange->url.query,
        .query_count = exchange->url.query_count,
        .body = text_string(&body->text),
        .body_size = body->text.length,
        .spooled = body->spooled,
        .parts = body->multipart.parts,
        .part_count = body->multipart.count,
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

static void handle_on_worker(void *context)
{
    Exchange *exchange = context;
    Audience before = audience_set(exchange->audience);
    handle(exchange);
    audience_set(before);
}

static void resume(void *context)
{
    Exchange *exchange = context;
    Audience before = audience_set(exchange->audience);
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
                  "try when the server is less busy, or raise {--request-seconds}.",
                  exchange->server->options.request_seconds);
    }
    audience_set(before);
    MHD_resume_connection(exchange->connection);
}

static bool enqueue(Exchange *exchange, Queue *queue)
{
    if (!queue_reserve(queue, &exchange->error)) {
        exchange->failed = true;
        return exchange_respond(exchange);
    }
    exchange->stage = STAGE_QUEUED;
    exchange->job.run = handle_on_worker;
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
        return false; /* The client has been sent a 408, so its request must have no effect. */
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

enum MHD_Result receive_next(void *context, struct MHD_Connection *connection, const char *url,
                             const char *method, const char *version, const char *upload,
                             size_t *upload_size, void **state)
{
    (void)context, (void)connection, (void)url, (void)version;
    Exchange *exchange = *state;
    if (!exchange) {
        return MHD_NO;
    }
    if (exchange->stage == STAGE_HEADERS) {
        exchange->audience = accept_language_choose(exchange_header(exchange, "Accept-Language"));
    }
    Audience before = audience_set(exchange->audience);
    bool alive = false;
    if (exchange->stage == STAGE_HEADERS) {
        alive = receive_headers(exchange, method);
    } else if (*upload_size > 0) {
        alive = receive_body(exchange, upload, *upload_size);
        *upload_size = 0;
    } else {
        alive = dispatch(exchange);
    }
    audience_set(before);
    return alive ? MHD_YES : MHD_NO;
}

void receive_end(void *context, struct MHD_Connection *connection, void **state,
                 enum MHD_RequestTerminationCode reason)
{
    (void)context, (void)connection;
    exchange_close(*state, reason == MHD_REQUEST_TERMINATED_COMPLETED_OK);
    *state = NULL;
}
