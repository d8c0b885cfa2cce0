#include <stdio.h>
#include <stdlib.h>

#include "app/api/api.h"
#include "app/api/handlers.h"
#include "app/api/kernel_json.h"
#include "core/json/write.h"
#include "history/store/chips.h"

static void put_problems(Text *out, const Catalogue *catalogue)
{
    size_t count = 0;
    const ChipProblem *problems = catalogue_problems(catalogue, &count);
    open_array(out, "problems");
    for (size_t i = 0; i < count; i++) {
        open_object(out, NULL);
        put_string(out, "file", problems[i].file);
        put_positive(out, "line", (uint64_t)problems[i].error.line);
        put_string(out, "message", problems[i].error.message);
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
    put_problems(out, service->chips);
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

/* The store goes first: a chip that is in the catalogue survives a restart. */
static bool keep_upload(Service *service, Chip *chip, const char *bytes, size_t size, bool replace,
                        Error *error)
{
    catalogue_begin_change(service->chips);
    /* A name that is known in another spelling keeps that spelling, and so its place. */
    Chip known;
    Error unknown;
    if (catalogue_find(service->chips, chip->name, NULL, &known, &unknown)) {
        memcpy(chip->name, known.name, sizeof chip->name);
    }
    bool kept = store_put_chip(service->store, chip->name, bytes, size, replace, error) &&
                catalogue_put(service->chips, chip, error) &&
                calibrations_set(service->model, chip->name, (Calibration){0}, error);
    catalogue_end_change(service->chips);
    return kept;
}

bool upload_chip(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const char *name = NULL;
    bool replace = false;
    Chip chip;
    Json *query = json_from_query(request, error);
    bool kept = query && JSON_ALLOW(query, error, "name", "replace") &&
                json_get_string(query, "name", &name, error) &&
                json_get_bool(query, "replace", &replace, error) &&
                chip_parse(request->body, request->body_size, name, CHIP_UPLOADED, &chip, error) &&
                keep_upload(context, &chip, request->body, request->body_size, replace, error);
    json_free(query);
    if (kept) {
        reply->status = 201;
        snprintf(reply->location, sizeof reply->location, "/api/v1/chips/%s", chip.name);
        put_chip(&reply->body, NULL, &chip);
    }
    return kept;
}

static bool remove_upload(Service *service, const char *name, Chip *chip, Error *error)
{
    if (!catalogue_find(service->chips, name, "name", chip, error)) {
        return false;
    }
    if (chip->source != CHIP_UPLOADED) {
        return FAIL(error, ERROR_CONFLICT, "name",
                    "%s was not uploaded, so it cannot be deleted. To change its figures, upload "
                    "a file under that name.",
                    chip->name);
    }
    if (!store_delete_chip(service->store, chip->name, error)) {
        return false;
    }
    catalogue_remove_upload(service->chips, chip->name);
    return calibrations_set(service->model, chip->name, (Calibration){0}, error);
}

bool delete_chip(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    Service *service = context;
    Chip chip;
    catalogue_begin_change(service->chips);
    bool removed = remove_upload(service, request->argument, &chip, error);
    catalogue_end_change(service->chips);
    if (removed) {
        open_object(&reply->body, NULL);
        put_string(&reply->body, "deleted", chip.name);
        close_object(&reply->body);
    }
    return removed;
}

static void restore_chip(void *catalogue, const char *name, const char *bytes, size_t size)
{
    Chip chip;
    Error error;
    if (!chip_parse(bytes, size, name, CHIP_UPLOADED, &chip, &error) ||
        !catalogue_put(catalogue, &chip, &error)) {
        catalogue_add_problem(catalogue, name, &error);
    }
}

bool api_restore_chips(Service *service, Error *error)
{
    return store_each_chip(service->store, restore_chip, service->chips, error);
}
