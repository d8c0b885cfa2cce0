/* Receiving a request and getting it handled.
 *
 * libmicrohttpd calls exchange_advance for the headers, for each piece of the body, at the body's
 * end, and again after a resume. A reply to the first call closes the connection, and none can be
 * given in mid-upload, so even a refusal normally waits for the end of the body. */
#include "http/exchange.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/arithmetic.h"
#include "base/clock.h"

/* How much unwanted body is read so that its sender gets to see the refusal. */
#define MAX_DISCARDED (256 * MIB)

/* For a form's boundaries and fields, so that files of just the upload limit pass. */
#define FORM_ALLOWANCE (64 * KIB)

void *exchange_begin(void *context, const char *raw_target, struct MHD_Connection *connection)
{
    raw_target = raw_target ? raw_target : "";
    size_t size = strlen(raw_target) + 1;
    Exchange *exchange = calloc(1, sizeof *exchange + size);
    if (exchange) {
        exchange->server = context;
        exchange->connection = connection;
        exchange->started_ms = clock_wall_ms();
        memcpy(exchange->raw_target, raw_target, size);
        atomic_fetch_add(&exchange->server->exchanges, 1);
    }
    return exchange;
}

static bool find_resource(Exchange *exchange, Error *error)
{
    const HttpServer *server = exchange->server;
    Match *match = &exchange->match;
    if (!target_parse(exchange->raw_target, &exchange->target, error)) {
        return false;
    }
    exchange->file = site_find(&server->site, &exchange->target);
    if (!exchange->file) {
        return router_find(server->options.routes, server->options.route_count, exchange->method,
                           &exchange->target, match, error);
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
        .fetch_mode = exchange_header(exchange, "Sec-Fetch-Mode"),
    };
    bool found = find_resource(exchange, error);
    bool open = exchange->file || (found && exchange->match.route->open);
    return access_check_site(access, server->listener.is_loopback, &from, error) &&
           (open ||
            access_check_token(access, exchange_header(exchange, "Authorization"), error)) &&
           found;
}

static bool spools(const Exchange *exchange)
{
    return exchange->match.route && exchange->match.route->spools;
}

static uint64_t body_limit(const Exchange *exchange)
{
    if (exchange->is_form) {
        return exchange->server->options.max_upload + FORM_ALLOWANCE;
    }
    if (spools(exchange)) {
        return exchange->server->options.max_upload;
    }
    return exchange->match.route ? exchange->match.route->max_body : 0;
}

static void free_body(Exchange *exchange)
{
    text_free(&exchange->body);
    form_free(&exchange->form);
    spool_free(&exchange->spool);
}

/* Makes room for a body of `size` bytes in all, if the route takes that many. */
static bool admit_body(Exchange *exchange, uint64_t size, Error *error)
{
    uint64_t limit = body_limit(exchange);
    if (size > limit && (limit == 0 || !exchange->match.route)) {
        return FAIL(error, ERROR_TOO_LARGE, NULL, "This route takes no body. Send none.");
    }
    if (exchange->is_form || spools(exchange)) {
        return size <= limit ||
               FAIL(error, ERROR_TOO_LARGE, NULL,
                    "The upload has at least %ju bytes, and this server's limit is %ju. Send less, "
                    "or raise --max-upload.",
                    size, exchange->server->options.max_upload);
    }
    if (size > limit) {
        return FAIL(error, ERROR_TOO_LARGE, NULL,
                    "The body has at least %ju bytes, and this route's limit is %ju. Send less%s.",
                    size, limit,
                    exchange->match.route->takes_form ? ", or send files in a form" : "");
    }
    return size == 0 || text_reserve(&exchange->body, size - exchange->body.length) ||
           FAIL_NO_MEMORY(error);
}

