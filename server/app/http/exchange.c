#include "app/http/exchange.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/http/log.h"
#include "app/http/reply.h"
#include "core/base/arithmetic.h"
#include "core/base/clock.h"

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
    const Audience audience = exchange->audience;
    const Text *timeout_reply = &server->timeout_replies[audience.language][audience.marks_names];
    return client_table_expect(server->clients, exchange->peer->client, phase, deadline_ms,
                               text_string(timeout_reply));
}

Exchange *exchange_open(HttpServer *server, struct MHD_Connection *connection, Peer *peer,
                        const char *raw_url)
{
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
    return exchange;
}

void exchange_release(Exchange *exchange)
{
    body_free(&exchange->body);
    reply_free(&exchange->reply);
    lease_set(&exchange->lease, 0);
}

void exchange_close(Exchange *exchange, bool delivered)
{
    if (!exchange) {
        return;
    }
    HttpServer *server = exchange->server;
    double now_ms = clock_wall_ms();
    if (!exchange_expect(exchange, PHASE_IDLE, now_ms, 0) && exchange->sent_status == 0) {
        exchange->sent_status = MHD_HTTP_REQUEST_TIMEOUT; /* The client table has sent it. */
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
