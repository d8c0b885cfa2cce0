/* Types: the language's own, the user's aliases, and the usual names of template parameters.
 *
 * T, and DTYPE_ or TYPE_ with X, X1 or X2, are the inputs' type. With Y or Z they are the
 * output's type, but Y is an input's beside a Z or in DeQue. */
#include "core/base/arithmetic.h"
#include "planner/paste/parser.h"

static const struct {
    const char *name;
    Type type;
} other_types[] = {
    {"double", TYPE_DOUBLE},        {"float16_t", DTYPE_FLOAT16},   {"float32_t", DTYPE_FLOAT32},
    {"size_t", DTYPE_UINT64},       {"event_t", DTYPE_INT32},       {"TEventID", DTYPE_INT8},
    {"RoundMode", TYPE_ROUND_MODE}, {"CMPMODE", TYPE_COMPARE_MODE}, {"SELMODE", TYPE_SELECT_MODE},
};

static bool is_integer_word(const Token *token)
{
    return TOKEN_IS_ANY(token, "int", "unsigned", "signed", "long", "short", "char");
}

/* What follows DTYPE_, TYPE_ or type in a name such as DTYPE_X1; empty if it has no such start. */
static Token operand_suffix(const Token *token)
{
    static const char *const prefixes[] = {"DTYPE_", "TYPE_", "type"};
    for (size_t i = 0; i < COUNT_OF(prefixes) && token->kind == TOKEN_NAME; i++) {
        if (token->text[0] == prefixes[i][0] &&
            strncmp(token->text, prefixes[i], strlen(prefixes[i])) == 0) {
            int length = (int)strlen(prefixes[i]);
            return (Token){.text = token->text + length, .length = token->length - length};
        }
    }
    return (Token){.text = ""};
}

bool tokens_make_y_an_input(const Token *tokens)
{
    for (const Token *token = tokens; token->kind != TOKEN_END; token++) {
        bool dequeued = token_is(token, "DeQue") && token_is(token + 1, "<");
        Token suffix = operand_suffix(dequeued ? token + 2 : token);
        if (token_is(&suffix, dequeued ? "Y" : "Z")) {
            return true;
        }
    }
    return false;
}

static bool find_template_type(const Parser *parser, const Token *token, Type *type)
{
    Token suffix = operand_suffix(token);
    *type = parser->context->dtype;
    if (token_is(token, "T") || TOKEN_IS_ANY(&suffix, "X", "X1", "X2", "IN", "INPUT") ||
        (parser->y_is_input && token_is(&suffix, "Y"))) {
        return true;
    }
    *type = operator_output(parser->context->op, parser->context->dtype);
    return TOKEN_IS_ANY(&suffix, "Y", "Z", "OUT", "OUTPUT");
}

/* A type that is one word, other than those of is_integer_word. */
static bool find_type(const Parser *parser, const Token *token, Type *type)
{
    const Symbol *symbol = scope_find(parser, token);
    if (symbol) {
        *type = symbol->value.type;
        return symbol->kind == SYMBOL_TYPE;
    }
    for (DType dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (token_is(token, dtype_c_name(dtype))) {
            *type = dtype;
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(other_types); i++) {
        if (token_is(token, other_types[i].name)) {
            *type = other_types[i].type;
            return true;
        }
    }
    return find_template_type(parser, token, type);
}

bool type_starts_at(const Parser *parser, const Token *token)
{
    Type type = 0;
    return token->kind == TOKEN_NAME && !token_is(token + 1, "::") &&
           (find_type(parser, token, &type) || is_integer_word(token) ||
            TOKEN_IS_ANY(token, "typename", "conditional_t"));
}

/* int, unsigned long long and the like. Whether a plain char is signed depends on the compiler. */
static bool parse_integer_words(Parser *parser, Type *type)
{
    static const DType types[][2] = {{DTYPE_INT32, DTYPE_UINT32},
                                     {DTYPE_INT8, DTYPE_UINT8},
                                     {DTYPE_INT16, DTYPE_UINT16},
                                     {DTYPE_INT64, DTYPE_UINT64}};
    static const char *const widths[] = {"int", "char", "short", "long"};
    const Token *first = parser->token;
    size_t width = 0;
    bool is_unsigned = false;
    for (; is_integer_word(parser->token); parser->token++) {
        is_unsigned |= token_is(parser->token, "unsigned");
        for (size_t i = 1; i < COUNT_OF(widths); i++) {
            width = token_is(parser->token, widths[i]) ? i : width;
        }
    }
    *type = types[width][is_unsigned];
    return !token_is(first, "char") || parser->token > first + 1 ||
           FAIL_AT(first, parser->error, "A char may be signed or not. Write int8_t or uint8_t.");
}

/* <condition, A, B> */
static bool parse_conditional(Parser *parser, Type *type)
{
    Constant condition;
    Type choices[2];
    if (!parser_descend(parser) || !parser_expect(parser, "<") ||
        !parse_number(parser, &condition) || !parser_expect(parser, ",") ||
        !parse_type(parser, &choices[0]) || !parser_expect(parser, ",") ||
        !parse_type(parser, &choices[1]) || !parser_expect(parser, ">")) {
        return false;
    }
    parser->nesting--;
    *type = choices[!constant_is_true(&condition)];
    return true;
}

bool parse_type(Parser *parser, Type *type)
{
    parser_accept(parser, "typename");
    const Token *token = parser->token;
    if (find_type(parser, token, type)) {
        parser->token++;
        return true;
    }
    if (is_integer_word(token)) {
        return parse_integer_words(parser, type);
    }
    if (parser_accept(parser, "conditional_t")) {
        return parse_conditional(parser, type);
    }
    if (parser_accept(parser, "conditional")) {
        return parse_conditional(parser, type) && parser_expect(parser, "::") &&
               parser_expect(parser, "type");
    }
    if (token->kind != TOKEN_NAME) {
        return FAIL_EXPECTED(parser, EXPECTED_TYPE);
    }
    parser->unknown = token;
    return FAIL_AT(token, parser->error,
                   "Unknown type \"%.*s\". Define it above the body, as in \"using %.*s = half;\". "
                   "T is the type of the inputs.",
                   SPELLING(token), SPELLING(token));
}

bool parse_element_type(Parser *parser, DType *dtype)
{
    const Token *token = parser->token;
    Type type = 0;
    if (!parse_type(parser, &type)) {
        return false;
    }
    if (type >= DTYPE_COUNT) {
        return FAIL_AT(token, parser->error,
                       "A tensor cannot hold %.*s. Use half, float or an integer type.",
                       SPELLING(token));
    }
    *dtype = type == DTYPE_BOOL ? DTYPE_UINT8 : (DType)type;
    return true;
}

bool parse_qualifiers(Parser *parser)
{
    bool is_const = false;
    for (;; parser->token = token_after(parser->token)) {
        const Token *token = parser->token;
        if (TOKEN_IS_ANY(token, "const", "constexpr")) {
            is_const = true;
        } else if (token_is(token, "__attribute__") && token_is(token + 1, "(")) {
            parser->token++;
        } else if (!TOKEN_IS_ANY(token, "static", "inline", "volatile", "__aicore__") &&
                   !(token_is(token, "[") && token_is(token + 1, "["))) {
            return is_const;
        }
    }
}
