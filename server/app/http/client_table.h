/* The open connections, each with a deadline, and the thread that cuts off those that miss theirs.
 * Private to this layer.
 *
 * libmicrohttpd only times silence, which a byte now and then defeats, and it says nothing while
 * headers arrive or a reply leaves. Any thread may call. */
#pragma once

#include <stddef.h>

#include "core/base/error.h"

typedef enum {
    PHASE_IDLE, /* between requests */
    PHASE_HEAD,
    PHASE_UNWANTED_BODY, /* of a request that has been refused */
    PHASE_BODY,
    PHASE_WORK, /* it waits for the server, so it has no deadline */
    PHASE_REPLY,
    PHASE_CUT,
} Phase;

typedef struct ClientTable ClientTable;
typedef struct Client Client;

/* `farewell` is sent as it is to a client that is cut off while it sends. It is borrowed. */
ClientTable *client_table_create(unsigned limit, const char *farewell, Error *error);

/* Call it once every client has left. Accepts NULL. */
void client_table_destroy(ClientTable *table);

size_t client_table_count(ClientTable *table);

/* At the limit, a newcomer takes the place of a client that has long asked for nothing valid. If
 * there is none, it is surplus, and has only a moment in all. NULL if memory is short. */
Client *client_table_join(ClientTable *table, int socket, double deadline_ms);

/* Call it before the socket is closed. Accepts NULL. */
void client_table_leave(ClientTable *table, Client *client);

/* Sends a whole reply, and cuts the client off. */
void client_table_dismiss(ClientTable *table, Client *client, const char *reply);

bool client_is_surplus(const Client *client);

/* False if the client has been cut off. */
bool client_table_expect(ClientTable *table, Client *client, Phase phase, double deadline_ms);
