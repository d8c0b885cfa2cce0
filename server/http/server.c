/* Starting and stopping: the listener hands sockets to libmicrohttpd's pool of epoll threads, which
 * answer quick routes themselves and pass slow ones to the queue. */
#include "http/http.h"

#include <stdlib.h>

#include "base/arithmetic.h"
#include "base/clock.h"
#include "base/cpu.h"
#include "http/exchange.h"

enum {
    /* Some quick routes wait for the disk, so even a small machine gets several threads. */
    MIN_CONNECTION_THREADS = 4,
    MAX_CONNECTION_THREADS = 8,
    MAX_CONNECTIONS = 960,         /* leaves room under the usual limit of 1024 descriptors */
    CONNECTION_MEMORY = 64 * 1024, /* holds the request line and headers */
    FAREWELL_MS = 1000,            /* for abandoned requests to send their 503 */
    DRAIN_POLL_MS = 2,
};

static void add_connection(void *context, int socket, const struct sockaddr *client,
                           socklen_t client_size)
{
    const HttpServer *server = context;
    /* Past the connection limit this closes the socket. */
    MHD_add_connection(server->daemon, socket, client, client_size);
}

static bool start_daemon(HttpServer *server, Error *error)
{
    unsigned threads =
        (unsigned)smaller(larger(cpu_count(), MIN_CONNECTION_THREADS), MAX_CONNECTION_THREADS);
    unsigned flags = MHD_USE_EPOLL_INTERNAL_THREAD | MHD_USE_NO_LISTEN_SOCKET | MHD_USE_ITC |
                     MHD_ALLOW_SUSPEND_RESUME;
    // clang-format off
    server->daemon = MHD_start_daemon(flags, 0, NULL, NULL, exchange_advance, server,
        MHD_OPTION_URI_LOG_CALLBACK, exchange_begin, server,
        MHD_OPTION_NOTIFY_COMPLETED, exchange_end, server,
        MHD_OPTION_THREAD_POOL_SIZE, threads,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_MEMORY,
        MHD_OPTION_CONNECTION_TIMEOUT, server->options.idle_seconds,
        MHD_OPTION_END);
    // clang-format on
    return server->daemon || FAIL(error, ERROR_INTERNAL, NULL, "Cannot start the HTTP threads.");
}

HttpServer *http_start(const HttpOptions *options, Error *error)
{
    HttpServer *server = calloc(1, sizeof *server);
    if (!server) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    server->options = *options;
    server->listener.accept = add_connection;
    server->listener.context = server;
    server->listener.loopback_only = !options->access.token && !options->access.no_auth;
    server->queue = queue_create(options->workers, options->queue_length, error);
    if (!server->queue || !access_validate(&options->access, error) ||
        !site_load(&server->site, error) || !start_daemon(server, error) ||
        !listener_open(&server->listener, options->address, options->port, error)) {
        http_stop(server);
        return NULL;
    }
    return server;
}

uint16_t http_port(const HttpServer *server)
{
    return server->listener.port;
}

const char *http_url(const HttpServer *server)
{
    return server->listener.url;
}

static void drain(const HttpServer *server, unsigned patience_ms)
{
    double deadline = clock_wall_ms() + patience_ms;
    while (atomic_load(&server->exchanges) > 0 && clock_wall_ms() < deadline) {
        clock_sleep_ms(DRAIN_POLL_MS);
    }
}

void http_stop(HttpServer *server)
{
    if (!server) {
        return;
    }
    listener_close(&server->listener);
    if (server->daemon) {
        drain(server, server->options.drain_ms);
        queue_close(server->queue); /* libmicrohttpd aborts if it stops with any suspended */
        drain(server, FAREWELL_MS);
        MHD_stop_daemon(server->daemon);
    }
    queue_destroy(server->queue);
    site_free(&server->site);
    free(server);
}
