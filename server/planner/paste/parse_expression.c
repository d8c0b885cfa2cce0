/* Constant expressions, by precedence climbing. */
#include "planner/paste/parser.h"

static const struct {
    const char *symbol;
    int precedence;
} binaries[BINARY_COUNT] = {
    [BINARY_MULTIPLY] = {"*", 10},      [BINARY_DIVIDE] = {"/", 10},
    [BINARY_REMAINDER] = {"%", 10},     [BINARY_ADD] = {"+", 9},
    [BINARY_SUBTRACT] = {"-", 9},       [BINARY_SHIFT_LEFT] = {"<<", 8},
    [BINARY_SHIFT_RIGHT] = {">>", 8},   [BINARY_LESS] = {"<", 7},
    [BINARY_GREATER] = {">", 7},        [BINARY_LESS_EQUAL] = {"<=", 7},
    [BINARY_GREATER_EQUAL] = {">=", 7}, [BINARY_EQUAL] = {"==", 6},
    [BINARY_NOT_EQUAL] = {"!=", 6},     [BINARY_BIT_AND] = {"&", 5},
    [BINARY_BIT_XOR] = {"^", 4},        [BINARY_BIT_OR] = {"|", 3},
    [BINARY_AND] = {"&&", 2},           [BINARY_OR] = {"||", 1},
};

static bool parse_unary(Parser *parser, Constant *value);

/* Dividing by zero or overflowing is no error in an operand that is not evaluated. */
static bool check_computed(Parser *parser, const Token *at, bool computed)
{
    return computed || parser->unevaluated > 0 || token_blame(at, parser->error);
}

static bool check_number(Parser *parser, const Token *at, Type type)
{
    return !type_is_mode(type) ||
           FAIL_AT(at, parser->error,
                   "A mode and a number cannot stand in for each other. Check the order of the "
                   "arguments, and write a mode by its name.");
}

bool parser_convert(Parser *parser, const Token *at, Constant *value, Type type)
{
    return value->type == type ||
           (check_number(parser, at, value->type) && check_number(parser, at, type) &&
            check_computed(parser, at, constant_convert(value, type, parser->error)));
}

/* (value) or {value}, after the type that it is cast to. */
static bool parse_cast_operand(Parser *parser, const Token *cast, Type type, Constant *value)
{
    bool braces = parser_accept(parser, "{");
    return (braces || parser_expect(parser, "(")) && parse_expression(parser, value) &&
           parser_expect(parser, braces ? "}" : ")") && parser_convert(parser, cast, value, type);
}

static bool parse_primary(Parser *parser, Constant *value)
{
    const Token *token = parser->token;
    Type type = 0;
    if (token->kind == TOKEN_NUMBER) {
        parser->token++;
        return constant_parse(token->text, (size_t)token->length, value, parser->error) ||
               token_blame(token, parser->error);
    }
    if (parser_accept(parser, "(")) {
        return parse_expression(parser, value) && parser_expect(parser, ")");
    }
    if (parser_accept(parser, "static_cast")) {
        return parser_expect(parser, "<") && parse_type(parser, &type) &&
               parser_expect(parser, ">") && parse_cast_operand(parser, token, type, value);
    }
    if (type_starts_at(parser, token)) {
        return parse_type(parser, &type) && parse_cast_operand(parser, token, type, value);
    }
    return parse_named_value(parser, value);
}

/* Whether a C-style cast starts here: true for (half)1, and false for (half(1)). */
static bool is_cast(const Parser *parser, const Token *token)
{
    if (!token_is(token, "(") || !type_starts_at(parser, token + 1)) {
        return false;
    }
    const Token *last = token + token->span - 1;
    return !TOKEN_IS_ANY(token + 2, "(", "{") && (last->kind == TOKEN_NAME || token_is(last, ">"));
}

static bool parse_prefixed(Parser *parser, Constant *value)
{
    const Token *token = parser->token;
    if (TOKEN_IS_ANY(token, "-", "+", "~", "!")) {
        parser->token++;
        return parse_unary(parser, value) && check_number(parser, token, value->type) &&
               check_computed(parser, token, constant_unary(value, token->text[0], parser->error));
    }
    if (is_cast(parser, token)) {
        Type type = 0;
        parser->token++;
        return parse_type(parser, &type) && parser_expect(parser, ")") &&
               parse_unary(parser, value) && parser_convert(parser, token, value, type);
    }
    return parse_primary(parser, value);
}

static bool parse_unary(Parser *parser, Constant *value)
{
    bool ok = parser_descend(parser) && parse_prefixed(parser, value);
    parser->nesting--;
    return ok;
}

