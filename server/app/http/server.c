/* Starting and stopping: the listener hands sockets to libmicrohttpd's pool of epoll threads, which
 * answer quick routes themselves and pass slow ones to their lanes' queues. */
#include "app/http/http.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>

#include "app/http/prometheus.h"
#include "app/http/receive.h"
#include "app/http/respond.h"
#include "core/base/arithmetic.h"
#include "core/base/clock.h"
#include "core/base/cpu.h"

enum {
    /* Some quick routes wait for the disk, so even a small machine gets several threads. */
    MIN_CONNECTION_THREADS = 4,
    MAX_CONNECTION_THREADS = 8,
    CONNECTION_MEMORY = 64 * 1024, /* holds the request line and headers */
    LAST_REPLY_MS = 1000,          /* for abandoned requests to send their 503 */
    DRAIN_POLL_MS = 2,
    MAX_UNSENT = 128 * 1024,  /* or a slow reader seems silent while megabytes drain */
    SPOOLED_UPLOADS = 4,      /* of the largest size, that the disk may hold at once */
    TIMEOUT_LEAD_SECONDS = 2, /* so that our 408 is sent before libmicrohttpd closes */
};

static void add_connection(void *context, int socket, const struct sockaddr *client,
                           socklen_t client_size)
{
    const HttpServer *server = context;
    /* Past even the surplus connections, this closes the socket. */
    MHD_add_connection(server->daemon, socket, client, client_size);
}

static Peer *create_peer(const HttpServer *server, struct MHD_Connection *connection)
{
    int socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    setsockopt(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MAX_UNSENT}, sizeof(int));
    Peer *peer = calloc(1, sizeof *peer);
    if (peer) {
        const struct sockaddr *from =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
        socklen_t size =
            from->sa_family == AF_INET6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in);
        getnameinfo(from, size, peer->address, sizeof peer->address, NULL, 0, NI_NUMERICHOST);
        peer->client = client_table_join(server->clients, socket,
                                         clock_wall_ms() + 1e3 * server->options.idle_seconds);
    }
    return peer;
}

static void track_connection(void *context, struct MHD_Connection *connection, void **state,
                             enum MHD_ConnectionNotificationCode event)
{
    const HttpServer *server = context;
    Peer *peer = *state;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *state = create_peer(server, connection);
    } else if (peer) {
        exchange_close(peer->exchange, false);
        client_table_leave(server->clients, peer->client);
        free(peer);
    }
}

static bool start_daemon(HttpServer *server, Error *error)
{
    unsigned threads =
        (unsigned)smaller(larger(cpu_count(), MIN_CONNECTION_THREADS), MAX_CONNECTION_THREADS);
    unsigned flags = MHD_USE_EPOLL_INTERNAL_THREAD | MHD_USE_NO_LISTEN_SOCKET | MHD_USE_ITC |
                     MHD_ALLOW_SUSPEND_RESUME;
    // clang-format off
    server->daemon = MHD_start_daemon(flags, 0, NULL, NULL, receive_next, server,
        MHD_OPTION_NOTIFY_CONNECTION, track_connection, server,
        MHD_OPTION_URI_LOG_CALLBACK, receive_request_line, server,
        MHD_OPTION_NOTIFY_COMPLETED, receive_end, server,
        MHD_OPTION_THREAD_POOL_SIZE, threads,
        MHD_OPTION_CONNECTION_LIMIT, server->options.max_connections + SURPLUS_CONNECTIONS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_MEMORY,
        MHD_OPTION_CONNECTION_TIMEOUT, server->options.idle_seconds + TIMEOUT_LEAD_SECONDS,
        MHD_OPTION_END);
    // clang-format on
    return server->daemon || FAIL(error, ERROR_INTERNAL, NULL, "Cannot start the HTTP threads.");
}

static bool prepare(HttpServer *server, Error *error)
{
    const HttpOptions *options = &server->options;
    for (Lane lane = LANE_QUICK + 1; lane < LANE_COUNT; lane++) {
        server->queues[lane] = queue_create(options->workers[lane], options->queue_length, error);
        if (!server->queues[lane]) {
            return false;
        }
    }
    if (options->log && !(server->log = log_writer_create(fileno(options->log), error))) {
        return false;
    }
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        Text *replies = server->timeout_replies[language];
        write_timeout_reply(options, (Audience){language, false}, &replies[false]);
        write_timeout_reply(options, (Audience){language, true}, &replies[true]);
    }
    server->disk.limit = SPOOLED_UPLOADS * options->max_upload;
    server->clients = client_table_create(options->max_connections, error);
    server->counts = server->clients
                         ? request_counts_create(options->routes, options->route_count, error)
                         : NULL;
    return server->counts && site_load(&server->site, error);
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
    if (!access_validate(&options->access, error) || !prepare(server, error) ||
        !start_daemon(server, error) ||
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

void http_write_metrics(const HttpServer *server, Text *out)
{
    static const char *const lanes[LANE_COUNT] = {[LANE_WRITE] = "write",
                                                  [LANE_COMPUTE] = "compute",
                                                  [LANE_PROOF] = "proof",
                                                  [LANE_OPERATOR] = "operator"};
    request_counts_write(server->counts, out);
    metric_put(out, "tilescope_http_connections", "gauge", "Open connections.",
               (double)client_table_count(server->clients));
    metric_put(out, "tilescope_spool_bytes", "gauge", "Temporary files of uploads and backups.",
               (double)server->disk.used);
    metric_declare(out, "tilescope_lane_requests", "gauge", "Slow requests that run or wait.");
    for (Lane lane = LANE_QUICK + 1; lane < LANE_COUNT; lane++) {
        text_printf(out, "tilescope_lane_requests{lane=\"%s\"} %u\n", lanes[lane],
                    queue_load(server->queues[lane]));
    }
}

static void drain(const HttpServer *server, unsigned limit_ms)
{
    double deadline = clock_wall_ms() + limit_ms;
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
        /* libmicrohttpd aborts if it stops with any connection suspended. */
        for (Lane lane = LANE_QUICK + 1; lane < LANE_COUNT; lane++) {
            queue_close(server->queues[lane]);
        }
        drain(server, LAST_REPLY_MS);
        MHD_stop_daemon(server->daemon);
    }
    for (Lane lane = LANE_QUICK + 1; lane < LANE_COUNT; lane++) {
        queue_destroy(server->queues[lane]);
    }
    log_writer_destroy(server->log);
    client_table_destroy(server->clients);
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        text_free(&server->timeout_replies[language][false]);
        text_free(&server->timeout_replies[language][true]);
    }
    free(server->counts);
    site_free(&server->site);
    free(server);
}
