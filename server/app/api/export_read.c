#include "app/api/export_read.h"

#include <stdio.h>

#include "app/api/export_axis_read.h"
#include "app/api/kernel_json.h"
#include "app/api/operands_json.h"
#include "app/api/tiling_json.h"
#include "core/base/arithmetic.h"

enum {
    MAX_WORDS = 64
};

/* The names in a field that takes several. */
typedef struct {
    const char *field;
    size_t count;
    char items[MAX_WORDS][CHIP_NAME_SIZE + 1]; /* A longer one is cut, and then names nothing. */
} Words;

static bool add_words(Words *words, const char *text, Error *error)
{
    static const char separators[] = ", \t\r\n";
    if (!text) {
        return FAIL(error, ERROR_INVALID, words->field, "{%s} must be a name or a list of names.",
                    words->field);
    }
    while (*(text += strspn(text, separators))) {
        if (words->count == MAX_WORDS) {
            return FAIL(error, ERROR_INVALID, words->field, "{%s} may have at most %d names.",
                        words->field, MAX_WORDS);
        }
        size_t length = strcspn(text, ",\r\n");
        snprintf(words->items[words->count++], sizeof *words->items, "%.*s", (int)length, text);
        text += length;
    }
    return true;
}

/* Either field may hold one name, an array of names, or names with commas between them. */
static bool read_words(const Json *body, const char *one, const char *several, Words *words,
                       Error *error)
{
    if (json_member(body, one) && json_member(body, several)) {
        return FAIL(error, ERROR_INVALID, several, "Give {%s} or {%s}, not both.", one, several);
    }
    words->field = json_member(body, several) ? several : one;
    words->count = 0;
    const Json *member = json_member(body, words->field);
    if (!json_is_array(member)) {
        return !member || add_words(words, json_text(member), error);
    }
    JSON_EACH (item, member) {
        if (!add_words(words, json_text(item), error)) {
            return false;
        }
    }
    return true;
}

static bool means_all(const Words *words)
{
    return words->count == 1 && name_equal(words->items[0], "all");
}

static bool read_chips(Catalogue *chips, const Json *body, ExportRequest *request, Error *error)
{
    Words words;
    if (!read_words(body, "chip", "chips", &words, error)) {
        return false;
    }
    if (means_all(&words)) {
        words.count = 0;
        add_words(&words, "910B1, 910_9391, 310B4, 310P3, 910A, 950PR_9599", error);
    }
    if (words.count == 0 || words.count > MAX_EXPORT_CHIPS) {
        return json_require(body, words.field, "\"Ascend910B1\"", error) &&
               FAIL(error, ERROR_INVALID, words.field,
                    "{%s} needs from 1 to %d chips. One chip stands for its whole family.",
                    words.field, MAX_EXPORT_CHIPS);
    }
    for (size_t i = 0; i < words.count; i++) {
        if (!catalogue_find(chips, words.items[i], words.field, &request->chips[i], error)) {
            error->kind = ERROR_INVALID; /* the route exists; it is the field that is wrong */
            return false;
        }
    }
    request->chip_count = words.count;
    return true;
}

bool read_export_dtypes(const Json *body, int known, ExportRequest *request, Error *error)
{
    Words words;
    if (!read_words(body, "dtype", "dtypes", &words, error)) {
        return false;
    }
    request->every_dtype = means_all(&words);
    DTypeSet listed = 0;
    for (size_t i = 0; i < (request->every_dtype ? DTYPE_INPUT_COUNT : words.count); i++) {
        DType dtype = (DType)i;
        if (!request->every_dtype &&
            !dtype_parse(words.items[i], known, words.field, &dtype, error)) {
            return false;
        }
        if (!(listed & DTYPE_BIT(dtype))) {
            request->dtypes[request->dtype_count++] = dtype;
        }
        listed |= DTYPE_BIT(dtype);
    }
    return request->dtype_count > 0 || !json_member(body, words.field) ||
           FAIL(error, ERROR_INVALID, words.field, "{%s} names no type.", words.field);
}

