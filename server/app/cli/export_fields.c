#include "app/cli/export_fields.h"

#include <stdio.h>

#include "core/base/arithmetic.h"
#include "core/base/encoding.h"
#include "core/base/utf8.h"
#include "core/formats/tensor_file.h"
#include "core/json/write.h"
#include "planner/describe/description.h"
#include "planner/methods/source.h"

#define MARK_START "⟦"
#define MARK_END "⟧"
#define OPERAND_FLAGS "--input/--output/--temp"
#define MAX_SOURCE_FILE MIB

/* The fields that one flag stands for. A switch sets its field to `value`. */
static const struct {
    const char *flag, *field, *value;
} plain_fields[] = {
    {"--op", "op", NULL},
    {"--name", "name", NULL},
    {"--method", "method", NULL},
    {"--shape", "shape", NULL},
    {"--shape2", "shape2", NULL},
    {"--axis", "axis", NULL},
    {"--keep-dims", "keep_dims", "true"},
    {"--no-broadcast", "broadcast", "false"},
    {"--block-dim", "block_dim", NULL},
    {"--tile-length", "tile_length", NULL},
    {"--buffers", "buffers", NULL},
    {"--language", "language", NULL},
};

static const struct {
    const char *field, *flag;
} other_fields[] = {
    {"chip", "--chip"},       {"chips", "--chip"},         {"dtype", "--dtype"},
    {"dtypes", "--dtype"},    {"source", "--source"},      {"encoding", "--encoding"},
    {"names", OPERAND_FLAGS}, {"operands", OPERAND_FLAGS},
};

static const char *const role_flags[] = {
    [ROLE_INPUT] = "--input", [ROLE_OUTPUT] = "--output", [ROLE_TEMPORARY] = "--temp"};

static bool is_given(const VerbOptions *options, const char *flag)
{
    return verb_options_field(options, flag) != NULL;
}

static bool check_replacement_flags(const VerbOptions *options, Error *error)
{
    static const char *const refused[] = {"--name",   "--input", "--output",   "--temp",
                                          "--source", "--axis",  "--keep-dims"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        if (is_given(options, refused[i])) {
            return FAIL(error, ERROR_INVALID, NULL,
                        "{--like} copies the name and tensors of an element-wise operator. Leave "
                        "out {%s}.",
                        refused[i]);
        }
    }
    return true;
}

static bool check_new_flags(const VerbOptions *options, Error *error)
{
    if (!is_given(options, "--op") && !is_given(options, "--output")) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "Say what to export with {--op}, with {--input} and {--output}, or with "
                    "{--like}. `tilescope export --help` says how.");
    }
    if (!is_given(options, "--chip")) {
        return FAIL(error, ERROR_INVALID, NULL, "Name a chip with {--chip}, such as Ascend910B1.");
    }
    const char *method = verb_options_field(options, "--method");
    if (method && name_equal(method, SOURCE_METHOD) && !is_given(options, "--source")) {
        return FAIL(error, ERROR_INVALID, NULL, "Name the file of your recipe with {--source}.");
    }
    return is_given(options, "--dtype") || !is_given(options, "--op") ||
           FAIL(error, ERROR_INVALID, NULL, "Name a type with {--dtype}, such as float16.");
}

static bool add_chip(VerbCall *call, const char *name, Text *list, Error *error)
{
    bool is_all = name_equal(name, "all");
    if (call->project && (list->length > 0 || is_all)) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "A replacement has the original's chips. Give one {--chip}, on which both are "
                    "timed.");
    }
    Chip chip;
    if (!is_all && !(verb_find_chip(call, name, &chip, error) &&
                     catalogue_put(call->catalogue, &chip, error))) {
        return false;
    }
    text_printf(list, "%s%s", list->length ? "," : "", is_all ? name : chip.name);
    return true;
}

static void put_text(Text *out, const char *key, Text *text)
{
    if (text->data) {
        put_string(out, key, text->data);
    }
    out->failed |= text->failed;
    text_free(text);
}

static bool put_lists(Text *out, VerbCall *call, Error *error)
{
    const VerbOptions *options = &call->options;
    Text chips = {0}, dtypes = {0};
    bool added = true;
    for (const NamedValue *at = options->fields;
         added && at < options->fields + options->field_count; at++) {
        if (strcmp(at->name, "--chip") == 0) {
            added = add_chip(call, at->value, &chips, error);
        } else if (strcmp(at->name, "--dtype") == 0) {
            text_printf(&dtypes, "%s%s", dtypes.length ? "," : "", at->value);
        }
    }
    put_text(out, "chip", &chips);
    put_text(out, "dtype", &dtypes);
    return added;
}

/* The text is NAME or NAME:TYPE. */
static bool put_operand(Text *out, const VerbOptions *options, Role role, const char *text,
                        Error *error)
{
    const char *flag = role_flags[role], *colon = strchr(text, ':');
    DType dtype;
    if (colon && !dtype_parse(colon + 1, DTYPE_COUNT, "TYPE", &dtype, error)) {
        return FAIL(error, ERROR_INVALID, NULL, "In {%s} %.60s: %s", flag, text, error->message);
    }
    if (!colon && !is_given(options, "--dtype")) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "{%s} %.60s has no type. Write it as NAME:TYPE, or give {--dtype}.", flag,
                    text);
    }
    Text name = {0};
    text_append(&name, text, strcspn(text, ":"));
    open_object(out, NULL);
    put_string(out, "name", text_string(&name));
    put_string(out, "role", operand_roles[role].name);
    put_string(out, "dtype", colon ? dtype_name(dtype) : NULL);
    close_object(out);
    out->failed |= name.failed;
    text_free(&name);
    return true;
}

