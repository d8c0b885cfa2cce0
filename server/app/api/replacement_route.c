/* POST /operators/{id}/replacements. */
#include "app/api/export_json.h"
#include "app/api/handlers.h"
#include "app/api/operator_json.h"
#include "app/api/replacement_json.h"
#include "app/api/request_json.h"
#include "core/json/write.h"
#include "history/store/operators.h"

static bool put_compared(Text *out, const ReplacementRequest *request, const Export *export,
                         Error *error)
{
    ReplacementTiming timing;
    if (!replacement_time(request, export, &timing, error)) {
        return false;
    }
    open_object(out, NULL);
    put_export_members(out, export);
    put_replacement_timing(out, &timing);
    close_object(out);
    return true;
}

static bool send_replacement(const ReplacementRequest *request, bool as_archive, HttpReply *reply,
                             Error *error)
{
    Export *export = replacement_make(request, error);
    bool done = export && (as_archive || put_compared(&reply->body, request, export, error));
    if (done && as_archive) {
        reply_with_archive(export, reply);
    }
    export_free(export);
    return done;
}

bool post_replacement(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    const TimeLimit limit = request_time_limit(request);
    ReplacementRequest wanted = {.simulator = service->simulation.simulator,
                                 .chips = service->chips,
                                 .recipes = service->recipes,
                                 .model = service->model,
                                 .time_limit = &limit,
                                 .lease = request->lease};
    uint64_t id = 0;
    bool as_archive = false;
    Json *body = json_from_body(request, error);
    bool read = body && query_wants_archive(request, &as_archive, error) &&
                read_operator_id(request, &id, error) &&
                simulation_get(&service->simulation, error) &&
                read_replacement_choices(service->chips, body, &wanted.choices, error);
    Project *project = read ? store_load_project(service->store, id, request->lease, error) : NULL;
    wanted.project = project;
    bool done = project && send_replacement(&wanted, as_archive, reply, error);
    project_free(project);
    json_free(body);
    return done;
}
