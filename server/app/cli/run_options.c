#include "app/cli/run_options.h"

#include <errno.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "core/base/name.h"

enum {
    DEFAULT_SECONDS = 10,
    MAX_SECONDS = 86400,
    FLAG_SIZE = 64,
};

typedef struct Flag Flag;
struct Flag {
    const char *name, *placeholder; /* a switch has an empty placeholder */
    bool (*read)(const Flag *flag, char *value, RunOptions *options, Error *error);
    size_t detail; /* the offset of its member of RunOptions, or its kind of TensorOption */
    const char *help;
};

static void *member_of(const Flag *flag, RunOptions *options)
{
    return (char *)options + flag->detail;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
static bool read_switch(const Flag *flag, char *value, RunOptions *options, Error *error)
{
    *(bool *)member_of(flag, options) = true;
    return !value || FAIL(error, ERROR_INVALID, NULL, "{%s} takes no value.", flag->name);
}

static bool refuse_repeat(const Flag *flag, Error *error)
{
    return FAIL(error, ERROR_INVALID, NULL, "{%s} is given twice.", flag->name);
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
static bool read_text(const Flag *flag, char *value, RunOptions *options, Error *error)
{
    const char **member = member_of(flag, options);
    bool is_first = !*member;
    *member = value;
    return is_first || refuse_repeat(flag, error);
}

static bool read_between(const Flag *flag, const char *value, uint64_t least, uint64_t most,
                         RunOptions *options, Error *error)
{
    uint64_t *number = member_of(flag, options);
    errno = 0;
    *number = strtoull(value, NULL, 10);
    return (!value[strspn(value, "0123456789")] && errno == 0 && *number >= least &&
            *number <= most) ||
           FAIL(error, ERROR_INVALID, NULL, "{%s} needs a whole number from %ju to %ju.",
                flag->name, least, most);
}

static bool read_seed(const Flag *flag, char *value, RunOptions *options, Error *error)
{
    return read_between(flag, value, 0, UINT64_MAX, options, error);
}

static bool read_block_dim(const Flag *flag, char *value, RunOptions *options, Error *error)
{
    return read_between(flag, value, 1, MAX_BLOCK_DIM, options, error);
}

static bool read_seconds(const Flag *flag, char *value, RunOptions *options, Error *error)
{
    return read_between(flag, value, 1, MAX_SECONDS, options, error);
}

/* Ends the name, and gives what follows it. `count` options of this sort were read before. */
static char *cut_name(const Flag *flag, char *text, size_t count, Error *error)
{
    char *equals = strchr(text, '=');
    if (!equals || equals == text) {
        error_set(error, ERROR_INVALID, NULL, "Write {%s} %s, not \"%.80s\".", flag->name,
                  flag->placeholder, text);
        return NULL;
    }
    if (count == MAX_NAMED_OPTIONS) {
        error_set(error, ERROR_INVALID, NULL, "{%s} is given too many times.", flag->name);
        return NULL;
    }
    *equals = '\0';
    return equals + 1;
}

static bool read_attribute(const Flag *flag, char *text, RunOptions *options, Error *error)
{
    const char *value = cut_name(flag, text, options->attribute_count, error);
    if (value) {
        options->attributes[options->attribute_count++] = (AttributeRequest){text, value};
    }
    return value != NULL;
}

static bool read_tensor(const Flag *flag, char *text, RunOptions *options, Error *error)
{
    const char *value = cut_name(flag, text, options->tensor_count, error);
    if (!value) {
        return false;
    }
    TensorOption *tensor = &options->tensors[options->tensor_count++];
    *tensor = (TensorOption){.kind = flag->detail, .name = text};
    if (tensor->kind == TENSOR_SHAPE) {
        return shape_parse(value, flag->name, &tensor->shape, error);
    }
    if (tensor->kind == TENSOR_DTYPE) {
        return dtype_parse(value, DTYPE_COUNT, flag->name, &tensor->dtype, error);
    }
    tensor->path = value;
    return true;
}

/* A shape or a type, with or without a tensor's name. */
static bool read_property(const Flag *flag, char *text, RunOptions *options, Error *error)
{
    if (strchr(text, '=')) {
        return read_tensor(flag, text, options, error);
    }
    bool is_shape = flag->detail == TENSOR_SHAPE;
    bool *given = is_shape ? &options->has_shape : &options->has_dtype;
    if (*given) {
        refuse_repeat(flag, error);
        error_add(error, "For one tensor alone, put its name and = before the value.");
        return false;
    }
    *given = true;
    return is_shape ? shape_parse(text, flag->name, &options->shape, error)
                    : dtype_parse(text, DTYPE_COUNT, flag->name, &options->dtype, error);
}

#define MEMBER(name) offsetof(RunOptions, name)

static const Flag flags[] = {
    {"--chip", "NAME", read_text, MEMBER(chip),
     TRANSLATABLE("The chip, such as Ascend910B1, or its .ini file")},
    {"--input", "NAME=FILE", read_tensor, TENSOR_INPUT,
     TRANSLATABLE("An input, as .npy or raw bytes. Others are generated")},
    {"--output", "NAME=FILE", read_tensor, TENSOR_OUTPUT,
     TRANSLATABLE("Save an output, as .npy or else as raw bytes")},
    {"--golden", "NAME=FILE", read_tensor, TENSOR_GOLDEN,
     TRANSLATABLE("Compare an output with this file")},
    {"--dtype", "[NAME=]TYPE", read_property, TENSOR_DTYPE,
     TRANSLATABLE("The type of the first input, or of the named tensor")},
    {"--shape", "[NAME=]SHAPE", read_property, TENSOR_SHAPE,
     TRANSLATABLE("The shape of every input (8,2048), or of the named tensor")},
    {"--seed", "N", read_seed, MEMBER(seed), TRANSLATABLE("The seed for generated inputs (0)")},
    {"--attr", "NAME=VALUE", read_attribute, 0, TRANSLATABLE("An attribute, such as axes=0,2")},
    {"--block-dim", "N", read_block_dim, MEMBER(block_dim),
     TRANSLATABLE("BLOCK_DIM, for a kernel that has no host code")},
    {"--arg", "NAME=VALUE", read_attribute, 0,
     TRANSLATABLE("An argument, for a kernel that has no host code")},
    {"--tiling-only", "", read_switch, MEMBER(tiling_only),
     TRANSLATABLE("Run only the host code, which is quick at any size")},
    {"--json", "", read_switch, MEMBER(json), TRANSLATABLE("Print the report as JSON")},
    {"--time-limit", "SECONDS", read_seconds, MEMBER(seconds),
     TRANSLATABLE("When code counts as looping for ever (10, and 1 more per MiB)")},
    {"--cann-dir", "DIR", read_text, MEMBER(cann_dir),
     TRANSLATABLE("A CANN toolkit, for its chips ($ASCEND_HOME_PATH)")},
    {"--cache-dir", "DIR", read_text, MEMBER(cache_dir),
     TRANSLATABLE("Where builds are kept ($XDG_CACHE_HOME/tilescope)")},
    {"--compiler", "PROGRAM", read_text, MEMBER(compiler), TRANSLATABLE("The C++ compiler (g++)")},
    {"--help", "", read_switch, MEMBER(help), TRANSLATABLE("Show this text")},
};

static const Flag *find_flag(const char *name, Error *error)
{
    Name names[COUNT_OF(flags)];
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (strcmp(strcmp(name, "-h") == 0 ? "--help" : name, flags[i].name) == 0) {
            return &flags[i];
        }
        names[i] = (Name){.name = flags[i].name};
    }
    error_set(error, ERROR_INVALID, NULL, "`tilescope run` has no option %.64s.", name);
    name_suggest(names, COUNT_OF(flags), name, error);
    return NULL;
}

/* Reads --flag, --flag=value or --flag value, and moves `at` to the last argument that it used. */
static bool read_flag(char ***at, RunOptions *options, Error *error)
{
    char *name = **at, *value = strchr(name, '=');
    if (value) {
        *value++ = '\0';
    }
    const Flag *flag = find_flag(name, error);
    if (!flag) {
        return false;
    }
    if (*flag->placeholder && !value && (*at)[1] && strncmp((*at)[1], "--", 2) != 0) {
        value = *++*at;
    }
    if (*flag->placeholder && (!value || !*value)) {
        return FAIL(error, ERROR_INVALID, NULL, "{%s} needs a value: %s.", name, flag->placeholder);
    }
    return flag->read(flag, value, options, error);
}

bool run_options_read(int argc, char **argv, RunOptions *options, Error *error)
{
    *options = (RunOptions){.seconds = DEFAULT_SECONDS};
    for (char **at = argv + 1; at < argv + argc; at++) {
        if (**at == '-') {
            if (!read_flag(&at, options, error)) {
                return false;
            }
        } else if (options->project) {
            return FAIL(
                error, ERROR_INVALID, NULL,
                "Name only one folder or archive. Both \"%.200s\" and \"%.200s\" were given.",
                options->project, *at);
        } else {
            options->project = *at;
        }
    }
    if (options->help) {
        return true;
    }
    if (!options->project) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "Name the operator's folder or archive. `tilescope run --help` says how.");
    }
    return options->chip ||
           FAIL(error, ERROR_INVALID, NULL, "Name a chip with {--chip}, such as Ascend910B1.");
}

void run_options_print_help(FILE *out)
{
    fputs(translate("Usage: tilescope run DIR --chip NAME [OPTION]...\n"
                    "Builds an Ascend C operator from its folder or archive, runs one case on a\n"
                    "simulated chip, and reports what is wrong with it.\n\n"
                    "Options, with their defaults:\n"),
          out);
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        char usage[FLAG_SIZE];
        snprintf(usage, sizeof usage, "%s %s", flags[i].name, flags[i].placeholder);
        fprintf(out, "  %-21s %s\n", usage, translate(flags[i].help));
    }
    fputc('\n', out);
    fputs(translate(
              "The exit status is 0 for pass, 1 for fail, and 2 for unknown or a wrong call.\n"),
          out);
}
