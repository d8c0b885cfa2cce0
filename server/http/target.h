/* A request's path and query, decoded here because libmicrohttpd cuts them short at %00. */
#pragma once

#include "http/http.h"

/* Zeroed, it owns nothing and may be freed. Every string in it is valid UTF-8. */
typedef struct {
    const char **segments; /* empty ones are dropped; an escaped slash stays inside its segment */
    size_t segment_count;
    HttpParameter *query;
    size_t query_count;
    char *storage;
} Target;

/* Free the target whether or not this succeeds. */
bool target_parse(const char *raw, Target *target, Error *error);
void target_free(Target *target);

/* Writes each segment after a slash, or "/" if there are none. False if it had to be cut short. */
bool target_path(const Target *target, char *path, size_t size);
