#include "http/roster.h"

#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/socket.h>

#include "base/clock.h"

enum {
    ROUND_MS = 250,
    MOMENT_MS = 2000,
};

struct Client {
    LIST_ENTRY(Client) link;
    int socket;
    bool surplus;
    Phase phase;
    double since_ms, deadline_ms; /* of the phase */
};

struct Roster {
    pthread_mutex_t lock; /* guards the clients too, and keeps their sockets open */
    pthread_cond_t changed;
    pthread_t thread;
    LIST_HEAD(, Client) clients;
    size_t placed, limit; /* neither surplus nor cut off */
    const char *farewell;
    bool closed;
};

/* The connection's own thread then finds the socket ended, and cleans up. */
static void cut_off(Roster *roster, Client *client, const char *reply)
{
    if (client->phase >= PHASE_HEAD && client->phase <= PHASE_BODY) {
        send(client->socket, reply, strlen(reply), MSG_NOSIGNAL | MSG_DONTWAIT);
    }
    shutdown(client->socket, SHUT_RDWR);
    client->phase = PHASE_CUT;
    roster->placed -= !client->surplus;
}

/* libmicrohttpd misses a hang-up that arrives together with the last bytes. */
static bool has_stopped_sending(const Client *client)
{
    struct pollfd socket = {.fd = client->socket, .events = POLLRDHUP};
    return client->phase <= PHASE_BODY && poll(&socket, 1, 0) > 0;
}

static void make_round(Roster *roster)
{
    double now = clock_wall_ms();
    for (Client *client = LIST_FIRST(&roster->clients); client; client = LIST_NEXT(client, link)) {
        if (client->phase == PHASE_WORK || client->phase == PHASE_CUT) {
            continue;
        }
        if (now >= client->deadline_ms) {
            cut_off(roster, client, roster->farewell);
        } else if (now - client->since_ms >= ROUND_MS && has_stopped_sending(client)) {
            client->deadline_ms = fmin(client->deadline_ms, now + MOMENT_MS);
        }
    }
}

static void *patrol(void *argument)
{
    Roster *roster = argument;
    pthread_mutex_lock(&roster->lock);
    while (!roster->closed) {
        make_round(roster);
        struct timespec next;
        clock_gettime(CLOCK_MONOTONIC, &next);
        long nanoseconds = next.tv_nsec + ROUND_MS * 1000000L;
        next = (struct timespec){next.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
        pthread_cond_timedwait(&roster->changed, &roster->lock, &next);
    }
    pthread_mutex_unlock(&roster->lock);
    return NULL;
}

static void free_roster(Roster *roster)
{
    pthread_cond_destroy(&roster->changed);
    pthread_mutex_destroy(&roster->lock);
    free(roster);
}

Roster *roster_create(unsigned limit, const char *farewell, Error *error)
{
    Roster *roster = malloc(sizeof *roster);
    if (!roster) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    *roster = (Roster){.limit = limit, .farewell = farewell};
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&roster->changed, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&roster->lock, NULL);
    if (pthread_create(&roster->thread, NULL, patrol, roster) != 0) {
        free_roster(roster);
        error_set(error, ERROR_INTERNAL, NULL, "Cannot start the thread that watches clients.");
        return NULL;
    }
    return roster;
}

void roster_destroy(Roster *roster)
{
    if (!roster) {
        return;
    }
    pthread_mutex_lock(&roster->lock);
    roster->closed = true;
    pthread_cond_signal(&roster->changed);
    pthread_mutex_unlock(&roster->lock);
    pthread_join(roster->thread, NULL);
    free_roster(roster);
}

size_t roster_count(Roster *roster)
{
    pthread_mutex_lock(&roster->lock);
    size_t count = roster->placed;
    pthread_mutex_unlock(&roster->lock);
    return count;
}

/* The client that has gone longest without a request to serve, if that is more than a moment. */
static Client *find_idlest(const Roster *roster)
{
    Client *idlest = NULL;
    double since_ms = clock_wall_ms() - MOMENT_MS;
    for (Client *client = LIST_FIRST(&roster->clients); client; client = LIST_NEXT(client, link)) {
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

Client *roster_join(Roster *roster, int socket, double deadline_ms)
{
    Client *client = malloc(sizeof *client);
    if (!client) {
        return NULL;
    }
    pthread_mutex_lock(&roster->lock);
    Client *idlest = roster->placed < roster->limit ? NULL : find_idlest(roster);
    if (idlest) {
        cut_off(roster, idlest, roster->farewell);
    }
    *client = (Client){.socket = socket,
                       .since_ms = clock_wall_ms(),
                       .surplus = roster->placed >= roster->limit,
                       .deadline_ms = clock_wall_ms() + MOMENT_MS};
    begin_phase(client, PHASE_IDLE, deadline_ms);
    roster->placed += !client->surplus;
    LIST_INSERT_HEAD(&roster->clients, client, link);
    pthread_mutex_unlock(&roster->lock);
    return client;
}

void roster_leave(Roster *roster, Client *client)
{
    if (!client) {
        return;
    }
    pthread_mutex_lock(&roster->lock);
    roster->placed -= !client->surplus && client->phase != PHASE_CUT;
    LIST_REMOVE(client, link);
    pthread_mutex_unlock(&roster->lock);
    free(client);
}

void roster_dismiss(Roster *roster, Client *client, const char *reply)
{
    pthread_mutex_lock(&roster->lock);
    if (client->phase != PHASE_CUT) {
        cut_off(roster, client, reply);
    }
    pthread_mutex_unlock(&roster->lock);
}

bool client_is_surplus(const Client *client)
{
    return client->surplus;
}

bool roster_expect(Roster *roster, Client *client, Phase phase, double deadline_ms)
{
    pthread_mutex_lock(&roster->lock);
    bool present = client->phase != PHASE_CUT;
    if (present) {
        begin_phase(client, phase, deadline_ms);
    }
    pthread_mutex_unlock(&roster->lock);
    return present;
}
