#include "app/cli/flag.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "core/base/name.h"
#include "planner/describe/description.h"
#include "simulator/search/check.h"

enum {
    MAX_SECONDS = 86400
};

static void *member_of(const Flag *flag, VerbOptions *options)
{
    return (char *)options + flag->detail;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
bool flag_read_switch(const Flag *flag, char *value, VerbOptions *options, Error *error)
{
    *(bool *)member_of(flag, options) = true;
    return !value || FAIL(error, ERROR_INVALID, NULL, "{%s} takes no value.", flag->name);
}

static bool refuse_repeat(const Flag *flag, Error *error)
{
    return FAIL(error, ERROR_INVALID, NULL, "{%s} is given twice.", flag->name);
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
bool flag_read_text(const Flag *flag, char *value, VerbOptions *options, Error *error)
{
    const char **member = member_of(flag, options);
    bool is_first = !*member;
    *member = value;
    return is_first || refuse_repeat(flag, error);
}

static bool read_between(const Flag *flag, const char *value, uint64_t least, uint64_t most,
                         VerbOptions *options, Error *error)
{
    uint64_t *number = member_of(flag, options);
    errno = 0;
    *number = strtoull(value, NULL, 10);
    return (!value[strspn(value, "0123456789")] && errno == 0 && *number >= least &&
            *number <= most) ||
           FAIL(error, ERROR_INVALID, NULL, "{%s} needs a whole number from %ju to %ju.",
                flag->name, least, most);
}

bool flag_read_seed(const Flag *flag, char *value, VerbOptions *options, Error *error)
{
    return read_between(flag, value, 0, UINT64_MAX, options, error);
}

bool flag_read_block_dim(const Flag *flag, char *value, VerbOptions *options, Error *error)
{
    return read_between(flag, value, 1, MAX_BLOCK_DIM, options, error);
}

bool flag_read_seconds(const Flag *flag, char *value, VerbOptions *options, Error *error)
{
    return read_between(flag, value, 1, MAX_SECONDS, options, error);
}

bool flag_read_cases(const Flag *flag, char *value, VerbOptions *options, Error *error)
{
    return read_between(flag, value, 1, MAX_CHECK_CASES, options, error);
}

static bool has_room(const Flag *flag, size_t count, Error *error)
{
    return count < MAX_OPTION_USES ||
           FAIL(error, ERROR_INVALID, NULL, "{%s} is given too many times.", flag->name);
}

static bool refuse_form(const Flag *flag, const char *text, Error *error)
{
    return FAIL(error, ERROR_INVALID, NULL, "Write {%s} %s, not \"%.80s\".", flag->name,
                flag->placeholder, text);
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
bool flag_read_chip(const Flag *flag, char *value, VerbOptions *options, Error *error)
{
    if (options->chip_count > 0 && !options->takes_lists) {
        return refuse_repeat(flag, error);
    }
    if (!has_room(flag, options->chip_count, error)) {
        return false;
    }
    options->chips[options->chip_count++] = value;
    return true;
}

bool flag_read_values(const Flag *flag, char *value, VerbOptions *options, Error *error)
{
    int kind = 0;
    bool found = name_parse(value_kind_names, VALUE_KIND_COUNT, value, flag->name, &kind, error);
    options->values = (ValueKind)kind;
    return found;
}

bool flag_read_cache(const Flag *flag, char *value, VerbOptions *options, Error *error)
{
    int state = 0;
    bool found = name_parse(cache_states, COUNT_OF(cache_states), value, flag->name, &state, error);
    options->warm_cache = state != 0;
    return found;
}

/* Reads "A,B", or "A" for both. */
static bool read_pair(const char *text, double *first, double *second)
{
    char *end = NULL;
    *first = *second = strtod(text, &end);
    if (end > text && *end == ',') {
        text = end + 1;
        *second = strtod(text, &end);
    }
    return end > text && !*end;
}

bool flag_read_tolerance(const Flag *flag, char *text, VerbOptions *options, Error *error)
{
    Tolerance *tolerance = &options->tolerance;
    tolerance->is_set = true;
    return (read_pair(text, &tolerance->absolute, &tolerance->relative) &&
            tolerance->absolute >= 0 && tolerance->relative >= 0 &&
            isfinite(tolerance->absolute + tolerance->relative)) ||
           refuse_form(flag, text, error);
}

/* Ends the name, and gives what follows it. NULL if the text does not start with NAME=. */
static char *cut_name(char *text)
{
    char *equals = strchr(text, '=');
    if (!equals || equals == text) {
        return NULL;
    }
    *equals = '\0';
    return equals + 1;
}

bool flag_read_attribute(const Flag *flag, char *text, VerbOptions *options, Error *error)
{
    const char *value = cut_name(text);
    if (!value || !has_room(flag, options->attribute_count, error)) {
        return value ? false : refuse_form(flag, text, error);
    }
    options->attributes[options->attribute_count++] = (AttributeRequest){text, value};
    return true;
}

/* An = in an expression is never right after a name at its start, unless it is part of ==. */
bool flag_read_expectation(const Flag *flag, char *text, VerbOptions *options, Error *error)
{
    size_t name = 0;
    while (isalnum((unsigned char)text[name]) || text[name] == '_') {
        name++;
    }
    char *sign = text + name + strspn(text + name, " ");
    bool is_named = name > 0 && sign[0] == '=' && sign[1] != '=';
    if (!has_room(flag, options->expectation_count, error)) {
        return false;
    }
    if (is_named) {
        text[name] = '\0';
    }
    options->expectations[options->expectation_count++] =
        is_named ? (Expectation){text, sign + 1 + strspn(sign + 1, " ")}
                 : (Expectation){NULL, text};
    return true;
}

static bool read_tensor_text(const Flag *flag, TensorOption *tensor, Error *error)
{
    switch (tensor->kind) {
    case TENSOR_SHAPE:
        return shape_parse(tensor->text, flag->name, &tensor->shape, error);
    case TENSOR_DTYPE:
        return dtype_parse(tensor->text, DTYPE_COUNT, flag->name, &tensor->dtype, error);
    case TENSOR_RANGE:
        tensor->range.is_set = true;
        return (read_pair(tensor->text, &tensor->range.low, &tensor->range.high) &&
                tensor->range.low <= tensor->range.high) ||
               refuse_form(flag, tensor->text, error);
    default:
        return true;
    }
}

bool flag_read_tensor(const Flag *flag, char *text, VerbOptions *options, Error *error)
{
    const char *value = cut_name(text);
    TensorOptionKind kind = flag->detail;
    if (!value && kind < TENSOR_SHAPE) {
        return refuse_form(flag, text, error);
    }
    bool may_repeat = options->takes_lists && kind != TENSOR_RANGE;
    if (!value && !may_repeat && verb_options_general(options, kind)) {
        refuse_repeat(flag, error);
        error_add(error, "For one tensor alone, put its name and = before the value.");
        return false;
    }
    if (!has_room(flag, options->tensor_count, error)) {
        return false;
    }
    TensorOption *tensor = &options->tensors[options->tensor_count++];
    *tensor =
        (TensorOption){.kind = kind, .name = value ? text : NULL, .text = value ? value : text};
    return read_tensor_text(flag, tensor, error);
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
bool flag_read_field(const Flag *flag, char *value, VerbOptions *options, Error *error)
{
    if (!*flag->placeholder && value) {
        return FAIL(error, ERROR_INVALID, NULL, "{%s} takes no value.", flag->name);
    }
    if (flag->detail != FIELD_REPEATS && verb_options_field(options, flag->name)) {
        return refuse_repeat(flag, error);
    }
    if (!has_room(flag, options->field_count, error)) {
        return false;
    }
    options->fields[options->field_count++] = (NamedValue){flag->name, value ? value : ""};
    return true;
}
