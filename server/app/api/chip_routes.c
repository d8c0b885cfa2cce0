#include <stdio.h>
#include <stdlib.h>

#include "app/api/handlers.h"
#include "app/api/kernel_json.h"
#include "app/service/chip_loading.h"
#include "app/service/chip_uploads.h"
#include "core/json/write.h"

static void put_problems(Text *out, const ChipProblems *problems)
{
    open_array(out, "problems");
    for (size_t i = 0; i < problems->count; i++) {
        open_object(out, NULL);
        put_string(out, "file", problems->items[i].file);
        put_positive(out, "line", (uint64_t)problems->items[i].error.line);
        put_string(out, "message", problems->items[i].error.message);
        close_object(out);
    }
    close_array(out);
}

bool list_chips(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    (void)request;
    const Service *service = context;
    size_t count = 0;
    Chip *chips = catalogue_list(service->chips, &count, error);
    if (!chips) {
        return false;
    }
    Text *out = &reply->body;
    open_object(out, NULL);
    open_array(out, "chips");
    for (size_t i = 0; i < count; i++) {
        put_chip(out, NULL, &chips[i]);
    }
    close_array(out);
    put_problems(out, service_chip_problems(service));
    close_object(out);
    free(chips);
    return true;
}

bool get_chip(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    Chip chip;
    if (!catalogue_find(service->chips, request->argument, "name", &chip, error)) {
        return false;
    }
    put_chip(&reply->body, NULL, &chip);
    return true;
}

bool upload_chip(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    ChipUpload upload = {.bytes = request->body, .size = request->body_size};
    Chip chip;
    Json *query = json_from_query(request, error);
    bool ok = query && JSON_ALLOW(query, error, "name", "replace", "encoding", "dry_run") &&
              json_get_string(query, "name", &upload.name, error) &&
              json_get_bool(query, "replace", &upload.replace, error) &&
              json_get_bool(query, "dry_run", &upload.dry_run, error) &&
              json_get_string(query, "encoding", &upload.encoding, error) &&
              service_upload_chip(context, &upload, &chip, error);
    json_free(query);
    if (!ok) {
        return false;
    }
    if (!upload.dry_run) {
        reply->status = 201;
        snprintf(reply->location, sizeof reply->location, "/api/v1/chips/%s", chip.name);
    }
    put_chip(&reply->body, NULL, &chip);
    return true;
}

bool delete_chip(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    Chip chip;
    bool removed = service_delete_chip(context, request->argument, &chip, error);
    if (removed) {
        open_object(&reply->body, NULL);
        put_string(&reply->body, "deleted", chip.name);
        close_object(&reply->body);
    }
    return removed;
}
