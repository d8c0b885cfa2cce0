#include "simulator/build/layout.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"

enum {
    MAX_NESTING = 4
};

typedef struct {
    const Sources *sources;
    const char *type;
    size_t argument;
    size_t budget; /* how many more members are looked at */
    Text *out;
} FieldWriter;

static const char *const not_fields[] = {"static",   "using", "typedef",      "friend",
                                         "template", "enum",  "struct",       "class",
                                         "operator", "union", "static_assert"};

/* Gives the { of a definition that starts at `token` and has this name, or NULL. */
static const Token *struct_at(const Token *token, const Token *name)
{
    if (!token_is(token, "struct") && !token_is(token, "class")) {
        return NULL;
    }
    const Token *own = token + 1;
    if (token_is(own, "alignas") || token_is(own, "__attribute__")) {
        own += 1 + tokens_in_brackets(own + 1);
    }
    if (token_is(own, "{") && token_is(token - 1, "typedef")) {
        return token_equal(own + tokens_in_brackets(own), name) ? own : NULL;
    }
    if (!token_equal(own, name)) {
        return NULL;
    }
    const Token *opening = token_is(own + 1, ":") ? own + tokens_until(own, "{;") : own + 1;
    return token_is(opening, "{") ? opening : NULL;
}

const Token *struct_find(const Sources *sources, const Token *name)
{
    for (size_t i = 0; token_is_name(name) && i < sources->count; i++) {
        for (const Token *token = sources->items[i].tokens; token->length; token++) {
            const Token *opening = struct_at(token, name);
            if (opening) {
                return opening;
            }
        }
    }
    return NULL;
}

static void write_struct(FieldWriter *writer, const Token *opening, const char *prefix, int depth);

static void write_field(FieldWriter *writer, const Token *type, const Token *name,
                        const char *prefix, int depth)
{
    char path[TS_LAYOUT_NAME_SIZE];
    int length = snprintf(path, sizeof path - 1, "%s%.*s", prefix, TOKEN_TEXT(name));
    if (length >= (int)sizeof path - 1) {
        return;
    }
    const Token *nested = token_is(name + 1, "[") ? NULL : struct_find(writer->sources, type);
    if (nested) {
        memcpy(path + length, ".", 2);
        write_struct(writer, nested, path, depth + 1);
    } else {
        text_printf(writer->out, "TS_DESCRIBE_FIELD(%zu, %s, %s)\n", writer->argument, writer->type,
                    path);
    }
}

/* Writes the fields of one member declaration, and gives the token after it. */
static const Token *write_member(FieldWriter *writer, const Token *first, const char *prefix,
                                 int depth)
{
    const Token *stop = first + tokens_until(first, ";,=[{(:}");
    while (token_is(stop, ":") && token_is(stop + 1, ":")) {
        stop += 2 + tokens_until(stop + 2, ";,=[{(:}");
    }
    if (token_is(stop, ":") && stop == first + 1) { /* such as "public:" */
        return stop + 1;
    }
    bool is_field =
        stop - first >= 2 && !token_among(stop, "(:") && !token_is(stop - 1, "operator");
    for (size_t i = 0; i < COUNT_OF(not_fields); i++) {
        is_field &= !token_is(first, not_fields[i]);
    }
    if (!is_field) {
        stop += tokens_until(stop, ";{}");
        return stop + (token_is(stop, "{") ? tokens_in_brackets(stop) : stop->length > 0);
    }
    for (const Token *name = stop - 1, *type = stop - 2; writer->budget > 0; name = stop + 1) {
        writer->budget--;
        if (token_is_name(name)) {
            write_field(writer, type, name, prefix, depth);
        }
        stop = name + tokens_until(name, ",;}");
        if (!token_is(stop, ",")) {
            break;
        }
    }
    return stop + (stop->length > 0);
}

static void write_struct(FieldWriter *writer, const Token *opening, const char *prefix, int depth)
{
    if (depth > MAX_NESTING) {
        return;
    }
    bool has_base = token_is_name(opening - 1) &&
                    (token_is(opening - 2, ":") || token_is(opening - 2, "public"));
    const Token *base = has_base ? struct_find(writer->sources, opening - 1) : NULL;
    if (base) {
        write_struct(writer, base, prefix, depth + 1);
    }
    const Token *closing = opening + tokens_in_brackets(opening) - 1;
    for (const Token *member = opening + 1; member < closing && writer->budget > 0;) {
        member = write_member(writer, member, prefix, depth);
    }
}

void layout_write_fields(const Sources *sources, const Token *opening, const char *type,
                         size_t argument, Text *out)
{
    FieldWriter writer = {sources, type, argument, MAX_STRUCT_FIELDS, out};
    write_struct(&writer, opening, "", 0);
}

static bool makes_sense(const TsLayoutRecord *record)
{
    size_t length = 0;
    while (length < TS_LAYOUT_NAME_SIZE - 1 &&
           (is_name_character(record->name[length]) || record->name[length] == '.')) {
        length++;
    }
    bool is_modelled = record->type < DTYPE_COUNT;
    return length > 0 && !record->name[length] && record->type <= DTYPE_NOT_MODELLED &&
           (!is_modelled || dtype_size((DType)record->type) == record->element_size) &&
           record->count > 0 && record->element_size > 0 &&
           record->whole_size <= MAX_TILING_BYTES &&
           record->offset + (uint64_t)record->count * record->element_size <= record->whole_size;
}

LayoutRecords *layout_read(const BuiltLibrary *library, Error *error)
{
    Text bytes = {0};
    LayoutRecords *records = NULL;
    if (text_read_file(&bytes, library->path, 64 * MIB, error)) {
        records = calloc(1, sizeof *records);
        (void)(records || FAIL_NO_MEMORY(error));
    }
    for (size_t at = 0; records && records->count < MAX_STRUCT_FIELDS &&
                        at + sizeof(TsLayoutRecord) <= bytes.length;
         at += _Alignof(TsLayoutRecord)) {
        if (memcmp(bytes.data + at, &(uint64_t){TS_LAYOUT_MARK}, sizeof(uint64_t)) == 0) {
            TsLayoutRecord *record = &records->items[records->count];
            memcpy(record, bytes.data + at, sizeof *record);
            records->count += makes_sense(record);
        }
    }
    text_free(&bytes);
    return records;
}
