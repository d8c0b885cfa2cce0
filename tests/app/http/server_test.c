/* The server over real sockets, with handlers that the tests can hold and release. */
#include "support/test.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <unistd.h>

#include "app/http/http.h"
#include "core/base/clock.h"

enum {
    PATIENCE_MS = 20000,
    REPLY_SIZE = 2048,
    LARGE_REPLY = 32 << 20, /* more than the sockets' buffers hold */
};

#define HOLD "GET /hold HTTP/1.1\r\n\r\n"
#define QUICK "POST /echo HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi"

typedef struct {
    HttpOptions options;
    HttpServer *server;
    Budget memory;
    atomic_int entered, abandoned;
    atomic_bool released;
    char reply[REPLY_SIZE];
} Fixture;

static bool echo(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    (void)context, (void)error;
    text_add(&reply->body, request->body);
    return true;
}

static bool hold(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    (void)reply;
    Fixture *fixture = context;
    fixture->entered++;
    while (!fixture->released) {
        if (*request->abandoned) {
            fixture->abandoned++;
            return FAIL(error, ERROR_BUSY, NULL, "abandoned");
        }
        clock_sleep_ms(1);
    }
    return true;
}

/* Fails with the ErrorKind in its path; given a letter, runs out of memory instead. */
static bool refuse(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    (void)context;
    text_add(&reply->body, "half a reply");
    reply->body.failed = *request->argument > '9';
    return reply->body.failed ||
           FAIL(error, (ErrorKind)strtol(request->argument, NULL, 10), NULL, "no");
}

static bool large(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    (void)context, (void)request;
    reply->payload_size = LARGE_REPLY;
    reply->payload = calloc(1, LARGE_REPLY);
    return reply->payload || FAIL_NO_MEMORY(error);
}

static void write_error(const Error *error, Text *body)
{
    text_add(body, error->message);
}

static const HttpRoute routes[] = {
    {"POST", "/echo", echo, 8, .lane = LANE_QUICK},
    {"POST", "/slow-echo", echo, 8, .lane = LANE_WRITE},
    {"GET", "/hold", hold, 0, .lane = LANE_COMPUTE},
    {"GET", "/refuse/*", refuse, 0, .lane = LANE_QUICK},
    {"GET", "/open", echo, 0, .open = true},
    {"GET", "/large", large, 0, .lane = LANE_QUICK},
};

static void restart(Fixture *fixture)
{
    Error error;
    http_stop(fixture->server);
    fixture->server = http_start(&fixture->options, &error);
    assert_ok(fixture->server);
}

static int set_up(void **state)
{
    Fixture *fixture = calloc(1, sizeof *fixture);
    require(fixture, "no memory");
    *state = fixture;
    fixture->memory.limit = LARGE_REPLY;
    fixture->options = (HttpOptions){.address = "127.0.0.1",
                                     .workers = {0, 1, 1, 1, 1},
                                     .max_connections = 16,
                                     .idle_seconds = 60,
                                     .request_seconds = 60,
                                     .memory = &fixture->memory,
                                     .queue_length = 1,
                                     .routes = routes,
                                     .route_count = COUNT_OF(routes),
                                     .context = fixture,
                                     .write_error = write_error};
    restart(fixture);
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    http_stop(fixture->server);
    free(fixture);
    return 0;
}

