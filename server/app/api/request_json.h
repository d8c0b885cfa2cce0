/* A request's body or query as a JSON object, which the caller frees. */
#pragma once

#include "app/http/http.h"
#include "core/json/read.h"

/* The body may also be a form, if the route takes one. */
Json *json_from_body(const HttpRequest *request, Error *error);
Json *json_from_query(const HttpRequest *request, Error *error);

/* For a route that takes no query. It refuses one, so that a field there is not silently lost. */
Json *json_from_body_alone(const HttpRequest *request, Error *error);

/* Reads a query that may hold `format` and nothing else. */
bool query_format(const HttpRequest *request, const Name *formats, size_t count, int *format,
                  Error *error);
