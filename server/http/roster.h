/* The open connections, each with a deadline, and the thread that cuts off those that miss theirs.
 * Private to this layer.
 *
 * libmicrohttpd only times silence, which a byte now and then defeats, and it says nothing while
 * headers arrive or a reply leaves. Any thread may call. */
#pragma once

#include <stddef.h>

#include "base/error.h"

typedef enum {
    PHASE_IDLE, /* between requests */
    PHASE_HEAD,
    PHASE_UNWANTED_BODY, /* of a request that has been refused */
    PHASE_BODY,
    PHASE_WORK, /* it waits for the server, so it has no deadline */
    PHASE_REPLY,
    PHASE_CUT,
} Phase;

typedef struct Roster Roster;
typedef struct Client Client;

/* `farewell` is sent as it is to a client that is cut off while it sends. It is borrowed. */
Roster *roster_create(unsigned limit, const char *farewell, Error *error);

/* Call it once every client has left. Accepts NULL. */
void roster_destroy(Roster *roster);

size_t roster_count(Roster *roster);

/* At the limit, a newcomer takes the place of a client that has long asked for nothing valid. If
 * there is none, it is surplus, and has only a moment in all. NULL if memory is short. */
Client *roster_join(Roster *roster, int socket, double deadline_ms);

/* Call it before the socket is closed. Accepts NULL. */
void roster_leave(Roster *roster, Client *client);

/* Sends a whole reply, and cuts the client off. */
void roster_dismiss(Roster *roster, Client *client, const char *reply);

bool client_is_surplus(const Client *client);

/* False if the client has been cut off. */
bool roster_expect(Roster *roster, Client *client, Phase phase, double deadline_ms);
