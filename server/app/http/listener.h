/* The listening socket, and the thread that accepts from it.
 *
 * libmicrohttpd could do both, but it does not say why an address cannot be used. Holding the
 * socket here also lets the server refuse new clients while it finishes with the old ones. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/socket.h>

#include "core/base/error.h"

/* Takes over the socket. */
typedef void ListenerAccept(void *context, int socket, const struct sockaddr *client,
                            socklen_t client_size);

/* Set the first three and zero the rest. It must not move while open. */
typedef struct {
    ListenerAccept *accept;
    void *context;
    bool loopback_only; /* any other address is an ERROR_FORBIDDEN */

    bool is_loopback;
    uint16_t port;
    char url[96];
    int socket;
    pthread_t thread;
    atomic_bool open;
} Listener;

/* Of a name's addresses, those of IPv4 come first. An IPv6 address may be in brackets. */
bool listener_open(Listener *listener, const char *address, uint16_t port, Error *error);

/* Does nothing unless the listener is open. */
void listener_close(Listener *listener);
