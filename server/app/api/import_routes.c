/* Imports: msprof's files become device runs, which can be listed and removed together. */
#include <ctype.h>
#include <stdlib.h>

#include "app/api/handlers.h"
#include "app/api/import_json.h"
#include "app/api/kernel_json.h"
#include "app/api/run_fields.h"
#include "core/base/arithmetic.h"
#include "core/base/encoding.h"
#include "core/json/write.h"
#include "history/profile/import.h"
#include "history/store/import.h"

#define OPTIONS                                                                                    \
    "chip", "label", "ops", "map", "dtype", "shape", "shape2", "cache", "decimal", "encoding"

enum {
    MAX_FIELD_BYTES = 16 * 1024
};

typedef struct {
    Json *fields;
    Chip chip;
    Costs costs;
    Text chip_figures;
    ImportRules rules;
    ImportRequest request;
    ImportReport report;
    ImportFile files[];
} Upload;

static char *trim(char *text)
{
    for (char *end = strchr(text, '\0'); end > text && isspace((unsigned char)end[-1]);) {
        *--end = '\0';
    }
    return text + strspn(text, " \t\r\n");
}

/* If a list is given twice, the two are joined. */
static bool add_field(Json *fields, const char *name, const char *value, Error *error)
{
    const char *earlier = json_text(json_member(fields, name));
    if (!*value) {
        return true;
    }
    if (earlier && strcmp(name, "ops") != 0 && strcmp(name, "map") != 0) {
        return strcmp(earlier, value) == 0 ||
               FAIL(error, ERROR_INVALID, name, "{%.60s} is given twice. Keep one.", name);
    }
    Text joined = {0};
    text_printf(&joined, "%s%s%s", earlier ? earlier : "", earlier ? "," : "", value);
    bool ok =
        joined.failed ? FAIL_NO_MEMORY(error) : json_set_text(fields, name, joined.data, error);
    text_free(&joined);
    return ok;
}

/* A part is a file if it has a filename, or if it is no option and has lines. */
static bool add_part(Upload *upload, const HttpPart *part, Error *error)
{
    static const char *const options[] = {OPTIONS};
    char bytes[MAX_FIELD_BYTES];
    size_t size = smaller(part->spooled.size, sizeof bytes);
    if (!span_read(&part->spooled, 0, bytes, size, error)) {
        return false;
    }
    bool is_option = false;
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        is_option |= strcmp(part->name, options[i]) == 0;
    }
    if (!is_option && (*part->filename || memchr(bytes, '\n', size))) {
        upload->files[upload->request.file_count++] = (ImportFile){part->filename, part->spooled};
        return true;
    }
    if (size < part->spooled.size) {
        return FAIL(error, ERROR_TOO_LARGE, part->name,
                    "The field {%.60s} has more than %d bytes. Shorten it.", part->name,
                    MAX_FIELD_BYTES);
    }
    Text value = {0};
    bool ok = size == 0 || (encoding_decode(bytes, size, NULL, part->name, &value, error) &&
                            add_field(upload->fields, part->name, trim(value.data), error));
    text_free(&value);
    return ok;
}

static bool gather(Upload *upload, const HttpRequest *request, Error *error)
{
    upload->fields = json_create_object(error);
    bool ok = upload->fields;
    for (size_t i = 0; ok && i < request->query_count; i++) {
        ok = add_field(upload->fields, request->query[i].name, request->query[i].value, error);
    }
    for (size_t i = 0; ok && i < request->part_count; i++) {
        ok = add_part(upload, &request->parts[i], error);
    }
    if (request->spooled.size > 0) {
        upload->files[upload->request.file_count++] = (ImportFile){"", request->spooled};
    }
    return ok && JSON_ALLOW(upload->fields, error, OPTIONS) &&
           (upload->request.file_count > 0 ||
            FAIL(error, ERROR_INVALID, NULL,
                 "There is no file. Send an msprof CSV as the body (curl --data-binary "
                 "@op_summary.csv), or several in a form (curl -F file=@OpBasicInfo.csv -F ...)."));
}

static bool add_mapping(ImportRules *rules, char *item, Error *error)
{
    char *sign = strchr(item, '=') ? strchr(item, '=') : strrchr(item, ':');
    if (!sign || sign == item) {
        return FAIL(error, ERROR_INVALID, "map",
                    "\"%.60s\" is no mapping. Write kernel:operator, as in MyKernel:less_equal.",
                    item);
    }
    *sign = '\0';
    return rules_add_mapping(rules, trim(item), trim(sign + 1), error);
}

/* The brackets and quotes of JSON are dropped, so that ["Add"] and {"a": "add"} are accepted too.
 */
