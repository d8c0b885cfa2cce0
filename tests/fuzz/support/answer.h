/* The API without its transport: a request goes through the routes to a handler, in this thread. */
#pragma once

#include <cJSON.h>

#include "app/http/http.h"

/* Takes the body or the parts from `request`, and fills in the rest. Expects a refusal to be proper
 * and JSON to be strict. Returns NULL for a refusal, and an empty object for a reply that is not
 * JSON. The caller deletes it. */
cJSON *answer(const HttpOptions *api, const char *method, const char *url, HttpRequest request);

/* The same, with a body of text. */
cJSON *answer_text(const HttpOptions *api, const char *method, const char *url, const char *body);

/* A member that the reply must have. */
const cJSON *member(const cJSON *object, const char *name);

/* 0 for null. Those beyond 2^53 travel as strings. */
uint64_t whole_member(const cJSON *object, const char *name);
