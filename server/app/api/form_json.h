/* A multipart form as the JSON object that it stands for, so that one reader serves both.
 *
 * An empty field counts as absent, and a part that is given twice is an error. */
#pragma once

#include "app/http/http.h"
#include "core/json/read.h"

/* The request's part of this name, or NULL. */
HttpPart *form_part(const HttpRequest *request, const char *name);

/* Whether a part that may carry a tensor does so as a binary file, rather than as JSON text. */
bool form_part_is_file(const HttpPart *part);

/* Makes a member of each part. Those in the NULL-terminated list `tensors` may be large, and are
 * left out if they are files. An empty part counts as absent, and none may be given twice.
 * The part `encoding` makes no member: it names the encoding of `source` and of text files. */
Json *json_from_form(const HttpRequest *request, const char *const *tensors, Error *error);
