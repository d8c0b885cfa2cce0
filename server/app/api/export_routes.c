/* POST /exports. */
#include "app/api/export_json.h"
#include "app/api/export_read.h"
#include "app/api/handlers.h"
#include "app/api/request_json.h"
#include "app/service/service.h"
#include "core/json/write.h"

bool post_export(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    ExportRequest wanted;
    bool as_archive = false;
    Json *body = json_from_body(request, error);
    bool understood = body && query_wants_archive(request, &as_archive, error) &&
                      read_export_request(service->chips, body, &wanted, error);
    Export *export =
        understood ? export_make(&wanted, service->recipes, service->model, error) : NULL;
    bool made = export != NULL;
    if (made && as_archive) {
        reply_with_archive(export, reply);
    } else if (made) {
        open_object(&reply->body, NULL);
        put_export_members(&reply->body, export);
        close_object(&reply->body);
    }
    export_free(export);
    json_free(body);
    return made;
}
