#include "app/http/access.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_." DIGITS
#define IPV6_CHARACTERS "abcdefABCDEF:." DIGITS
#define LIST_SEPARATORS ", \t"

enum {
    HOST_SIZE = 256
};

/* A host and port, as in a URL. */
typedef struct {
    char name[HOST_SIZE]; /* without a final dot; an IPv6 address keeps its brackets */
    unsigned port;        /* 0 if it is absent, or the default of http or https */
} Authority;

static bool parse_authority(const char *text, size_t length, Authority *authority)
{
    *authority = (Authority){0};
    if (length >= HOST_SIZE) {
        return false;
    }
    char *name = memcpy(authority->name, text, length);
    char *end = name + strspn(name, NAME_CHARACTERS);
    if (*name == '[') {
        end = name + 1 + strspn(name + 1, IPV6_CHARACTERS);
        if (*end++ != ']') {
            return false;
        }
    }
    size_t digits = *end == ':' ? strspn(end + 1, DIGITS) : 0;
    if (end == name || (*end && (digits == 0 || digits > 5 || end[1 + digits]))) {
        return false;
    }
    unsigned port = digits ? (unsigned)strtoul(end + 1, NULL, 10) : 0;
    authority->port = port == 80 || port == 443 ? 0 : port;
    end[end[-1] == '.' ? -1 : 0] = '\0';
    return port <= UINT16_MAX;
}

/* Takes http://host:port, and when `bare` is set, host:port too. */
static bool parse_origin(const char *text, size_t length, bool bare, Authority *authority)
{
    size_t scheme = strncasecmp(text, "https://", 8) == 0  ? 8
                    : strncasecmp(text, "http://", 7) == 0 ? 7
                                                           : 0;
    length -= length > scheme && text[length - 1] == '/';
    return (scheme > 0 || bare) && parse_authority(text + scheme, length - scheme, authority);
}

/* Moves to the list's next entry and gives its length, which is 0 at the end. */
static size_t next_entry(const char **list)
{
    *list += strspn(*list, LIST_SEPARATORS);
    return strcspn(*list, LIST_SEPARATORS);
}

bool access_validate(const HttpAccess *access, Error *error)
{
    const char *list = access->allowed_hosts ? access->allowed_hosts : "";
    for (size_t length; (length = next_entry(&list)); list += length) {
        if (!parse_origin(list, length, true, &(Authority){0})) {
            return FAIL(error, ERROR_FORBIDDEN, "allowed_hosts",
                        "allowed_hosts takes whole host names, as in tilescope.example.com, "
                        "lab:8443. \"%.*s\" is not one.",
                        (int)smaller(length, 100), list);
        }
    }
    return true;
}

static bool is_same(const Authority *a, const Authority *b, bool any_port)
{
    return strcasecmp(a->name, b->name) == 0 && (any_port || a->port == b->port);
}

static bool is_listed(const HttpAccess *access, const Authority *authority, bool any_port)
{
    const char *list = access->allowed_hosts ? access->allowed_hosts : "";
    for (size_t length; (length = next_entry(&list)); list += length) {
        Authority entry;
        if (parse_origin(list, length, true, &entry) && is_same(&entry, authority, any_port)) {
            return true;
        }
    }
    return false;
}

/* These names always mean this machine, so another site's page cannot be served from them. */
static bool is_loopback_name(const char *name)
{
    const char *last_dot = strrchr(name, '.');
    uint8_t address[4];
    return strcasecmp(last_dot ? last_dot + 1 : name, "localhost") == 0 ||
           strcmp(name, "[::1]") == 0 ||
           (inet_pton(AF_INET, name, address) == 1 && address[0] == 127);
}

bool http_access_is_private(const HttpAccess *access, const char *address)
{
    if (access->token) {
        return true;
    }
    if (!access->allowed_hosts) {
        return !access->no_auth || is_loopback_name(address) || strcmp(address, "::1") == 0;
    }
    const char *list = access->allowed_hosts;
    for (size_t length; (length = next_entry(&list)); list += length) {
        Authority entry;
        if (!parse_origin(list, length, true, &entry) || !is_loopback_name(entry.name)) {
            return false;
        }
    }
    return true;
}

/* With a token the name is not checked, because a page under another name lacks the token. */
static bool check_host(const HttpAccess *access, bool loopback, const char *header, Error *error)
{
    bool checked = !access->token && (loopback || access->allowed_hosts);
    Authority host;
    return !checked || !*header ||
           (parse_authority(header, strlen(header), &host) &&
            (is_loopback_name(host.name) || is_listed(access, &host, true))) ||
           FAIL(error, ERROR_FORBIDDEN, NULL,
                "This server does not answer to the name \"%.100s\". Use localhost, or add the "
                "name to allowed_hosts.",
                header);
}

static bool check_origin(const HttpAccess *access, const Provenance *from, Error *error)
{
    if (!*from->origin) {
        /* An image or a frame is fetched with no Origin. Following a link is allowed. */
        bool foreign = strcmp(from->fetch_site, "cross-site") == 0 ||
                       strcmp(from->fetch_site, "same-site") == 0;
        return !foreign || strcmp(from->fetch_dest, "document") == 0 ||
               FAIL(error, ERROR_FORBIDDEN, NULL,
                    "Another site's page may not use this server. Open its dashboard instead.");
    }
    Authority origin, host;
    return (parse_origin(from->origin, strlen(from->origin), false, &origin) &&
            (is_listed(access, &origin, false) ||
             (parse_authority(from->host, strlen(from->host), &host) &&
              is_same(&origin, &host, false)))) ||
           FAIL(error, ERROR_FORBIDDEN, NULL,
                "A page from %.100s may not use this server. If that is its own address behind a "
                "proxy, pass the Host header on, or add the address to allowed_hosts.",
                from->origin);
}

bool access_check_site(const HttpAccess *access, bool loopback, const Provenance *from,
                       Error *error)
{
    return check_host(access, loopback, from->host, error) && check_origin(access, from, error);
}

/* Its time depends only on the length of the guess, and not on how much of it is right. */
static bool is_secret(const char *guess, size_t length, const char *secret)
{
    size_t secret_length = strlen(secret);
    volatile size_t difference = length ^ secret_length;
    for (size_t i = 0; i < length; i++) {
        difference |= (unsigned char)(guess[i] ^ secret[i % secret_length]);
    }
    return difference == 0;
}

bool access_check_token(const HttpAccess *access, const char *authorization, Error *error)
{
    static const char scheme[] = "Bearer ";
    if (!access->token) {
        return true;
    }
    if (strncasecmp(authorization, scheme, strlen(scheme)) != 0) {
        return FAIL(error, ERROR_UNAUTHORIZED, NULL,
                    "This server needs its access token. Send it in the header Authorization: "
                    "Bearer TOKEN.");
    }
    const char *guess = authorization + strlen(scheme);
    guess += strspn(guess, " ");
    size_t length = strlen(guess);
    while (length > 0 && strchr(" \t", guess[length - 1])) {
        length--;
    }
    return is_secret(guess, length, access->token) ||
           FAIL(error, ERROR_UNAUTHORIZED, NULL,
                "That is not this server's access token. Ask whoever runs the server for it.");
}
