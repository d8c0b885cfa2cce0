#include "app/http/client_table.h"

#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/socket.h>

#include "core/base/clock.h"

enum {
    CHECK_INTERVAL_MS = 250,
    GRACE_MS = 2000,
};

struct Client {
    LIST_ENTRY(Client) link;
    int socket;
    bool surplus;
    Phase phase;
    double since_ms, deadline_ms; /* of the phase */
    const char *timeout_reply;    /* set before the first phase in which it may be sent */
};

struct ClientTable {
    pthread_mutex_t lock; /* guards the clients too, and keeps their sockets open */
    pthread_cond_t changed;
    pthread_t thread;
    LIST_HEAD(, Client) clients;
    size_t admitted, limit; /* of clients that are neither surplus nor cut off */
    bool closed;
};

/* The connection's own thread then finds the socket ended, and cleans up. */
static void cut_off(ClientTable *table, Client *client, const char *reply)
{
    if (client->phase >= PHASE_HEAD && client->phase <= PHASE_BODY) {
        send(client->socket, reply, strlen(reply), MSG_NOSIGNAL | MSG_DONTWAIT);
    }
    shutdown(client->socket, SHUT_RDWR);
    client->phase = PHASE_CUT;
    table->admitted -= !client->surplus;
}

/* libmicrohttpd misses a hang-up that arrives together with the last bytes. */
static bool has_stopped_sending(const Client *client)
{
    struct pollfd socket = {.fd = client->socket, .events = POLLRDHUP};
    return client->phase <= PHASE_BODY && poll(&socket, 1, 0) > 0;
}

static void check_deadlines(ClientTable *table)
{
    double now = clock_wall_ms();
    for (Client *client = LIST_FIRST(&table->clients); client; client = LIST_NEXT(client, link)) {
        if (client->phase == PHASE_WORK || client->phase == PHASE_CUT) {
            continue;
        }
        if (now >= client->deadline_ms) {
            cut_off(table, client, client->timeout_reply);
        } else if (now - client->since_ms >= CHECK_INTERVAL_MS && has_stopped_sending(client)) {
            client->deadline_ms = fmin(client->deadline_ms, now + GRACE_MS);
        }
    }
}

static void *watch_clients(void *argument)
{
    ClientTable *table = argument;
    pthread_mutex_lock(&table->lock);
    while (!table->closed) {
        check_deadlines(table);
        struct timespec next;
        clock_gettime(CLOCK_MONOTONIC, &next);
        long nanoseconds = next.tv_nsec + CHECK_INTERVAL_MS * 1000000L;
        next = (struct timespec){next.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
        pthread_cond_timedwait(&table->changed, &table->lock, &next);
    }
    pthread_mutex_unlock(&table->lock);
    return NULL;
}

static void free_table(ClientTable *table)
{
    pthread_cond_destroy(&table->changed);
    pthread_mutex_destroy(&table->lock);
    free(table);
}

ClientTable *client_table_create(unsigned limit, Error *error)
{
    ClientTable *table = malloc(sizeof *table);
    if (!table) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    *table = (ClientTable){.limit = limit};
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&table->changed, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&table->lock, NULL);
    if (pthread_create(&table->thread, NULL, watch_clients, table) != 0) {
        free_table(table);
        error_set(error, ERROR_INTERNAL, NULL, "Cannot start the thread that watches clients.");
        return NULL;
    }
    return table;
}

void client_table_destroy(ClientTable *table)
{
    if (!table) {
        return;
    }
    pthread_mutex_lock(&table->lock);
    table->closed = true;
    pthread_cond_signal(&table->changed);
    pthread_mutex_unlock(&table->lock);
    pthread_join(table->thread, NULL);
    free_table(table);
}

size_t client_table_count(ClientTable *table)
{
    pthread_mutex_lock(&table->lock);
    size_t count = table->admitted;
    pthread_mutex_unlock(&table->lock);
    return count;
}

/* The client that has gone longest without a request to serve, if that is more than GRACE_MS. */
static Client *find_idlest(const ClientTable *table)
{
    Client *idlest = NULL;
    double since_ms = clock_wall_ms() - GRACE_MS;
    for (Client *client = LIST_FIRST(&table->clients); client; client = LIST_NEXT(client, link)) {
        if (client->phase < PHASE_BODY && !client->surplus && client->since_ms < since_ms) {
            idlest = client;
            since_ms = client->since_ms;
        }
    }
    return idlest;
}

static void begin_phase(Client *client, Phase phase, double deadline_ms)
{
    client->since_ms = phase == client->phase ? client->since_ms : clock_wall_ms();
    client->phase = phase;
    client->deadline_ms = client->surplus ? fmin(deadline_ms, client->deadline_ms) : deadline_ms;
}

Client *client_table_join(ClientTable *table, int socket, double deadline_ms)
{
    Client *client = malloc(sizeof *client);
    if (!client) {
        return NULL;
    }
    pthread_mutex_lock(&table->lock);
    Client *idlest = table->admitted < table->limit ? NULL : find_idlest(table);
    if (idlest) {
        cut_off(table, idlest, idlest->timeout_reply);
    }
    *client = (Client){.socket = socket,
                       .since_ms = clock_wall_ms(),
                       .surplus = table->admitted >= table->limit,
                       .deadline_ms = clock_wall_ms() + GRACE_MS};
    begin_phase(client, PHASE_IDLE, deadline_ms);
    table->admitted += !client->surplus;
    LIST_INSERT_HEAD(&table->clients, client, link);
    pthread_mutex_unlock(&table->lock);
    return client;
}

void client_table_leave(ClientTable *table, Client *client)
{
    if (!client) {
        return;
    }
    pthread_mutex_lock(&table->lock);
    table->admitted -= !client->surplus && client->phase != PHASE_CUT;
    LIST_REMOVE(client, link);
    pthread_mutex_unlock(&table->lock);
    free(client);
}

void client_table_dismiss(ClientTable *table, Client *client, const char *reply)
{
    pthread_mutex_lock(&table->lock);
    if (client->phase != PHASE_CUT) {
        cut_off(table, client, reply);
    }
    pthread_mutex_unlock(&table->lock);
}

bool client_is_surplus(const Client *client)
{
    return client->surplus;
}

bool client_table_expect(ClientTable *table, Client *client, Phase phase, double deadline_ms,
                         const char *timeout_reply)
{
    pthread_mutex_lock(&table->lock);
    bool present = client->phase != PHASE_CUT;
    if (present) {
        begin_phase(client, phase, deadline_ms);
        client->timeout_reply = timeout_reply;
    }
    pthread_mutex_unlock(&table->lock);
    return present;
}
