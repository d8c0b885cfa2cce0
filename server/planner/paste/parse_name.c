/* What names mean in an expression. */
#include <float.h>
#include <math.h>

#include "core/base/arithmetic.h"
#include "core/base/text.h"
#include "planner/paste/parser.h"

static const struct {
    const char *name;
    Constant value;
} standard_constants[] = {
    {"true", {DTYPE_BOOL, .whole = 1}},
    {"false", {DTYPE_BOOL, .whole = 0}},
    {"INFINITY", {DTYPE_FLOAT32, .real = INFINITY}},
    {"NAN", {DTYPE_FLOAT32, .real = NAN}},
    {"FLT_MAX", {DTYPE_FLOAT32, .real = FLT_MAX}},
    {"FLT_MIN", {DTYPE_FLOAT32, .real = FLT_MIN}},
    {"FLT_TRUE_MIN", {DTYPE_FLOAT32, .real = FLT_TRUE_MIN}},
    {"FLT_EPSILON", {DTYPE_FLOAT32, .real = FLT_EPSILON}},
    {"INT8_MIN", {DTYPE_INT32, .whole = (uint64_t)INT8_MIN}},
    {"INT8_MAX", {DTYPE_INT32, .whole = INT8_MAX}},
    {"UINT8_MAX", {DTYPE_INT32, .whole = UINT8_MAX}},
    {"INT16_MIN", {DTYPE_INT32, .whole = (uint64_t)INT16_MIN}},
    {"INT16_MAX", {DTYPE_INT32, .whole = INT16_MAX}},
    {"UINT16_MAX", {DTYPE_INT32, .whole = UINT16_MAX}},
    {"INT_MIN", {DTYPE_INT32, .whole = (uint64_t)INT32_MIN}},
    {"INT_MAX", {DTYPE_INT32, .whole = INT32_MAX}},
    {"INT32_MIN", {DTYPE_INT32, .whole = (uint64_t)INT32_MIN}},
    {"INT32_MAX", {DTYPE_INT32, .whole = INT32_MAX}},
    {"UINT32_MAX", {DTYPE_UINT32, .whole = UINT32_MAX}},
    {"INT64_MIN", {DTYPE_INT64, .whole = (uint64_t)INT64_MIN}},
    {"INT64_MAX", {DTYPE_INT64, .whole = INT64_MAX}},
    {"UINT64_MAX", {DTYPE_UINT64, .whole = UINT64_MAX}},
};

static bool find_constant(const Parser *parser, const Token *name, Constant *value)
{
    if (TOKEN_IS_ANY(name, "tiny", "scale1", "scale2")) {
        double tiny = value_to_double(1, parser->context->dtype);
        double scale = ldexp(1, (token_is(name, "scale1") - ilogb(tiny)) / 2);
        *value = (Constant){TYPE_DOUBLE, .real = token_is(name, "tiny") ? tiny : scale};
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(standard_constants); i++) {
        if (token_is(name, standard_constants[i].name)) {
            *value = standard_constants[i].value;
            return true;
        }
    }
    return false;
}

/* NULL past the last. */
static const char *mode_name(Type type, unsigned mode)
{
    static const char *const select_modes[SELECT_MODE_COUNT] = {
        "VSEL_CMPMASK_SPR", "VSEL_TENSOR_SCALAR_MODE", "VSEL_TENSOR_TENSOR_MODE"};
    switch (type) {
    case TYPE_ROUND_MODE:
        return mode < ROUND_MODE_COUNT ? round_mode_name((RoundMode)mode) : NULL;
    case TYPE_COMPARE_MODE:
        return mode < OP_COMPARISON_COUNT ? compare_mode_name((Operator)mode) : NULL;
    default:
        return mode < SELECT_MODE_COUNT ? select_modes[mode] : NULL;
    }
}

static bool parse_mode(Parser *parser, Constant *value)
{
    const Token *scope = parser->token;
    Type type = 0;
    if (!parse_type(parser, &type) || !parser_expect(parser, "::")) {
        return false;
    }
    Operator op = parser->context->op;
    *value = (Constant){type, .whole = op};
    if (type == TYPE_COMPARE_MODE && operator_compares(op) && parser_accept(parser, "OP")) {
        return true;
    }
    for (unsigned mode = 0; mode_name(type, mode); mode++) {
        if (parser_accept(parser, mode_name(type, mode))) {
            value->whole = mode;
            return true;
        }
    }
    char list[MESSAGE_SIZE / 2] = "";
    for (unsigned mode = 0; mode_name(type, mode); mode++) {
        list_add(list, sizeof list, mode_name(type, mode));
    }
    return FAIL_AT(parser->token, parser->error, "Unknown %.*s \"%.*s\". Use one of: %s.",
                   SPELLING(scope), SPELLING(parser->token), list);
}

static bool find_limit(const Token *member, DType dtype, Bits *bits)
{
    bool is_float = dtype_is_float(dtype);
    int fraction_bits = dtype_digits(dtype) - 1;
    if (token_is(member, "max")) {
        *bits = value_highest(dtype);
    } else if (token_is(member, "lowest") || (!is_float && token_is(member, "min"))) {
        *bits = value_lowest(dtype);
    } else if (is_float && TOKEN_IS_ANY(member, "min", "denorm_min")) {
        *bits = (Bits)1 << (token_is(member, "min") ? fraction_bits : 0);
    } else if (is_float && TOKEN_IS_ANY(member, "infinity", "quiet_NaN", "epsilon")) {
        double number = token_is(member, "infinity")  ? INFINITY
                        : token_is(member, "epsilon") ? ldexp(1, -fraction_bits)
                                                      : NAN;
        *bits = value_round(number, dtype, ROUND_NEAREST_EVEN);
    } else {
        return false;
    }
    return true;
}

