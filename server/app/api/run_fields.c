#include "app/api/run_fields.h"

#include <stdlib.h>
#include <string.h>

#include "app/api/measured_json.h"
#include "history/runs/filter.h"

enum {
    MAX_LABEL_CHARACTERS = 200,
    MAX_NOTE_CHARACTERS = 4000,
    DEFAULT_PAGE = 50,
    MAX_PAGE = 1000,
};

static bool read_text(const Json *fields, const char *field, size_t most, const char **text,
                      Error *error)
{
    if (!json_get_string(fields, field, text, error)) {
        return false;
    }
    size_t characters = 0;
    for (const char *byte = *text; byte && *byte; byte++) {
        characters += (*byte & 0xC0) != 0x80;
    }
    return characters <= most || FAIL(error, ERROR_INVALID, field,
                                      "The {%s} has %zu characters. Shorten it to %zu or fewer.",
                                      field, characters, most);
}

bool parse_run_id(const char *text, uint64_t *id)
{
    *id = text[strspn(text, "0123456789")] == '\0' ? strtoull(text, NULL, 10) : 0;
    return *id >= 1 && *id <= MAX_RUN_ID;
}

bool read_label(const Json *fields, const char **label, Error *error)
{
    return read_text(fields, "label", MAX_LABEL_CHARACTERS, label, error);
}

bool read_note(const Json *fields, const char **note, Error *error)
{
    return read_text(fields, "note", MAX_NOTE_CHARACTERS, note, error);
}

static bool read_kernel_filters(const Service *service, const Json *fields, RunFilter *filter,
                                Error *error)
{
    RunQuery *query = &filter->query;
    History history = history_of(service);
    Shape shape = {0};
    if (!json_get_shape(fields, "shape", &shape, error)) {
        return false;
    }
    query->shape = json_member(fields, "shape") ? shape_format(&shape, filter->shape) : NULL;
    return json_get_string(fields, "chip", &query->chip, error) &&
           filter_resolve_chip(&history, query, &filter->chip, error) &&
           json_get_string(fields, "op", &query->op, error) &&
           filter_resolve_op(&history, query, error) &&
           json_get_string(fields, "dtype", &query->dtype, error) &&
           filter_resolve_dtype(&history, query, error);
}

static bool read_name_filter(const Json *fields, const char *field, const Name *names, size_t count,
                             const char **canonical, Error *error)
{
    int index = -1;
    bool ok = json_get_name(fields, field, names, count, &index, error);
    *canonical = index >= 0 ? names[index].name : NULL;
    return ok;
}

static bool read_time_filters(const Json *fields, RunFilter *filter, Error *error)
{
    const char *since = NULL, *until = NULL;
    if (!json_get_string(fields, "since", &since, error) ||
        !json_get_string(fields, "until", &until, error) ||
        (since && !timestamp_parse(since, false, "since", filter->since, error)) ||
        (until && !timestamp_parse(until, true, "until", filter->until, error))) {
        return false;
    }
    filter->query.since = since ? filter->since : NULL;
    filter->query.until = until ? filter->until : NULL;
    return !since || !until || strcmp(filter->since, filter->until) <= 0 ||
           FAIL(error, ERROR_INVALID, "until", "{until} (%s) is before {since} (%s). Swap them.",
                filter->until, filter->since);
}

bool read_run_filter(const Service *service, const Json *fields, RunFilter *filter, Error *error)
{
    RunQuery *query = &filter->query;
    *query = (RunQuery){0};
    return read_kernel_filters(service, fields, filter, error) &&
           read_name_filter(fields, "kind", run_kinds, RUN_KIND_COUNT, &query->kind, error) &&
           read_name_filter(fields, "status", run_statuses, RUN_STATUS_COUNT, &query->status,
                            error) &&
           json_get_string(fields, "label", &query->label, error) &&
           read_text(fields, "search", MAX_LABEL_CHARACTERS, &query->search, error) &&
           read_time_filters(fields, filter, error);
}

bool read_run_page(const Json *fields, RunQuery *query, Error *error)
{
    query->limit = DEFAULT_PAGE;
    return json_get_uint(fields, "limit", 1, MAX_PAGE, &query->limit, error) &&
           (json_get_uint(fields, "cursor", 1, MAX_RUN_ID, &query->before, error) ||
            FAIL(error, ERROR_INVALID, "cursor",
                 "That is not a cursor. Pass the \"next\" of the page before, or leave it out."));
}