static bool begin_body(Exchange *exchange, uint64_t declared, Error *error)
{
    const HttpRoute *route = exchange->match.route;
    exchange->is_form =
        route && route->takes_form && form_announced(exchange_header(exchange, "Content-Type"));
    Spool *spool = spools(exchange) ? &exchange->spool : NULL;
    return admit_body(exchange, declared, error) &&
           (!exchange->is_form || form_open(&exchange->form, exchange->connection, spool, error));
}

static bool keep_piece(Exchange *exchange, const char *piece, size_t size, Error *error)
{
    if (!admit_body(exchange, exchange->received, error)) {
        return false;
    }
    if (exchange->is_form) {
        return form_feed(&exchange->form, piece, size, error);
    }
    if (spools(exchange)) {
        return spool_append(&exchange->spool, &exchange->spooled, piece, size, error);
    }
    text_append(&exchange->body, piece, size);
    return true;
}

static bool receive_headers(Exchange *exchange, const char *method)
{
    exchange->stage = STAGE_BODY;
    snprintf(exchange->method, sizeof exchange->method, "%s", method);
    uint64_t declared = strtoull(exchange_header(exchange, "Content-Length"), NULL, 10);
    exchange->failed = !admit_client(exchange, &exchange->error) ||
                       !begin_body(exchange, declared, &exchange->error);
    if (!exchange->failed) {
        return true;
    }
    bool asks_first = strcasecmp(exchange_header(exchange, "Expect"), "100-continue") == 0;
    return asks_first || declared > MAX_DISCARDED ? exchange_respond(exchange) : true;
}

static bool receive_body(Exchange *exchange, const char *piece, size_t size)
{
    exchange->received += size;
    if (!exchange->failed && keep_piece(exchange, piece, size, &exchange->error)) {
        return true;
    }
    exchange->failed = true;
    free_body(exchange);
    return excess(exchange->received, body_limit(exchange)) <= MAX_DISCARDED;
}

static void handle(void *context)
{
    Exchange *exchange = context;
    const HttpRequest request = {
        .argument = exchange->match.argument,
        .query = exchange->target.query,
        .query_count = exchange->target.query_count,
        .body = text_string(&exchange->body),
        .body_size = exchange->body.length,
        .spooled = exchange->spooled,
        .parts = exchange->form.parts,
        .part_count = exchange->form.count,
        .abandoned = &exchange->job.abandoned,
    };
    exchange->reply = (HttpReply){.status = MHD_HTTP_OK, .content_type = "application/json"};
    exchange->failed = !exchange->match.route->handler(exchange->server->options.context, &request,
                                                       &exchange->reply, &exchange->error);
    if (!exchange->failed && exchange->reply.body.failed) {
        exchange->failed = !FAIL_NO_MEMORY(&exchange->error);
    }
    free_body(exchange); /* a slow reader of the reply does not hold the upload too */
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
    MHD_resume_connection(exchange->connection);
}

static bool enqueue(Exchange *exchange)
{
    Queue *queue = exchange->server->queue;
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
    MHD_suspend_connection(exchange->connection);
    queue_post(queue, &exchange->job);
    return true;
}

static bool dispatch(Exchange *exchange)
{
    if (exchange->form.parser) {
        exchange->failed = !form_finish(&exchange->form, &exchange->error);
    }
    if (exchange->stage == STAGE_BODY && !exchange->failed && exchange->match.route) {
        if (exchange->match.route->slow) {
            return enqueue(exchange);
        }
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

void exchange_end(void *context, struct MHD_Connection *connection, void **state,
                  enum MHD_RequestTerminationCode reason)
{
    (void)connection;
    HttpServer *server = context;
    Exchange *exchange = *state;
    if (!exchange) {
        return;
    }
    if (server->options.log) {
        exchange_log(exchange, reason == MHD_REQUEST_TERMINATED_COMPLETED_OK, server->options.log);
    }
    target_free(&exchange->target);
    free_body(exchange);
    reply_free(&exchange->reply);
    free(exchange);
    *state = NULL;
    atomic_fetch_sub(&server->exchanges, 1);
}
