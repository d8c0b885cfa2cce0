#include "app/api/form_json.h"

#include <ctype.h>

#include "app/api/body_limits.h"
#include "core/base/encoding.h"
#include "core/base/utf8.h"
#include "core/formats/tensor_file.h"

#define SPACE " \t\r\n"

HttpPart *form_part(const HttpRequest *request, const char *name)
{
    for (size_t i = 0; i < request->part_count; i++) {
        if (strcmp(request->parts[i].name, name) == 0) {
            return &request->parts[i];
        }
    }
    return NULL;
}

static bool is_plain_text(const Text *content)
{
    for (size_t i = 0; i < content->length; i++) {
        unsigned char byte = (unsigned char)content->data[i];
        if (iscntrl(byte) && !isspace(byte)) {
            return false;
        }
    }
    return utf8_is_valid(text_string(content), content->length);
}

static void trim_end(Text *text)
{
    while (text->length > 0 && isspace((unsigned char)text->data[text->length - 1])) {
        text->data[--text->length] = '\0';
    }
}

bool form_part_is_file(const HttpPart *part)
{
    const Text *content = &part->content;
    const char *text = text_string(content);
    if (npy_recognise(text, content->length) || filename_ends(part->filename, ".bin")) {
        return true;
    }
    if (filename_ends(part->filename, ".json")) {
        return false;
    }
    /* A few raw bytes may well be printable, so a file is taken as JSON only if it has brackets. */
    bool bracketed = (*text == '[' && strchr(text, ']')) || (*text == '{' && strchr(text, '}'));
    return (*part->filename && !bracketed) || !is_plain_text(content);
}

static bool add_member(Json *object, const char *name, Text *value, Lease *lease, Error *error)
{
    if (strcmp(name, "source") == 0) { /* It is never JSON, and its spaces are kept. */
        return json_set_text(object, name, text_string(value), error);
    }
    trim_end(value);
    const char *text = text_string(value) + strspn(text_string(value), SPACE);
    /* A shape has its own parser, which also reads a JSON array. */
    bool is_shape = strncmp(name, "shape", strlen("shape")) == 0 && *text != '"';
    if (strcmp(text, "null") == 0 || (*text && strchr("[{\"", *text) && !is_shape)) {
        return json_set_parsed(object, name, text, lease, error);
    }
    return !*text || json_set_text(object, name, text, error);
}

/* Gives the encoding that the form names, or NULL. Refuses a name that is unknown. */
static bool read_encoding(const HttpRequest *request, const char **encoding, Error *error)
{
    HttpPart *part = form_part(request, "encoding");
    *encoding = NULL;
    if (!part) {
        return true;
    }
    trim_end(&part->content);
    const char *name = text_string(&part->content) + strspn(text_string(&part->content), SPACE);
    *encoding = *name && strcmp(name, "null") != 0 ? name : NULL;
    return !*encoding || encoding_convert(&(SpoolSpan){0}, name, NULL, NULL, NULL, error);
}

static bool add_part(Json *object, const HttpPart *part, const char *encoding, Lease *lease,
                     Error *error)
{
    Text value = {0};
    /* A field left blank is absent, but a file that turns out empty is a mistake. */
    if (part->content.length == 0 && *part->filename) {
        return FAIL(error, ERROR_INVALID, part->name, "The file %.60s is empty.", part->filename);
    }
    /* `source` may come from a file without its name, as with curl -F "source=<file". */
    const char *named = *part->filename || strcmp(part->name, "source") == 0 ? encoding : NULL;
    bool added =
        part->content.length == 0 || (lease_take(lease, part->content.length, error) &&
                                      encoding_decode(part->content.data, part->content.length,
                                                      named, part->name, &value, error) &&
                                      add_member(object, part->name, &value, lease, error));
    text_free(&value);
    return added;
}

static bool is_listed(const char *name, const char *const *names)
{
    while (*names && strcmp(*names, name) != 0) {
        names++;
    }
    return *names != NULL;
}

static bool refuse_stray_file(const HttpPart *part, const char *const *tensors, Error *error)
{
    char known[MESSAGE_SIZE / 2] = "";
    for (; *tensors; tensors++) {
        list_add(known, sizeof known, *tensors);
    }
    return FAIL(error, ERROR_INVALID, part->name,
                "The part \"%.60s\" cannot be a tensor file. Name it one of: %s.", part->name,
                known);
}

static bool add_parts(Json *object, const HttpRequest *request, const char *const *tensors,
                      Error *error)
{
    const char *encoding = NULL;
    if (!read_encoding(request, &encoding, error)) {
        return false;
    }
    uint64_t field_bytes = 0, tensor_text_bytes = 0;
    for (size_t i = 0; i < request->part_count; i++) {
        const HttpPart *part = &request->parts[i];
        if (form_part(request, part->name) != part) {
            return FAIL(error, ERROR_INVALID, part->name,
                        "The form has two parts named \"%.60s\". Keep one.", part->name);
        }
        bool is_tensor = is_listed(part->name, tensors);
        if ((is_tensor && form_part_is_file(part)) || strcmp(part->name, "encoding") == 0) {
            continue;
        }
        if (!is_tensor && *tensors &&
            (filename_ends(part->filename, ".bin") || filename_ends(part->filename, ".npy"))) {
            return refuse_stray_file(part, tensors, error);
        }
        *(is_tensor ? &tensor_text_bytes : &field_bytes) += part->content.length;
        if (field_bytes > MAX_REQUEST || tensor_text_bytes > MAX_JSON_TENSORS) {
            return FAIL(error, ERROR_TOO_LARGE, part->name,
                        "The form has too much text: its fields may have %ju bytes in all, and "
                        "tensors in JSON %ju. Send large tensors as .npy or .bin files.",
                        MAX_REQUEST, MAX_JSON_TENSORS);
        }
        if (!add_part(object, part, encoding, request->lease, error)) {
            return false;
        }
    }
    return true;
}

Json *json_from_form(const HttpRequest *request, const char *const *tensors, Error *error)
{
    Json *object = json_create_object(error);
    if (object && !add_parts(object, request, tensors, error)) {
        json_free(object);
        return NULL;
    }
    return object;
}