static bool read_list(const Json *fields, const char *name, ImportRules *rules, Error *error)
{
    const char *text = json_text(json_member(fields, name));
    Text list = {0};
    for (; text && *text; text++) {
        text_append(&list, text, !strchr("[]{}\"", *text));
    }
    bool ok = !list.failed || FAIL_NO_MEMORY(error);
    for (char *rest = list.data; ok && rest;) {
        char *item = trim(strsep(&rest, ",;\n"));
        if (*item) {
            ok = strcmp(name, "map") == 0 ? add_mapping(rules, item, error)
                                          : rules_add_filter(rules, item, error);
        }
    }
    text_free(&list);
    return ok;
}

static bool read_rules(const Json *fields, ImportRules *rules, Error *error)
{
    const char *type = json_text(json_member(fields, "dtype"));
    DType dtype = DTYPE_COUNT;
    if (type && !dtype_parse(type, DTYPE_COUNT, "dtype", &dtype, error)) {
        return false;
    }
    rules->dtype = type ? dtype_name(dtype) : NULL;
    rules->shape_count = json_member(fields, "shape2") ? 2 : json_member(fields, "shape") != NULL;
    return (rules->shape_count == 0 || json_require(fields, "shape", "8,2048", error)) &&
           json_get_shape(fields, "shape", &rules->shapes[0], error) &&
           json_get_shape(fields, "shape2", &rules->shapes[1], error) &&
           read_list(fields, "ops", rules, error) && read_list(fields, "map", rules, error);
}

static bool read_options(const Service *service, Upload *upload, Error *error)
{
    static const Name marks[] = {
        [DECIMAL_POINT] = {"point", {".", "dot"}},
        [DECIMAL_COMMA] = {"comma", {","}},
    };
    const Json *fields = upload->fields;
    ImportRequest *request = &upload->request;
    int cache = 0, decimal = DECIMAL_UNKNOWN;
    request->label = "";
    if (!read_chip(service, fields, &upload->chip, error) ||
        !read_label(fields, &request->label, error) || !read_rules(fields, &upload->rules, error) ||
        !json_get_name(fields, "cache", cache_states, COUNT_OF(cache_states), &cache, error) ||
        !json_get_name(fields, "decimal", marks, COUNT_OF(marks), &decimal, error) ||
        !json_get_string(fields, "encoding", &request->encoding, error)) {
        return false;
    }
    upload->costs = calibrations_costs(service->model, &upload->chip);
    put_chip(&upload->chip_figures, NULL, &upload->chip);
    request->files = upload->files;
    request->decimal = (DecimalMark)decimal;
    request->rules = &upload->rules;
    request->chip = &upload->chip;
    request->costs = &upload->costs;
    request->chip_figures = upload->chip_figures.data;
    request->recipes = service->recipes;
    request->warm_cache = cache != 0;
    return !upload->chip_figures.failed || FAIL_NO_MEMORY(error);
}

bool import_runs(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    Upload *upload = calloc(1, sizeof *upload + (request->part_count + 1) * sizeof *upload->files);
    if (!upload) {
        return FAIL_NO_MEMORY(error);
    }
    upload->request.cancel = request->abandoned;
    reply->status = 201;
    bool ok = gather(upload, request, error) && read_options(service, upload, error) &&
              lease_take(request->lease, IMPORT_FOOTPRINT, error) &&
              import_profile(service->store, &upload->request, &upload->report, error) &&
              put_import_report(&reply->body, service, &upload->report, request->lease, error);
    json_free(upload->fields);
    text_free(&upload->chip_figures);
    free(upload);
    return ok;
}

static bool read_import_id(const HttpRequest *request, uint64_t *id, Error *error)
{
    return parse_run_id(request->argument, id) ||
           FAIL(error, ERROR_NOT_FOUND, "id",
                "There is no import \"%.40s\". Give the {import_id} of one of its runs.",
                request->argument);
}

bool get_import(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    uint64_t id = 0;
    Text ids = {0};
    ChipSigns signs = {0};
    bool ok = read_import_id(request, &id, error) &&
              store_list_import(service->store, id, &ids, error) &&
              store_read_signs(service->store, id, &signs, error);
    if (ok) {
        open_object(&reply->body, NULL);
        put_uint(&reply->body, "import_id", id);
        ok = put_chip_doubts(&reply->body, service, &signs, error) &&
             put_imported_runs(&reply->body, service, (const uint64_t *)ids.data,
                               ids.length / sizeof id, request->lease, error);
        close_object(&reply->body);
    }
    text_free(&ids);
    return ok;
}

bool undo_import(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    uint64_t id = 0;
    Text ids = {0};
    bool ok =
        read_import_id(request, &id, error) && store_undo_import(service->store, id, &ids, error);
    if (ok) {
        open_object(&reply->body, NULL);
        put_uint(&reply->body, "import_id", id);
        put_uint(&reply->body, "runs_deleted", ids.length / sizeof id);
        close_object(&reply->body);
    }
    text_free(&ids);
    return ok;
}