/* <T>::max() */
static bool parse_limit(Parser *parser, Constant *value)
{
    Type type = 0;
    if (!parser_expect(parser, "<") || !parse_type(parser, &type) || !parser_expect(parser, ">") ||
        !parser_expect(parser, "::")) {
        return false;
    }
    Bits bits = 0;
    if (type >= DTYPE_COUNT || !find_limit(parser->token, (DType)type, &bits)) {
        return FAIL_AT(parser->token, parser->error,
                       "This limit is not known. A tensor's type has max, min and lowest, and a "
                       "float type also infinity, quiet_NaN, denorm_min and epsilon.");
    }
    *value = constant_from_bits(bits, (DType)type);
    parser->token++;
    return parser_expect(parser, "(") && parser_expect(parser, ")");
}

/* <A, B, ...>, then ::value, () or nothing: whether A is among the rest. */
static bool parse_type_test(Parser *parser, Constant *value)
{
    Type first = 0, other = 0;
    if (!parser_expect(parser, "<") || !parse_type(parser, &first) || !parser_expect(parser, ",")) {
        return false;
    }
    bool found = false;
    do {
        if (!parse_type(parser, &other)) {
            return false;
        }
        found |= first == other;
    } while (parser_accept(parser, ","));
    *value = constant_bool(found);
    return parser_expect(parser, ">") &&
           (!parser_accept(parser, "::") || parser_expect(parser, "value")) &&
           (!parser_accept(parser, "(") || parser_expect(parser, ")"));
}

static bool parse_size(Parser *parser, Constant *value)
{
    Type type = 0;
    if (!parser_expect(parser, "(") || !parse_type(parser, &type)) {
        return false;
    }
    if (type_is_mode(type)) {
        return FAIL_AT(parser->token - 1, parser->error, "The size of a mode is not known.");
    }
    *value = (Constant){DTYPE_UINT64, .whole = type == TYPE_DOUBLE ? 8 : dtype_size((DType)type)};
    return parser_expect(parser, ")");
}

/* `cause` is the name itself, or the one that its value depends on. */
static bool refuse_unknown(Parser *parser, const Token *name, const Token *cause)
{
    parser->unknown = cause;
    if (token_equal(name, cause)) {
        token_error(name, parser->error, "The value of %.*s is not known.", SPELLING(name));
    } else {
        token_error(name, parser->error,
                    "The value of %.*s is not known, as it depends on %.*s (line %d).",
                    SPELLING(name), SPELLING(cause), cause->line);
    }
    if (token_is(cause + 1, "(")) {
        error_add(parser->error,
                  "Functions, and macros with parameters, are not evaluated. Write the value.");
    } else {
        error_add(parser->error, "If it is a constant, paste its definition above the body. A "
                                 "value that is known only at run time cannot be modelled.");
    }
    return false;
}

static bool parse_variable(Parser *parser, Constant *value)
{
    const Token *name = token_member(parser->token);
    bool is_member = name != parser->token;
    const Symbol *symbol = scope_find(parser, name);
    if (scope_tensor(parser, name) != NO_SLOT) {
        parser->unknown = name;
        tensor_misused(parser, name);
        return false;
    }
    if (name->kind != TOKEN_NAME && name->kind != TOKEN_MACRO) {
        return FAIL_EXPECTED(parser, EXPECTED_VALUE);
    }
    parser->token = name + 1;
    /* A local variable is not the member of the same name. */
    if (symbol && symbol->kind == SYMBOL_SCALAR && (symbol->is_const || !is_member)) {
        *value = symbol->value;
        return !symbol->unknown || refuse_unknown(parser, name, symbol->unknown);
    }
    return (!is_member && find_constant(parser, name, value)) || refuse_unknown(parser, name, name);
}

bool parse_named_value(Parser *parser, Constant *value)
{
    const Token *name = parser->token;
    if (TOKEN_IS_ANY(name, "RoundMode", "CMPMODE", "SELMODE") && !scope_find(parser, name)) {
        return parse_mode(parser, value);
    }
    if (TOKEN_IS_ANY(name, "is_same_v", "is_same", "IsSameType", "IsSameTypeV", "SupportType")) {
        parser->token++;
        return parse_type_test(parser, value);
    }
    if (parser_accept(parser, "numeric_limits")) {
        return parse_limit(parser, value);
    }
    return parser_accept(parser, "sizeof") ? parse_size(parser, value)
                                           : parse_variable(parser, value);
}

bool name_is_reserved(const Token *name)
{
    for (DType dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (token_is(name, dtype_c_name(dtype))) {
            return true;
        }
    }
    return TOKEN_IS_ANY(name, "INFINITY", "NAN", "RoundMode", "CMPMODE", "SELMODE", "this", "const",
                        "constexpr", "static", "inline", "volatile", "__aicore__", "inQueueX1",
                        "inQueueX2", "outQueueY");
}
