/* A request's path and query, decoded here because libmicrohttpd cuts them short at %00. */
#pragma once

#include "app/http/http.h"

/* Zeroed, it owns nothing and may be freed. Every string in it is valid UTF-8. */
typedef struct {
    const char **segments; /* empty ones are dropped; an escaped slash stays inside its segment */
    size_t segment_count;
    HttpParameter *query;
    size_t query_count;
    char *storage;
} Url;

/* Free it whether or not this succeeds. */
bool url_parse(const char *raw, Url *url, Error *error);

/* Refuses only a URL of too many pieces, as url_parse does too. */
bool url_check(const char *raw, Error *error);

void url_free(Url *url);

/* Writes each segment after a slash, or "/" if there are none. False if it had to be cut short. */
bool url_path(const Url *url, char *path, size_t size);
