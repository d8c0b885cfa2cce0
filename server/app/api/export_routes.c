/* POST /exports. */
#include "app/api/handlers.h"
#include "app/api/kernel_json.h"
#include "app/api/plan_json.h"
#include "app/api/tiling_json.h"
#include "core/base/arithmetic.h"
#include "core/formats/tar.h"
#include "core/json/write.h"
#include "planner/codegen/export.h"

enum {
    REPLY_JSON,
    REPLY_TAR
};
static const Name reply_formats[] = {
    [REPLY_JSON] = {.name = "json"}, [REPLY_TAR] = {"tar", {"archive"}}};

static void write_archive(const Export *export, HttpReply *reply)
{
    reply->content_type = "application/x-tar";
    http_add_header(reply, "Content-Disposition", "attachment; filename=\"%s.tar\"",
                    export->name.snake);
    for (size_t i = 0; i < EXPORT_FILES; i++) {
        tar_add(&reply->body, export->name.camel, export->files[i].path.data,
                &export->files[i].text);
    }
    tar_finish(&reply->body);
}

static void put_warnings(Text *out, const Kernel *kernel, const Export *export)
{
    char message[MESSAGE_SIZE];
    open_array(out, "warnings");
    if (edge_check_warning(kernel, &export->edges, message)) {
        open_object(out, NULL);
        put_string(out, "code", export->edges.other_operator ? "other_operator" : "wrong_result");
        put_string(out, "message", message);
        close_object(out);
    }
    close_array(out);
}

static void put_export(Text *out, const Costs *costs, const Kernel *kernel, const Export *export)
{
    open_object(out, NULL);
    put_string(out, "name", export->name.camel);
    put_warnings(out, kernel, export);
    open_array(out, "files");
    for (size_t i = 0; i < EXPORT_FILES; i++) {
        open_object(out, NULL);
        put_string(out, "path", export->files[i].path.data);
        put_string(out, "text", export->files[i].text.data);
        close_object(out);
    }
    close_array(out);
    put_plan(out, "plan", costs, kernel, &export->plan);
    close_object(out);
}

static bool export_kernel(const Service *service, const Json *body, int format, HttpReply *reply,
                          Error *error)
{
    Kernel kernel;
    PlanRequest wanted;
    const char *name = NULL;
    if (!JSON_ALLOW(body, error, KERNEL_FIELDS, SHAPE_FIELDS, TILING_FIELDS, "name") ||
        !read_kernel(service, body, &kernel, error) || !read_shapes(body, &kernel, error) ||
        !read_plan_request(body, &wanted, error) || !json_get_string(body, "name", &name, error)) {
        return false;
    }
    Costs costs = calibrations_costs(service->model, &kernel.chip);
    Export export = {0};
    bool made = export_make(&costs, &kernel, &wanted, name, &export, error);
    if (made && format == REPLY_TAR) {
        write_archive(&export, reply);
    } else if (made) {
        put_export(&reply->body, &costs, &kernel, &export);
    }
    export_free(&export);
    return made;
}

bool post_export(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    int format = REPLY_JSON;
    Json *body = json_from_body(request, error);
    bool done = body &&
                query_format(request, reply_formats, COUNT_OF(reply_formats), &format, error) &&
                export_kernel(context, body, format, reply, error);
    json_free(body);
    return done;
}
