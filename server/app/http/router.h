/* Finds the route for a request, or says what the client may have meant. */
#pragma once

#include "app/http/url.h"

typedef struct {
    const HttpRoute *route;
    const char *argument; /* borrowed from the url */
    char allow[64];       /* after ERROR_METHOD_NOT_ALLOWED, the methods that the path has */
} Match;

/* A route that spells the path out wins over one with a `*`. Fails with ERROR_NOT_FOUND or
 * ERROR_METHOD_NOT_ALLOWED. */
bool router_find(const HttpRoute *routes, size_t count, const char *method, const Url *url,
                 Match *match, Error *error);

/* Whether the method is GET or HEAD. */
bool method_reads(const char *method);

/* Fails with ERROR_METHOD_NOT_ALLOWED, naming the methods in `allow`. */
bool refuse_method(const char *method, const char *allow, Error *error);
