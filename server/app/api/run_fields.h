/* The fields that describe stored runs, and those that choose among them. */
#pragma once

#include "app/api/request_json.h"
#include "app/service/service.h"
#include "core/base/timestamp.h"
#include "history/store/history.h"

/* Each leaves its result as it was when the member is absent. */
bool read_label(const Json *fields, const char **label, Error *error);
bool read_note(const Json *fields, const char **note, Error *error);

#define RUN_FILTER_FIELDS                                                                          \
    "chip", "op", "dtype", "shape", "kind", "status", "label", "search", "since", "until"

/* The query points into the rest, and into the fields that it was read from. */
typedef struct {
    RunQuery query;
    Chip chip;
    char shape[SHAPE_TEXT_SIZE];
    char since[TIMESTAMP_SIZE], until[TIMESTAMP_SIZE];
} RunFilter;

/* Leaves the query's limit to the caller. */
bool read_run_filter(const Service *service, const Json *fields, RunFilter *filter, Error *error);

/* Reads `limit` and `cursor`. */
bool read_run_page(const Json *fields, RunQuery *query, Error *error);

/* Also for an import's id, which is that of its first run. */
bool parse_run_id(const char *text, uint64_t *id);