static bool put_operand_list(Text *out, const VerbOptions *options, Error *error)
{
    bool valid = true;
    open_array(out, "operands");
    for (Role role = 0; role < COUNT_OF(role_flags); role++) {
        for (size_t i = 0; valid && i < options->field_count; i++) {
            valid = strcmp(options->fields[i].name, role_flags[role]) != 0 ||
                    put_operand(out, options, role, options->fields[i].value, error);
        }
    }
    close_array(out);
    return valid;
}

/* With --op, the flags of operands say what a user's recipe calls x1, x2 and y. */
static bool put_recipe_names(Text *out, const VerbOptions *options, Error *error)
{
    const char *names[FIRST_TEMPORARY] = {0};
    size_t count = 0;
    for (const NamedValue *at = options->fields; at < options->fields + options->field_count;
         at++) {
        if (strcmp(at->name, "--input") == 0) {
            names[names[SLOT_X1] ? SLOT_X2 : SLOT_X1] = at->value;
        } else if (strcmp(at->name, "--output") == 0) {
            names[SLOT_Y] = at->value;
        } else if (strcmp(at->name, "--temp") != 0) {
            continue;
        }
        count++;
    }
    if (count == 0) {
        return true;
    }
    if (count != FIRST_TEMPORARY || !names[SLOT_X2] || !names[SLOT_Y] ||
        !is_given(options, "--source")) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "With {--op}, give {--input} twice and {--output} once, to name the tensors in "
                    "{--source}. For the general template, leave out {--op}.");
    }
    open_object(out, "names");
    for (int slot = 0; slot < FIRST_TEMPORARY; slot++) {
        put_string(out, operand_names[slot], names[slot]);
    }
    close_object(out);
    return true;
}

static bool put_source(Text *out, const VerbOptions *options, Error *error)
{
    const char *path = verb_options_field(options, "--source");
    const char *encoding = verb_options_field(options, "--encoding");
    if (!path) {
        return !encoding || FAIL(error, ERROR_INVALID, NULL,
                                 "{--encoding} is that of {--source}. Give both, or neither.");
    }
    Text bytes = {0}, text = {0};
    bool read =
        text_read_file(&bytes, path, MAX_SOURCE_FILE, error) &&
        encoding_decode(text_string(&bytes), bytes.length, encoding, "source", &text, error);
    put_string(out, "source", text_string(&text));
    text_free(&bytes);
    text_free(&text);
    return read;
}

static void put_plain_fields(Text *out, const VerbOptions *options)
{
    for (size_t i = 0; i < COUNT_OF(plain_fields); i++) {
        const char *value = verb_options_field(options, plain_fields[i].flag);
        if (value) {
            put_string(out, plain_fields[i].field,
                       plain_fields[i].value ? plain_fields[i].value : value);
        }
    }
}

static bool put_fields(Text *out, VerbCall *call, Error *error)
{
    const VerbOptions *options = &call->options;
    put_plain_fields(out, options);
    if (!put_lists(out, call, error) || !put_source(out, options, error)) {
        return false;
    }
    if (call->project || is_given(options, "--op")) {
        return put_recipe_names(out, options, error);
    }
    return put_operand_list(out, options, error);
}

Json *export_fields_from_flags(VerbCall *call, Error *error)
{
    if (!(call->project ? check_replacement_flags : check_new_flags)(&call->options, error)) {
        return NULL;
    }
    Text text = {0};
    open_object(&text, NULL);
    bool written = put_fields(&text, call, error);
    close_object(&text);
    Json *body = written && (!text.failed || FAIL_NO_MEMORY(error))
                     ? json_parse(text.data, text.length, NULL, error)
                     : NULL;
    text_free(&text);
    return body;
}

/* A name that no flag stands for is kept. */
static const char *flag_of(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(plain_fields); i++) {
        if (strcmp(name, plain_fields[i].field) == 0) {
            return plain_fields[i].flag;
        }
    }
    for (size_t i = 0; i < COUNT_OF(other_fields); i++) {
        if (strcmp(name, other_fields[i].field) == 0) {
            return other_fields[i].flag;
        }
    }
    return name;
}

void export_fields_as_flags(char message[MESSAGE_SIZE])
{
    Text plain = {0};
    char *rest = message;
    for (char *start, *end; (start = strstr(rest, MARK_START)) && (end = strstr(start, MARK_END));
         rest = end + strlen(MARK_END)) {
        *start = *end = '\0';
        text_printf(&plain, "%s%s", rest, flag_of(start + strlen(MARK_START)));
    }
    text_add(&plain, rest);
    snprintf(message, MESSAGE_SIZE, "%s", text_string(&plain));
    utf8_drop_cut_characters(message);
    text_free(&plain);
}
