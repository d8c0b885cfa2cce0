/* The routes about the server itself: /health, /openapi.json and /backup. */
#include <assert.h>
#include <time.h>

#include "app/api/handlers.h"
#include "core/base/asset.h"
#include "core/base/version.h"
#include "core/json/write.h"
#include "history/store/backup.h"

bool get_health(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    static const char *const statuses[] = {
        [STORE_SOUND] = "ok",
        [STORE_DAMAGED] = "database_damaged",
        [STORE_DETACHED] = "database_detached",
    };
    static_assert(sizeof statuses / sizeof *statuses == STORE_CONDITION_COUNT,
                  "Each condition has a name.");
    (void)request, (void)error;
    const Service *service = context;
    Error problem;
    StoreCondition condition = store_condition(service->store, &problem);
    open_object(&reply->body, NULL);
    put_string(&reply->body, "status", statuses[condition]);
    put_string(&reply->body, "version", tilescope_version);
    if (condition != STORE_SOUND) {
        reply->status = 500;
        put_string(&reply->body, "problem", problem.message);
    }
    close_object(&reply->body);
    return true;
}

bool get_openapi(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    (void)context, (void)request, (void)error;
    const Asset *document = asset_find("configs/openapi.json");
    text_append(&reply->body, document->data, document->size);
    return true;
}

bool get_backup(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    char moment[32] = "";
    struct tm parts;
    if (gmtime_r(&(time_t){time(NULL)}, &parts)) {
        strftime(moment, sizeof moment, "%Y%m%dT%H%M%SZ", &parts);
    }
    reply->content_type = "application/vnd.sqlite3";
    http_add_header(reply, "Content-Disposition", "attachment; filename=\"tilescope-%s.db\"",
                    moment);
    return store_back_up(service->store, request->abandoned, &reply->file, error);
}