#define wait_until(condition)                                                                      \
    for (int waited = 0; !(condition); waited++, clock_sleep_ms(1)) {                              \
        require(waited < PATIENCE_MS, "never came true: %s", #condition);                          \
    }

/* -1 if the connection is refused. */
static int connect_to(uint16_t port)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int client = socket(AF_INET, SOCK_STREAM, 0);
    struct timeval patience = {.tv_sec = PATIENCE_MS / 1000};
    setsockopt(client, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (connect(client, (struct sockaddr *)&address, sizeof address) != 0) {
        close(client);
        return -1;
    }
    return client;
}

static void say(int client, const char *text)
{
    assert_int_equal(send(client, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

static int ask(const Fixture *fixture, const char *text)
{
    int client = connect_to(http_port(fixture->server));
    say(client, text);
    return client;
}

/* Reads one reply into the fixture, checks its status, and returns its body. */
static const char *expect(Fixture *fixture, int client, long status)
{
    char *reply = memset(fixture->reply, 0, REPLY_SIZE), *body = reply;
    while (!strstr(reply, "\r\n\r\n")) {
        require(recv(client, body++, 1, 0) == 1, "no reply after \"%s\"", reply);
    }
    const char *header = strstr(reply, "Content-Length:");
    size_t length = header ? strtoul(strchr(header, ' '), NULL, 10) : 0;
    assert_true(length == 0 || recv(client, body, length, MSG_WAITALL) == (ssize_t)length);
    require(strtol(reply + strlen("HTTP/1.1"), NULL, 10) == status, "not %ld: %s", status, reply);
    return body;
}

static void one_connection_carries_replies_and_errors_of_every_kind(void **state)
{
    static const long statuses[] = {[ERROR_INVALID] = 400,      [ERROR_UNSUPPORTED] = 422,
                                    [ERROR_NOT_FOUND] = 404,    [ERROR_METHOD_NOT_ALLOWED] = 405,
                                    [ERROR_CONFLICT] = 409,     [ERROR_TOO_LARGE] = 413,
                                    [ERROR_UNAUTHORIZED] = 401, [ERROR_FORBIDDEN] = 403,
                                    [ERROR_TIMEOUT] = 408,      [ERROR_FULL] = 507,
                                    [ERROR_BUSY] = 503,         [ERROR_INTERNAL] = 500};
    Fixture *fixture = *state;
    int client = ask(fixture, "POST /slow-echo HTTP/1.1\r\nContent-Length: 3\r\n\r\none" QUICK);
    assert_string_equal(expect(fixture, client, 200), "one");
    assert_string_equal(expect(fixture, client, 200), "hi");
    for (size_t kind = 0; kind < COUNT_OF(statuses); kind++) {
        char request[64];
        snprintf(request, sizeof request, "GET /refuse/%zu HTTP/1.1\r\n\r\n", kind);
        say(client, request);
        assert_string_equal(expect(fixture, client, statuses[kind]), "no");
    }
    say(client, "GET /refuse/memory HTTP/1.1\r\n\r\n");
    assert_contains(expect(fixture, client, 503), "out of memory");
    close(client);
}

static void the_body_limit_holds_however_the_body_comes(void **state)
{
    Fixture *fixture = *state;
    int client = ask(fixture, "POST /echo HTTP/1.1\r\nContent-Length: 9\r\n\r\n123456789");
    assert_contains(expect(fixture, client, 413), "limit is 8");
    say(client, "POST /echo HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
                "4\r\n1234\r\n4\r\n5678\r\n0\r\n\r\n");
    assert_string_equal(expect(fixture, client, 200), "12345678");
    say(client, "POST /echo HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
                "4\r\n1234\r\n5\r\n56789\r\n1\r\n0\r\n0\r\n\r\n");
    expect(fixture, client, 413);
    say(client, "POST /echo HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 8\r\n\r\n");
    expect(fixture, client, 100);
    say(client, "12345678");
    assert_string_equal(expect(fixture, client, 200), "12345678");
    say(client, "POST /echo HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n");
    expect(fixture, client, 413);
    close(client);

    client = ask(fixture, "POST /echo HTTP/1.1\r\nContent-Length: 1000000000000\r\n\r\n");
    expect(fixture, client, 413);
    close(client);
}

/* Takes the worker and the one place in the queue, and sees the next request refused. */
static void fill_queue(Fixture *fixture, int *running, int *waiting)
{
    *running = ask(fixture, HOLD);
    wait_until(fixture->entered == 1);
    struct pollfd rivals[] = {{ask(fixture, HOLD), POLLIN, 0}, {ask(fixture, HOLD), POLLIN, 0}};
    assert_int_equal(poll(rivals, 2, PATIENCE_MS), 1);
    int loser = rivals[1].revents != 0;
    expect(fixture, rivals[loser].fd, 503);
    assert_contains(fixture->reply, "Retry-After: 1\r\n");
    close(rivals[loser].fd);
    *waiting = rivals[!loser].fd;
}

static void a_full_queue_delays_no_other_lane(void **state)
{
    Fixture *fixture = *state;
    int running = 0, waiting = 0;
    fill_queue(fixture, &running, &waiting);
    int quick = ask(fixture, QUICK);
    expect(fixture, quick, 200);
    say(quick, "POST /slow-echo HTTP/1.1\r\n\r\n");
    expect(fixture, quick, 200);
    fixture->released = true;
    expect(fixture, running, 200);
    expect(fixture, waiting, 200);
    close(quick), close(running), close(waiting);
}

static void a_client_that_hangs_up_gives_up_its_place(void **state)
{
    Fixture *fixture = *state;
    int running = 0, waiting = 0;
    fill_queue(fixture, &running, &waiting);
    shutdown(waiting, SHUT_WR);
    assert_true(recv(waiting, fixture->reply, 1, 0) >= 0);
    assert_int_equal(fixture->abandoned, 0);
    close(running);
    wait_until(fixture->abandoned == 1);
    assert_int_equal(fixture->entered, 1);
    close(waiting);
}

static void stopping_abandons_what_outlasts_the_drain(void **state)
{
    Fixture *fixture = *state;
    int running = 0, waiting = 0;
    fill_queue(fixture, &running, &waiting);
    restart(fixture);
    assert_string_equal(expect(fixture, running, 503), "abandoned");
    assert_contains(expect(fixture, waiting, 503), "stopping");
    close(running), close(waiting);
}

static void *stop_server(void *server)
{
    http_stop(server);
    return NULL;
}

static bool is_refused(uint16_t port)
{
    int client = connect_to(port);
    return client < 0 || close(client) != 0;
}

static void stopping_refuses_new_clients_and_serves_the_old(void **state)
{
    Fixture *fixture = *state;
    fixture->options.drain_ms = PATIENCE_MS;
    restart(fixture);
    int client = ask(fixture, HOLD);
    wait_until(fixture->entered == 1);

    uint16_t port = http_port(fixture->server);
    pthread_t stopper;
    assert_int_equal(pthread_create(&stopper, NULL, stop_server, fixture->server), 0);
    fixture->server = NULL;
    wait_until(is_refused(port));
    fixture->released = true;
    expect(fixture, client, 200);
    assert_contains(fixture->reply, "Connection: close");
    pthread_join(stopper, NULL);
    close(client);
}

static void silence_closes_a_connection_unless_it_waits_for_a_worker(void **state)
{
    Fixture *fixture = *state;
    fixture->options.idle_seconds = 1;
    restart(fixture);
    int patient = ask(fixture, HOLD);
    wait_until(fixture->entered == 1);
    int silent = ask(fixture, "POST /echo HTTP/1.1\r\nContent-Length: 2\r\n\r\nh");
    int mute = ask(fixture, "");
    expect(fixture, silent, 408);
    assert_int_equal(recv(silent, fixture->reply, 1, 0), 0);
    assert_int_equal(recv(mute, fixture->reply, 1, 0), 0);
    fixture->released = true;
    expect(fixture, patient, 200);
    close(patient), close(silent), close(mute);
}

static void a_byte_now_and_then_keeps_no_connection(void **state)
{
    static const char *const starts[] = {
        "GET /open HTTP/1.1\r\nEndless: ",
        "POST /echo HTTP/1.1\r\nContent-Length: 100000\r\n\r\n",
    };
    Fixture *fixture = *state;
    fixture->options.idle_seconds = 1;
    restart(fixture);
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        struct pollfd client = {ask(fixture, starts[i]), POLLIN, 0};
        for (int waited = 0; poll(&client, 1, 100) == 0; waited += 100) {
            require(waited < PATIENCE_MS, "still open");
            send(client.fd, "x", 1, MSG_NOSIGNAL);
        }
        expect(fixture, client.fd, 408);
        close(client.fd);
    }
}

static void work_is_stopped_when_its_time_is_up(void **state)
{
    Fixture *fixture = *state;
    fixture->options.request_seconds = 1;
    restart(fixture);
    int running = ask(fixture, HOLD), waiting = ask(fixture, HOLD);
    assert_contains(expect(fixture, running, 503), "within 1 seconds");
    assert_contains(expect(fixture, waiting, 503), "within 1 seconds");
    assert_int_equal(fixture->abandoned, fixture->entered);
    close(running), close(waiting);
}

static void an_unread_reply_counts_as_memory_until_its_time_is_up(void **state)
{
    Fixture *fixture = *state;
    fixture->options.request_seconds = 3;
    restart(fixture);
    int stalled = ask(fixture, "GET /large HTTP/1.1\r\n\r\n");
    wait_until(fixture->memory.used > 0);
    int other = ask(fixture, "GET /large HTTP/1.1\r\n\r\n" QUICK);
    assert_contains(expect(fixture, other, 503), "32 MiB");
    expect(fixture, other, 200);
    wait_until(fixture->memory.used == 0);
    close(stalled), close(other);
}

static bool has_connections(const Fixture *fixture, const char *line)
{
    Text metrics = {0};
    http_write_metrics(fixture->server, &metrics);
    bool has = strstr(text_string(&metrics), line);
    text_free(&metrics);
    return has;
}

static void a_client_that_vanishes_in_mid_request_is_soon_forgotten(void **state)
{
    Fixture *fixture = *state;
    int client = ask(fixture, "");
    wait_until(has_connections(fixture, "\ntilescope_http_connections 1\n"));
    /* The cork makes the last bytes and the hang-up arrive as one. */
    setsockopt(client, IPPROTO_TCP, TCP_CORK, &(int){1}, sizeof(int));
    say(client, "POST /echo HTTP/1.1\r\nContent-Length: 2\r\n\r\nh");
    close(client);
    wait_until(has_connections(fixture, "\ntilescope_http_connections 0\n"));
}

static void past_the_limit_on_connections_only_open_routes_are_served(void **state)
{
    Fixture *fixture = *state;
    fixture->options.max_connections = 1;
    restart(fixture);
    int busy = ask(fixture, HOLD);
    wait_until(fixture->entered == 1);
    int refused = ask(fixture, QUICK), served = ask(fixture, "GET /open HTTP/1.1\r\n\r\n");
    assert_contains(expect(fixture, refused, 503), "limit of 1 open");
    expect(fixture, served, 200);
    assert_contains(fixture->reply, "Connection: close");
    close(busy), close(refused), close(served);
}

static void await_eviction(Fixture *fixture, const char *request)
{
    fixture->options.max_connections = 1;
    restart(fixture);
    struct pollfd idle = {ask(fixture, request), POLLRDHUP, 0};
    int newcomer = -1;
    for (int waited = 0; poll(&idle, 1, 500) == 0; waited += 500) {
        require(waited < PATIENCE_MS, "still open");
        close(newcomer);
        newcomer = ask(fixture, QUICK);
    }
    expect(fixture, newcomer, 200);
    close(idle.fd), close(newcomer);
}

static void an_idle_or_refused_connection_makes_way_for_a_new_one(void **state)
{
    await_eviction(*state, QUICK);
    await_eviction(*state, "POST /nowhere HTTP/1.1\r\nContent-Length: 2\r\n\r\n");
}

static void a_port_in_use_is_explained(void **state)
{
    Fixture *fixture = *state;
    Error error;
    fixture->options.port = http_port(fixture->server);
    assert_null(http_start(&fixture->options, &error));
    assert_contains(error.message, "already in use");
}

#define server_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        server_test(one_connection_carries_replies_and_errors_of_every_kind),
        server_test(the_body_limit_holds_however_the_body_comes),
        server_test(a_full_queue_delays_no_other_lane),
        server_test(a_client_that_hangs_up_gives_up_its_place),
        server_test(stopping_abandons_what_outlasts_the_drain),
        server_test(stopping_refuses_new_clients_and_serves_the_old),
        server_test(silence_closes_a_connection_unless_it_waits_for_a_worker),
        server_test(a_byte_now_and_then_keeps_no_connection),
        server_test(work_is_stopped_when_its_time_is_up),
        server_test(an_unread_reply_counts_as_memory_until_its_time_is_up),
        server_test(a_client_that_vanishes_in_mid_request_is_soon_forgotten),
        server_test(past_the_limit_on_connections_only_open_routes_are_served),
        server_test(an_idle_or_refused_connection_makes_way_for_a_new_one),
        server_test(a_port_in_use_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
