#include "app/http/listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/clock.h"

enum {
    RETRY_MS = 20,
    HOST_SIZE = 256,
    PORT_SIZE = 8
};

/* A listening socket, or -1 with errno set. */
static int listen_at(const struct addrinfo *address)
{
    int listening = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (listening < 0) {
        return -1;
    }
    /* A restart need not wait for old connections to time out, and :: takes IPv4 clients too. */
    const int yes = 1, no = 0;
    setsockopt(listening, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    if (address->ai_family == AF_INET6) {
        setsockopt(listening, IPPROTO_IPV6, IPV6_V6ONLY, &no, sizeof no);
    }
    if (bind(listening, address->ai_addr, address->ai_addrlen) != 0 ||
        listen(listening, SOMAXCONN) != 0) {
        int cause = errno;
        close(listening);
        errno = cause;
        return -1;
    }
    return listening;
}

static bool explain_failure(int cause, const char *address, uint16_t port, Error *error)
{
    if (cause == EADDRINUSE) {
        return FAIL(error, ERROR_CONFLICT, "port",
                    "Port %u is already in use on %s. Stop the program that has it, or choose "
                    "another with {--port} (0 takes any free one).",
                    port, address);
    }
    if (cause == EACCES) {
        return FAIL(error, ERROR_INVALID, "port",
                    "This user may not listen on port %u. Choose a {--port} from 1024 up.", port);
    }
    return FAIL(error, ERROR_INVALID, "listen",
                "Cannot listen on %s: %s. Give {--listen} an address of this machine, such as "
                "127.0.0.1.",
                address, strerror(cause));
}

static bool is_loopback(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET) {
        return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> 24 ==
               IN_LOOPBACKNET;
    }
    return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)address)->sin6_addr);
}

static bool bind_to(Listener *listener, const struct addrinfo *chosen, const char *address,
                    uint16_t port, Error *error)
{
    listener->is_loopback = is_loopback(chosen->ai_addr);
    if (listener->loopback_only && !listener->is_loopback) {
        return FAIL(error, ERROR_FORBIDDEN, "listen",
                    "Other machines can reach %.80s, so the server needs an access token. Set "
                    "TILESCOPE_TOKEN or {--token-file}, or pass {--no-auth} to let anyone in.",
                    address);
    }
    listener->socket = listen_at(chosen);
    return listener->socket >= 0 || explain_failure(errno, address, port, error);
}

static bool open_socket(Listener *listener, const char *address, uint16_t port, Error *error)
{
    char host[HOST_SIZE], service[PORT_SIZE];
    int length = (int)strlen(address), bracketed = *address == '[' && address[length - 1] == ']';
    snprintf(host, sizeof host, "%.*s", length - 2 * bracketed, address + bracketed);
    snprintf(service, sizeof service, "%u", port);

    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *found = NULL;
    int result = getaddrinfo(host, service, &hints, &found);
    if (result != 0) {
        return FAIL(error, ERROR_INVALID, "listen",
                    "Cannot listen on \"%.80s\": %s. Give {--listen} an address such as 127.0.0.1 "
                    "or ::1, and give the port with {--port}.",
                    address, gai_strerror(result));
    }
    const struct addrinfo *chosen = found;
    while (chosen->ai_family != AF_INET && chosen->ai_next) {
        chosen = chosen->ai_next;
    }
    bool bound =
        bind_to(listener, chosen->ai_family == AF_INET ? chosen : found, address, port, error);
    freeaddrinfo(found);
    return bound;
}

/* Records the address and port that the socket was given. */
static bool describe(Listener *listener)
{
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char host[HOST_SIZE], service[PORT_SIZE];
    if (getsockname(listener->socket, (struct sockaddr *)&bound, &size) != 0 ||
        getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, service, sizeof service,
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
        return false;
    }
    listener->port = (uint16_t)strtoul(service, NULL, 10);
    snprintf(listener->url, sizeof listener->url,
             strchr(host, ':') ? "http://[%s]:%s" : "http://%s:%s", host, service);
    return true;
}

static void *accept_clients(void *argument)
{
    Listener *listener = argument;
    while (atomic_load(&listener->open)) {
        struct sockaddr_storage client;
        socklen_t size = sizeof client;
        int accepted = accept4(listener->socket, (struct sockaddr *)&client, &size,
                               SOCK_CLOEXEC | SOCK_NONBLOCK);
        if (accepted >= 0) {
            listener->accept(listener->context, accepted, (struct sockaddr *)&client, size);
        } else if (errno != ECONNABORTED && atomic_load(&listener->open)) {
            clock_sleep_ms(RETRY_MS); /* out of descriptors or memory, until a client leaves */
        }
    }
    return NULL;
}

bool listener_open(Listener *listener, const char *address, uint16_t port, Error *error)
{
    if (!open_socket(listener, address, port, error)) {
        return false;
    }
    atomic_store(&listener->open, true);
    if (!describe(listener) ||
        pthread_create(&listener->thread, NULL, accept_clients, listener) != 0) {
        atomic_store(&listener->open, false);
        close(listener->socket);
        return FAIL(error, ERROR_INTERNAL, NULL, "Cannot start accepting connections.");
    }
    return true;
}

void listener_close(Listener *listener)
{
    if (atomic_exchange(&listener->open, false)) {
        shutdown(listener->socket, SHUT_RDWR); /* wakes the thread from accept */
        pthread_join(listener->thread, NULL);
        close(listener->socket);
    }
}
