/* Runs as files to download. */
#pragma once

#include "app/api/request_json.h"
#include "app/service/service.h"

/* Reads `format`, which is json or csv. */
bool read_run_format(const Json *fields, bool *csv, Error *error);

/* ERROR_NOT_FOUND if there is no such run. */
bool export_run_csv(const Service *service, uint64_t id, HttpReply *reply, Error *error);
