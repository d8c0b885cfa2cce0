#include "app/api/export_json.h"

#include "app/api/plan_json.h"
#include "app/api/request_json.h"
#include "core/base/arithmetic.h"
#include "core/formats/tar.h"
#include "core/json/write.h"

static void put_methods(Text *out, const Export *export)
{
    const Interface *interface = &export->interface;
    open_array(out, "methods");
    for (size_t i = 0; i < interface->chip_count; i++) {
        const Family *family = interface->chips[i].family;
        for (const ExportedMethod *each = export->methods;
             each < export->methods + export->method_count; each++) {
            if (each->generation == family->generation) {
                open_object(out, NULL);
                put_string(out, "family", family->name);
                put_string(out, "dtype", dtype_name(each->dtype));
                put_string(out, "method", each->method.name);
                put_bool(out, "exact", each->method.exactness == EXACTNESS_EXACT);
                close_object(out);
            }
        }
    }
    close_array(out);
}

void put_export_members(Text *out, const Export *export)
{
    put_string(out, "name", export->interface.name.camel);
    open_array(out, "warnings");
    for (size_t i = 0; i < export->warning_count; i++) {
        open_object(out, NULL);
        put_string(out, "code", export->warnings[i].code);
        put_string(out, "message", export->warnings[i].message);
        close_object(out);
    }
    close_array(out);
    open_array(out, "files");
    for (size_t i = 0; i < export->file_count; i++) {
        open_object(out, NULL);
        put_string(out, "path", export->files[i].path.data);
        put_string(out, "text", export->files[i].text.data);
        close_object(out);
    }
    close_array(out);
    put_methods(out, export);
    if (export->has_plan) {
        put_plan(out, "plan", &export->costs, &export->kernel, &export->plan);
    }
}

bool query_wants_archive(const HttpRequest *request, bool *wants, Error *error)
{
    static const Name formats[] = {{.name = "json"}, {"tar", {"archive"}}};
    int format = 0;
    bool valid = query_format(request, formats, COUNT_OF(formats), &format, error);
    *wants = format != 0;
    return valid;
}

void reply_with_archive(const Export *export, HttpReply *reply)
{
    const OperatorName *name = &export->interface.name;
    reply->content_type = "application/x-tar";
    http_add_header(reply, "Content-Disposition", "attachment; filename=\"%s.tar\"", name->snake);
    for (size_t i = 0; i < export->file_count; i++) {
        tar_add(&reply->body, name->camel, export->files[i].path.data, &export->files[i].text);
    }
    tar_finish(&reply->body);
}
