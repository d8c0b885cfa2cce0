/* The routes that keep users' operators: /operators and /operators/{id}. */
#include <stdio.h>
#include <stdlib.h>

#include "app/api/error_json.h"
#include "app/api/handlers.h"
#include "app/api/operator_json.h"
#include "app/api/report_json.h"
#include "app/api/request_json.h"
#include "core/base/encoding.h"
#include "core/json/write.h"
#include "history/store/operators.h"

enum {
    JSON_GROWTH = 6 /* the most that escaping makes of one byte */
};

static void put_operator_members(void *context, const StoredOperator *stored)
{
    Text *out = context;
    put_uint(out, "id", stored->id);
    put_string(out, "name", stored->name);
    put_string(out, "style", stored->style);
    put_bool(out, "auto_sync", stored->auto_sync);
    put_uint(out, "file_count", stored->file_count);
    put_uint(out, "bytes", stored->bytes);
    put_string(out, "created_at", stored->created_at);
    if (stored->signature) {
        put_json(out, "signature", stored->signature);
    }
}

static void put_listed_operator(void *context, const StoredOperator *stored)
{
    open_object(context, NULL);
    put_operator_members(context, stored);
    close_object(context);
}

bool list_operators(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    (void)request;
    const Service *service = context;
    Text *out = &reply->body;
    Error reason;
    bool can_run = simulation_get(&service->simulation, &reason) != NULL;
    open_object(out, NULL);
    put_bool(out, "can_run", can_run);
    put_bool(out, "sandboxed", can_run && service->simulation.confined);
    put_string(out, "reason", can_run ? NULL : reason.message);
    open_array(out, "operators");
    bool listed = store_each_operator(service->store, put_listed_operator, out, error);
    close_array(out);
    close_object(out);
    return listed;
}

/* A file that is text in no encoding is given as it is. */
static void put_file(Text *out, const ProjectFile *file)
{
    Text text = {0};
    bool decoded = encoding_decode(file->bytes, file->size, NULL, NULL, &text, &(Error){0});
    open_object(out, NULL);
    put_string(out, "path", file->path);
    put_string(out, "text", decoded ? text_string(&text) : file->bytes);
    close_object(out);
    out->failed |= text.failed;
    text_free(&text);
}

static bool put_files(Text *out, const Project *project, Lease *lease, Error *error)
{
    open_array(out, "files");
    for (size_t i = 0; i < project->file_count; i++) {
        if (!lease_take(lease, JSON_GROWTH * project->files[i].size, error)) {
            return false;
        }
        put_file(out, &project->files[i]);
    }
    close_array(out);
    return true;
}

static bool put_stored_files(Text *out, Store *store, uint64_t id, Lease *lease, Error *error)
{
    Project *project = store_load_project(store, id, lease, error);
    bool written = project && put_files(out, project, lease, error);
    project_free(project);
    return written;
}

bool get_operator(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    Text *out = &reply->body;
    uint64_t id = 0;
    bool with_files = false;
    Json *query = json_from_query(request, error);
    open_object(out, NULL);
    bool found = query && JSON_ALLOW(query, error, "files") &&
                 json_get_bool(query, "files", &with_files, error) &&
                 read_operator_id(request, &id, error) &&
                 store_visit_operator(service->store, id, put_operator_members, out, error) &&
                 (!with_files || put_stored_files(out, service->store, id, request->lease, error));
    close_object(out);
    json_free(query);
    return found;
}

bool delete_operator(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    uint64_t id = 0;
    if (!read_operator_id(request, &id, error) ||
        !store_delete_operator(service->store, id, error)) {
        return false;
    }
    open_object(&reply->body, NULL);
    put_uint(&reply->body, "id", id);
    put_bool(&reply->body, "deleted", true);
    close_object(&reply->body);
    return true;
}

/* An error reply that has the findings beside it, and the files that they refer to. */
static bool write_refusal(const OperatorFindings *findings, const Project *project, Lease *lease,
                          HttpReply *reply, Error *error)
{
    Text *out = &reply->body;
    Error refusal;
    error_set(&refusal, ERROR_UNSUPPORTED, NULL,
              "The operator's host code could not be built and loaded, so it was not stored. %s",
              findings->count > 0 ? findings->items[0].message : "");
    reply->status = 422;
    open_object(out, NULL);
    put_error(out, &refusal);
    put_string(out, "verdict", outcome_name(operator_findings_outcome(findings, false)));
    put_operator_findings(out, "findings", findings);
    bool written = put_files(out, project, lease, error);
    close_object(out);
    return written;
}

static bool keep_operator(Store *store, const Project *project, const Signature *signature,
                          HttpReply *reply, Error *error)
{
    Text json = {0};
    uint64_t id = 0;
    put_signature(&json, NULL, signature);
    open_object(&reply->body, NULL);
    bool kept = (!json.failed || FAIL_NO_MEMORY(error)) &&
                store_add_operator(store, project, signature->name, json.data, &id, error) &&
                store_visit_operator(store, id, put_operator_members, &reply->body, error);
    close_object(&reply->body);
    text_free(&json);
    reply->status = 201;
    snprintf(reply->location, sizeof reply->location, "/api/v1/operators/%ju", id);
    return kept;
}

bool upload_operator(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    Simulator *simulator = simulation_get(&service->simulation, error);
    Project *project = simulator ? read_project(request, error) : NULL;
    OperatorDescription *description =
        project ? describe_project(simulator, project, request, error) : NULL;
    bool answered = description != NULL;
    if (description && description->is_built) {
        answered = keep_operator(service->store, project, &description->signature, reply, error);
    } else if (description) {
        answered = write_refusal(&description->findings, project, request->lease, reply, error);
    }
    free(description);
    project_free(project);
    return answered;
}
