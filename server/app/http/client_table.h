/* The open connections, each with a deadline, and the thread that cuts off those that miss theirs.
 * Private to this layer.
 *
 * libmicrohttpd's own timeout counts only silence, so a client could avoid it by sending one byte
 * now and then. Any thread may call these functions. */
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

ClientTable *client_table_create(unsigned limit, Error *error);

/* Call it once every client has left. Accepts NULL. */
void client_table_destroy(ClientTable *table);

size_t client_table_count(ClientTable *table);

/* At the limit, a new client replaces one that has sent no valid request for two seconds. If there
 * is none, the new client is surplus, and may stay for only two seconds. Returns NULL if memory is
 * short. */
Client *client_table_join(ClientTable *table, int socket, double deadline_ms);

/* Call it before the socket is closed. Accepts NULL. */
void client_table_leave(ClientTable *table, Client *client);

/* Sends a whole reply, and cuts the client off. */
void client_table_dismiss(ClientTable *table, Client *client, const char *reply);

bool client_is_surplus(const Client *client);

/* `timeout_reply` is borrowed, and is sent as it is if the client is cut off while it sends.
 * Returns false if the client has been cut off already. */
bool client_table_expect(ClientTable *table, Client *client, Phase phase, double deadline_ms,
                         const char *timeout_reply);