static bool read_recipe_kind(const Json *body, ExportRequest *request, Error *error)
{
    request->kind = EXPORT_RECIPE;
    return read_operator(body, &request->kernel.op, error) &&
           read_export_dtypes(body, DTYPE_INPUT_COUNT, request, error) &&
           (request->dtype_count > 0 || json_require(body, "dtype", "\"float16\"", error)) &&
           read_method(body, &request->kernel, request->operands, error);
}

static bool is_blank(const char *text)
{
    return !text[strspn(text, " \t\r\n")];
}

static bool read_general_kind(const Json *body, ExportRequest *request, Error *error)
{
    request->kind = EXPORT_GENERAL;
    OperandList list;
    if (!refuse_recipe_fields(body, "source", error) ||
        !json_get_string(body, "source", &request->kernel.source, error) ||
        !read_export_dtypes(body, DTYPE_COUNT, request, error)) {
        return false;
    }
    const char *first = request->dtype_count > 0 ? dtype_name(request->dtypes[0]) : NULL;
    if (!read_operand_list(body, first, &list, error)) {
        return false;
    }
    const Json *array = json_member(body, "operands");
    JSON_EACH (item, json_is_array(array) ? array : NULL) {
        size_t i = request->operand_count++;
        request->operands[i] = list.operands[i];
        request->operands[i].name =
            memcpy(request->operand_names[i], list.operands[i].name, BUFFER_NAME_SIZE);
        request->operands[i].dtype =
            json_member(item, "dtype") ? list.operands[i].dtype : DTYPE_OF_VARIANT;
    }
    if (request->kernel.source && is_blank(request->kernel.source)) {
        request->kernel.source = NULL;
    }
    request->dtype_count = larger(request->dtype_count, 1); /* Each operand has its own type. */
    return true;
}

static bool read_axis_kind(const Json *body, ExportRequest *request, Error *error)
{
    request->kind = EXPORT_AXIS;
    return read_axis_request(body, &request->axis, error) &&
           read_export_dtypes(body, DTYPE_INPUT_COUNT, request, error) &&
           (request->dtype_count > 0 || json_require(body, "dtype", "\"float16\"", error));
}

static bool read_kind(const Json *body, ExportRequest *request, Error *error)
{
    if (asks_for_axis(body)) {
        return read_axis_kind(body, request, error);
    }
    return json_member(body, "operands") ? read_general_kind(body, request, error)
                                         : read_recipe_kind(body, request, error);
}

static bool read_typical_shapes(const Json *body, ExportRequest *request, Error *error)
{
    request->shapes[0] =
        request->kind == EXPORT_AXIS ? usual_axis_shape(&request->axis) : (Shape){2, {4096, 1024}};
    if (!json_get_shape(body, "shape", &request->shapes[0], error)) {
        return false;
    }
    request->shapes[1] = request->shapes[0];
    return json_get_shape(body, "shape2", &request->shapes[1], error);
}

static bool read_language(const Json *body, Language *language, Error *error)
{
    const char *name = NULL;
    *language = audience_get().language;
    return json_get_string(body, "language", &name, error) &&
           (!name || language_find(name, language) ||
            FAIL(error, ERROR_INVALID, "language",
                 "Unknown {language} \"%.60s\". Use one of: en, zh.", name));
}

bool read_export_settings(const Json *body, ExportRequest *request, Error *error)
{
    bool broadcasts = true;
    bool read = read_typical_shapes(body, request, error) &&
                read_plan_request(body, &request->tiling, error) &&
                json_get_bool(body, "broadcast", &broadcasts, error) &&
                read_language(body, &request->language, error);
    request->same_shapes = !broadcasts;
    return read;
}

bool read_export_request(Catalogue *chips, const Json *body, ExportRequest *request, Error *error)
{
    *request = (ExportRequest){0};
    if (!JSON_ALLOW(body, error, KERNEL_FIELDS, SHAPE_FIELDS, TILING_FIELDS, AXIS_FIELDS, "name",
                    "chips", "dtypes", "operands", "broadcast", "language") ||
        !read_chips(chips, body, request, error) ||
        !read_kernel_settings(body, &request->kernel, error) || !read_kind(body, request, error) ||
        !read_export_settings(body, request, error)) {
        return false;
    }
    return json_get_string(body, "name", &request->name, error);
}
