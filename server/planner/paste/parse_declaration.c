/* Declarations and assignments. A scalar may have an unknown value, because most scalars are used
 * only for counts. It becomes an error when an instruction or a condition needs the value. */
#include "planner/paste/parser.h"

typedef struct {
    bool is_tensor, is_auto, is_const;
    Type type; /* of the scalar, or of the tensor's elements */
} Specifier;

static bool parse_new_name(Parser *parser, const Token **name)
{
    *name = parser->token;
    if ((*name)->kind != TOKEN_NAME) {
        return FAIL_EXPECTED(parser, EXPECTED_NAME);
    }
    parser->token++;
    return true;
}

static bool parse_specifier(Parser *parser, Specifier *specifier)
{
    specifier->is_auto = parser_accept(parser, "auto");
    specifier->is_tensor = !specifier->is_auto && parser_accept(parser, "LocalTensor");
    if (specifier->is_tensor) {
        DType dtype = 0;
        if (!parser_expect(parser, "<") || !parse_element_type(parser, &dtype) ||
            !parser_expect(parser, ">")) {
            return false;
        }
        specifier->type = dtype;
    } else if (!specifier->is_auto && !parse_type(parser, &specifier->type)) {
        return false;
    }
    specifier->is_const |= parse_qualifiers(parser);
    return true;
}

/* Gives the scalar the value of an expression, or notes what that depends on. */
static bool parse_value(Parser *parser, Symbol *scalar, bool is_auto)
{
    const Token *first = parser->token;
    int nesting = parser->nesting;
    Constant value;
    parser->unknown = NULL;
    if (!parse_expression(parser, &value)) {
        if (!parser->unknown) {
            return false;
        }
        scalar->unknown = parser->unknown;
        parser->token = first;
        parser->nesting = nesting;
        return skip_expression(parser);
    }
    if (!is_auto && !parser_convert(parser, first, &value, scalar->value.type)) {
        return false;
    }
    scalar->value = value;
    scalar->unknown = NULL;
    return true;
}

static bool parse_scalar_definition(Parser *parser, const Token *name, const Specifier *specifier,
                                    bool initialized)
{
    Symbol scalar = {name, SYMBOL_SCALAR, .value.type = specifier->type, .unknown = name,
                     .is_const = specifier->is_const};
    if (initialized && !parse_value(parser, &scalar, specifier->is_auto)) {
        return false;
    }
    /* If its type is unknown too, no later assignment can give it a value. */
    scalar.is_untyped = specifier->is_auto && scalar.unknown;
    return scope_add(parser, scalar);
}

static bool parse_declarator(Parser *parser, const Specifier *specifier)
{
    const Token *name = NULL;
    bool is_reference = parser_accept(parser, "&") || parser_accept(parser, "&&");
    if (!parse_new_name(parser, &name)) {
        return false;
    }
    if (token_is(parser->token, "[")) {
        return FAIL_AT(name, parser->error,
                       "The array %.*s cannot be modelled. Give each tensor a name, and each call "
                       "a count in place of a mask.",
                       SPELLING(name));
    }
    bool initialized = parser_accept(parser, "=");
    const char *closer = parser_accept(parser, "{")                   ? "}"
                         : !initialized && parser_accept(parser, "(") ? ")"
                                                                      : NULL;
    initialized = closer ? !token_is(parser->token, closer) : initialized;
    bool ok = false;
    if (specifier->is_tensor || (specifier->is_auto && initialized && tensor_starts_here(parser))) {
        DType dtype = (DType)specifier->type;
        ok = parse_tensor_definition(parser, name, specifier->is_auto ? NULL : &dtype, initialized);
    } else if (is_reference && !specifier->is_const) {
        return FAIL_AT(name, parser->error,
                       "%.*s is a second name for something, which cannot be modelled. Use the "
                       "first name.",
                       SPELLING(name));
    } else {
        ok = parse_scalar_definition(parser, name, specifier, initialized);
    }
    return ok && (!closer || parser_expect(parser, closer));
}

bool declaration_starts_here(const Parser *parser)
{
    const Token *token = parser->token;
    /* If two names follow each other, the first is a type, even when it is not a known one. */
    return TOKEN_IS_ANY(token, "LocalTensor", "auto") || type_starts_at(parser, token) ||
           (token->kind == TOKEN_NAME && token[1].kind == TOKEN_NAME);
}

bool parse_declaration(Parser *parser, bool is_const)
{
    Specifier specifier = {.is_const = is_const};
    bool ok = parse_specifier(parser, &specifier);
    do {
        ok = ok && parse_declarator(parser, &specifier);
    } while (ok && parser_accept(parser, ","));
    return ok;
}

bool parse_alias(Parser *parser)
{
    Symbol alias = {.kind = SYMBOL_TYPE};
    if (parser_accept(parser, "typedef")) {
        return parse_type(parser, &alias.value.type) && parse_new_name(parser, &alias.name) &&
               scope_add(parser, alias);
    }
    parser->token++;
    if (token_is(parser->token + 1, "=")) {
        return parse_new_name(parser, &alias.name) && parser_expect(parser, "=") &&
               parse_type(parser, &alias.value.type) && scope_add(parser, alias);
    }
    parser_accept(parser, "namespace");
    return skip_expression(parser);
}

static bool parse_parameter(Parser *parser, const Token *end)
{
    parse_qualifiers(parser);
    if (token_is(parser->token, "LocalTensor")) {
        Specifier specifier = {0};
        return parse_specifier(parser, &specifier) && parse_declarator(parser, &specifier);
    }
    const Token *first = parser->token, *name = NULL;
    bool in_default = false;
    while (parser->token < end && !token_is(parser->token, ",")) {
        in_default |= token_is(parser->token, "=");
        if (!in_default && parser->token > first && parser->token->kind == TOKEN_NAME) {
            name = parser->token;
        }
        parser->token = token_after(parser->token);
        if (!in_default && !parser_skip_angles(parser)) {
            return false;
        }
    }
    return !name || TOKEN_IS_ANY(first, "TBuf", "TQue", "TPipe") ||
           scope_add(parser, (Symbol){name, SYMBOL_SCALAR, .unknown = name, .is_untyped = true});
}

bool parse_parameters(Parser *parser)
{
    const Token *end = parser->token + parser->token->span;
    bool ok = parser_expect(parser, "(");
    do {
        ok = ok && parse_parameter(parser, end);
    } while (ok && parser_accept(parser, ","));
    return ok && parser_expect(parser, ")");
}

bool parse_assignment(Parser *parser)
{
    const Token *name = token_member(parser->token), *sign = name + 1;
    Symbol *scalar = name == parser->token ? scope_find(parser, name) : NULL;
    parser->token = sign + 1;
    if (scope_tensor(parser, name) != NO_SLOT || tensor_starts_here(parser)) {
        return parse_tensor_assignment(parser, name);
    }
    if (scalar && (scalar->kind != SYMBOL_SCALAR || scalar->is_const)) {
        return FAIL_AT(name, parser->error, "%.*s cannot be assigned to. Declare a new variable.",
                       SPELLING(name));
    }
    if (scalar && !scalar->is_untyped && token_is(sign, "=")) {
        return parse_value(parser, scalar, false);
    }
    if (scalar) {
        scalar->unknown = name;
    }
    return TOKEN_IS_ANY(sign, "++", "--") || skip_expression(parser);
}
