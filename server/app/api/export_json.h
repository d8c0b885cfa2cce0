/* An export as JSON, and as an archive. */
#pragma once

#include "app/http/http.h"
#include "planner/codegen/export.h"

void put_export_members(Text *out, const Export *export);

/* Reads the query's `format`, which is json or tar. */
bool query_wants_archive(const HttpRequest *request, bool *wants, Error *error);

void reply_with_archive(const Export *export, HttpReply *reply);