/* BINARY_COUNT if there is none. */
static Binary binary_at(const Token *token)
{
    if (token_is(token, ">") && token_is(token + 1, ">")) {
        return BINARY_SHIFT_RIGHT;
    }
    Binary binary = 0;
    while (binary < BINARY_COUNT && !token_is(token, binaries[binary].symbol)) {
        binary++;
    }
    return binary;
}

static bool parse_binary(Parser *parser, int least_precedence, Constant *value)
{
    bool ok = parse_unary(parser, value);
    while (ok) {
        const Token *token = parser->token;
        Binary binary = binary_at(token);
        if (binary == BINARY_COUNT || binaries[binary].precedence < least_precedence) {
            break;
        }
        parser->token += binary == BINARY_SHIFT_RIGHT ? 2 : 1;
        bool decided = binary == (constant_is_true(value) ? BINARY_OR : BINARY_AND);
        Constant right;
        parser->unevaluated += decided;
        ok = parse_binary(parser, binaries[binary].precedence + 1, &right);
        parser->unevaluated -= decided;
        ok = ok && check_number(parser, token, value->type) &&
             check_number(parser, token, right.type) &&
             check_computed(parser, token, constant_binary(value, binary, right, parser->error));
    }
    return ok;
}

static bool parse_choice(Parser *parser, bool chosen, Constant *value)
{
    parser->unevaluated += !chosen;
    bool ok = parser_descend(parser) && parse_expression(parser, value);
    parser->nesting--;
    parser->unevaluated -= !chosen;
    return ok;
}

bool parse_expression(Parser *parser, Constant *value)
{
    if (!parse_binary(parser, 1, value)) {
        return false;
    }
    const Token *token = parser->token;
    if (!parser_accept(parser, "?")) {
        return true;
    }
    bool condition = constant_is_true(value);
    Constant yes, no;
    if (!check_number(parser, token, value->type) || !parse_choice(parser, condition, &yes) ||
        !parser_expect(parser, ":") || !parse_choice(parser, !condition, &no)) {
        return false;
    }
    *value = condition ? yes : no;
    return yes.type == no.type ||
           parser_convert(parser, token, value, type_common(yes.type, no.type));
}

bool parse_number(Parser *parser, Constant *value)
{
    const Token *first = parser->token;
    return parse_expression(parser, value) && check_number(parser, first, value->type);
}

static bool check_harmless(Parser *parser, const Token *token)
{
    if (token_changes_variable(token)) {
        return FAIL_AT(token, parser->error,
                       "\"%.*s\" inside an expression cannot be modelled. Make it a statement.",
                       SPELLING(token));
    }
    bool is_member = TOKEN_IS_ANY(token - 1, ".", "->", "::") && !token_is(token - 2, "this");
    const Token *method = method_called_at(token);
    if (!is_member && scope_tensor(parser, token) != NO_SLOT &&
        !(method && TOKEN_IS_ANY(method, "GetSize", "GetLength"))) {
        tensor_misused(parser, token);
        return false;
    }
    return true;
}

/* The end of the template arguments in f<a, b>(c), or `token` itself if it starts none. */
static const Token *template_end(const Token *token)
{
    const Token *end = token + 1;
    while (token_is(token, "<") && end - token < MAX_NESTING &&
           (end->kind == TOKEN_NAME || end->kind == TOKEN_NUMBER || token_is(end, ","))) {
        end++;
    }
    return token_is(token, "<") && token_is(end, ">") && token_is(end + 1, "(") ? end : token;
}

/* A name cannot follow a value. After a bracket it may follow a cast, but not a call. */
static bool lacks_semicolon_before(const Token *token, const Token *previous, const Token *first)
{
    bool after_call =
        token_is(previous, "(") && previous > first && previous[-1].kind == TOKEN_NAME;
    bool after_word = previous->kind == TOKEN_NUMBER ||
                      (previous->kind == TOKEN_NAME && !token_is(previous, "template"));
    return token->kind == TOKEN_NAME && (after_call || after_word);
}

bool skip_expression(Parser *parser)
{
    const Token *first = parser->token, *end = first, *previous = NULL;
    while (end->kind != TOKEN_END && !TOKEN_IS_ANY(end, ",", ";", ")", "]", "}")) {
        if (previous && lacks_semicolon_before(end, previous, first)) {
            break;
        }
        previous = template_end(end);
        end = token_after(previous);
    }
    for (; parser->token < end; parser->token++) {
        if (!check_harmless(parser, parser->token)) {
            return false;
        }
        if (TOKEN_IS_ANY(parser->token, "FetchEventID", "AllocEventID")) {
            parser_note_skipped(parser, parser->token);
        }
    }
    return end > first || FAIL_EXPECTED(parser, EXPECTED_VALUE);
}
