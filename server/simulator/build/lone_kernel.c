/* Builds a kernel that is launched directly. */
#include <stdio.h>
#include <stdlib.h>

#include "simulator/build/kernel_source.h"
#include "simulator/build/lone_signature.h"

enum {
    MAX_NAMED_VALUES = 64,
    MAX_SUBSTITUTIONS = 64,
};

typedef struct {
    const BuildRequest *request;
    const NamedValue *values;
    size_t value_count;
    LoneKernel *kernel;
    DeviceCode code;
    const KernelEntry *entry;
    int substitutions;
} LoneBuild;

static const char *take_value(const LoneBuild *build, const Token *name)
{
    for (size_t i = 0; i < build->value_count && i < MAX_NAMED_VALUES; i++) {
        if (token_is(name, build->values[i].name)) {
            build->kernel->values_used |= UINT64_C(1) << i;
            return build->values[i].value;
        }
    }
    return NULL;
}

static bool choose_entry(LoneBuild *build, Error *error)
{
    if (build->code.entry_count == 0) {
        return FAIL(error, ERROR_INVALID, NULL, "The project defines no __global__ function.");
    }
    const char *wanted = take_value(build, &(Token){.start = "kernel", .length = strlen("kernel")});
    char names[MESSAGE_SIZE / 2] = "";
    for (size_t i = 0; i < build->code.entry_count; i++) {
        build->entry = &build->code.entries[i];
        if (wanted ? token_is(build->entry->name, wanted) : build->code.entry_count == 1) {
            return true;
        }
        char name[API_NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", TOKEN_TEXT(build->entry->name));
        list_add(names, sizeof names, name);
    }
    return FAIL(error, ERROR_INVALID, NULL,
                "The project has several kernels: %s. Choose one with the argument \"kernel\".",
                names);
}

/* The < of the first launch of the entry that has template arguments, or NULL. */
static const Token *find_launch(const LoneBuild *build)
{
    for (size_t i = 0; i < build->code.sources.count; i++) {
        for (const Token *token = build->code.sources.items[i].tokens; token->length; token++) {
            if (token_equal(token, build->entry->name) && launch_after(token) &&
                launch_after(token) != token + 1) {
                return token + 1;
            }
        }
    }
    return NULL;
}

/* The definition of a name earlier in the same host function, or NULL. */
static const Token *find_local(const Token *use)
{
    for (const Token *token = use - 1; token_is_name(use) && token->removed; token--) {
        if (token_equal(token, use) && token_is(token + 1, "=") && token_is_name(token - 1)) {
            return token;
        }
    }
    return NULL;
}

/* The host function is not compiled, so its constants are replaced by their definitions. */
static void write_expression(LoneBuild *build, const Token *first, size_t count, Text *out)
{
    for (const Token *token = first; token < first + count; token++) {
        const Token *local = build->substitutions < MAX_SUBSTITUTIONS ? find_local(token) : NULL;
        text_add(out, isspace((unsigned char)token->start[-1]) ? " " : "");
        if (!local) {
            tokens_write(token, 1, out);
            continue;
        }
        build->substitutions++;
        bool is_type = token_is(local - 1, "using");
        text_add(out, is_type ? "" : "(");
        write_expression(build, local + 2, tokens_until(local + 2, ",;"), out);
        text_add(out, is_type ? "" : ")");
    }
}

static bool write_given(const char *value, ListItem parameter, Text *out)
{
    DType dtype;
    bool is_type = token_is(parameter.first, "typename") || token_is(parameter.first, "class");
    text_add(out, is_type && dtype_find(value, &dtype) ? dtype_c_name(dtype) : value);
    const char *end = value + (*value == '-');
    while (is_name_character(*end) || *end == ':') {
        end++;
    }
    return end > value && !*end;
}

static bool write_template_arguments(LoneBuild *build, Text *out, Error *error)
{
    ListItem parameters[MAX_LIST_ITEMS], launched[MAX_LIST_ITEMS];
    size_t count = list_split(build->entry->template_list, parameters);
    const Token *launch = find_launch(build);
    size_t launched_count = launch ? list_split(launch, launched) : 0;
    text_add(out, "<");
    for (size_t i = 0; i < count && i < MAX_LIST_ITEMS; i++) {
        const Token *name = declared_name(parameters[i]);
        const char *given = take_value(build, name);
        text_add(out, i > 0 ? ", " : "");
        if (!given && i < launched_count) {
            write_expression(build, launched[i].first, launched[i].count, out);
        } else if (!given && token_is(name + 1, "=")) {
            tokens_write(name + 2, tokens_until(name + 2, ",>"), out);
        } else if (!given || !write_given(given, parameters[i], out)) {
            char text[API_NAME_SIZE];
            snprintf(text, sizeof text, "%.*s", TOKEN_TEXT(name));
            return FAIL(error, ERROR_INVALID, text,
                        "The kernel is a template. Give its parameter %s a number or a type, as "
                        "you give its other arguments.",
                        text);
        }
    }
    text_add(out, ">");
    return true;
}

static void write_argument_records(const Sources *sources, size_t index, ListItem parameter,
                                   Text *out)
{
    const Token *name = declared_name(parameter), *opening = NULL;
    for (const Token *token = parameter.first; token < name && !opening; token++) {
        opening = struct_find(sources, token);
    }
    text_printf(out, "TS_DESCRIBE_WHOLE(%zu, TsArgument<%zu>, %.*s)\n", index, index,
                TOKEN_TEXT(name));
    if (opening) {
        char type[API_NAME_SIZE];
        snprintf(type, sizeof type, "std::remove_pointer_t<TsArgument<%zu>>", index);
        text_add(out, "#ifndef " NO_FIELDS_MACRO "\n");
        layout_write_fields(sources, opening, type, index, out);
        text_add(out, "#endif\n");
    }
}

static bool write_source(LoneBuild *build, Text *source, Error *error)
{
    const KernelEntry *entry = build->entry;
    Text function = {0};
    entry_write_name(entry, &function);
    bool named = !entry->template_list || write_template_arguments(build, &function, error);
    kernel_source_write_entry(entry->source->file->path, entry->name->line, text_string(&function),
                              source);
    source->failed |= function.failed;
    text_free(&function);

    ListItem parameters[MAX_LIST_ITEMS];
    size_t count = list_split(entry->name + 1, parameters);
    text_add(source, "template <size_t INDEX>\n"
                     "using TsArgument = typename tilescope::ParameterOf<INDEX, TsKernel>::Type;\n"
                     "TS_BEGIN_RECORDS(ts_arguments)\n");
    for (size_t i = 0; i < count && i < MAX_PARAMETERS; i++) {
        write_argument_records(&build->code.sources, i, parameters[i], source);
    }
    text_add(source, "TS_END_RECORDS\n");
    return named;
}

static BuildResult describe(const LoneBuild *build, const BuiltLibrary *library, Error *error)
{
    LayoutRecords *records = layout_read(library, error);
    if (!records) {
        return BUILD_ERROR;
    }
    const Token *refused = lone_signature_make(build->entry, records, build->kernel);
    free(records);
    if (!refused) {
        return BUILD_DONE;
    }
    OperatorFinding *finding =
        report_finding(build->request->findings, FAULT_NOT_MODELLED, SEVERITY_WARNING,
                       build->entry->source->file->path, refused->line);
    if (finding) {
        char name[API_NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", TOKEN_TEXT(refused));
        message_format(finding->message, MESSAGE_SIZE,
                       "The kernel's parameter %s has a type that Tilescope cannot fill in, or the "
                       "kernel has more parameters and fields than Tilescope can hold.",
                       name);
    }
    return BUILD_REFUSED;
}

BuildResult build_lone_kernel(Builder *builder, const BuildRequest *request, const Family *family,
                              const NamedValue *values, size_t value_count, BuiltLibrary *library,
                              LoneKernel *kernel, Error *error)
{
    memset(kernel, 0, sizeof *kernel);
    LoneBuild build = {
        .request = request, .values = values, .value_count = value_count, .kernel = kernel};
    Text source = {0};
    BuildResult result = BUILD_ERROR;
    if (device_code_read(request->project, &build.code, error) && choose_entry(&build, error) &&
        write_source(&build, &source, error)) {
        const KernelSource generated = {
            .code = &build.code, .family = family, .source = &source, .describes_fields = true};
        result = kernel_source_compile(builder, request, &generated, library, error);
    }
    result = result == BUILD_DONE ? describe(&build, library, error) : result;
    text_free(&source);
    device_code_free(&build.code);
    return result;
}
