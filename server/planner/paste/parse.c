/* Statements: blocks, the function around them, and the branches that the type decides. */
#include "planner/paste/parse.h"

#include <stdlib.h>

#include "planner/paste/parser.h"
#include "planner/paste/preprocess.h"

static bool parse_statement(Parser *parser);

static bool is_closer(const Token *token)
{
    return token->kind == TOKEN_END || TOKEN_IS_ANY(token, "}", ")", "]");
}

/* Steps over a statement that is not run. Its contents are not checked. */
static bool skip_statement(Parser *parser)
{
    while (TOKEN_IS_ANY(parser->token, "if", "for", "while", "switch", "do")) {
        const Token *keyword = parser->token++;
        parser_accept(parser, "constexpr");
        if (token_is(parser->token, "(")) {
            parser->token = token_after(parser->token);
        }
        if (!parser_descend(parser) || !skip_statement(parser)) {
            return false;
        }
        parser->nesting--;
        if (!token_is(keyword, "do") &&
            !(token_is(keyword, "if") && parser_accept(parser, "else"))) {
            return true;
        }
    }
    if (token_is(parser->token, "{")) {
        parser->token = token_after(parser->token);
        return true;
    }
    while (!is_closer(parser->token) && !token_is(parser->token, ";")) {
        parser->token = token_after(parser->token);
    }
    return parser_expect(parser, ";");
}

static bool parse_statements(Parser *parser)
{
    bool ok = true;
    while (ok && !is_closer(parser->token)) {
        ok = parser->returned ? skip_statement(parser) : parse_statement(parser);
    }
    return ok;
}

/* Calls `parse` in a new scope, and then removes the names that it declared. */
static bool in_scope(Parser *parser, bool (*parse)(Parser *))
{
    int outer = parser->scope_start;
    parser->scope_start = parser->symbol_count;
    bool ok = parser_descend(parser) && parse(parser);
    parser->nesting--;
    parser->symbol_count = parser->scope_start;
    parser->scope_start = outer;
    return ok;
}

static bool parse_block(Parser *parser)
{
    return parser_expect(parser, "{") && parse_statements(parser) && parser_expect(parser, "}");
}

static bool parse_branch(Parser *parser)
{
    return token_is(parser->token, "{") ? parse_block(parser) : parse_statement(parser);
}

static bool parse_condition(Parser *parser, const Token *keyword, bool *holds)
{
    Constant value;
    parser->unknown = NULL;
    if (parser_expect(parser, "(") && parse_number(parser, &value)) {
        *holds = constant_is_true(&value);
        return true;
    }
    if (parser->unknown) {
        token_error(keyword, parser->error,
                    "This condition cannot be modelled, as the value of %.*s is not known. If it "
                    "is a constant or a type, paste its definition above the body. If it is known "
                    "only at run time, keep just the branch to be checked.",
                    SPELLING(parser->unknown));
    }
    return false;
}

static bool parse_if(Parser *parser)
{
    while (parser_accept(parser, "if")) {
        const Token *keyword = parser->token - 1;
        bool holds = false;
        parser_accept(parser, "constexpr");
        if (!parse_condition(parser, keyword, &holds) || !parser_expect(parser, ")") ||
            !(holds ? in_scope(parser, parse_branch) : skip_statement(parser))) {
            return false;
        }
        if (!parser_accept(parser, "else")) {
            return true;
        }
        if (holds) {
            return skip_statement(parser);
        }
    }
    return in_scope(parser, parse_branch);
}

/* Reads a function, starting at its name. The name may be Kernel<T>::Compute. */
static bool parse_function(Parser *parser)
{
    if (parser->has_function) {
        return FAIL_AT(parser->token, parser->error,
                       "This is a second function. Paste only Compute(), with the bodies of those "
                       "that it calls written out.");
    }
    parser->has_function = true;
    while (parser->token->kind == TOKEN_NAME || token_is(parser->token, "::")) {
        parser->token++;
        if (!parser_skip_angles(parser)) {
            return false;
        }
    }
    if (!parse_parameters(parser)) {
        return false;
    }
    parse_qualifiers(parser);
    return parse_block(parser);
}

/* A static_assert whose condition depends on an unknown value is skipped. */
static bool parse_static_assert(Parser *parser)
{
    const Token *keyword = parser->token++;
    int nesting = parser->nesting;
    bool holds = true;
    if (!parse_condition(parser, keyword, &holds) && !parser->unknown) {
        return false;
    }
    if (parser->unknown) {
        parser_note_skipped(parser, keyword);
    }
    parser->nesting = nesting;
    parser->token = token_after(keyword + 1);
    return holds || FAIL_AT(keyword, parser->error,
                            "This static_assert fails for %s. Choose a {dtype} that it allows.",
                            dtype_name(parser->context->dtype));
}

static bool refuse_keyword(Parser *parser)
{
    const Token *token = parser->token;
    if (TOKEN_IS_ANY(token, "for", "while", "do")) {
        return FAIL_AT(token, parser->error,
                       "A loop cannot be modelled. The plan loops over the tiles, so paste what "
                       "is done to one tile, as vector instructions.");
    }
    if (TOKEN_IS_ANY(token, "class", "struct")) {
        return FAIL_AT(token, parser->error,
                       "A %.*s cannot be modelled. Paste only Compute() and its constants.",
                       SPELLING(token));
    }
    if (TOKEN_IS_ANY(token, "BinaryRepeatParams", "UnaryRepeatParams")) {
        return FAIL_AT(token, parser->error,
                       "Masks and repeats cannot be modelled. Give each instruction a count.");
    }
    return FAIL_AT(token, parser->error,
                   "\"%.*s\" cannot be modelled here. A recipe runs straight through, and branches "
                   "only with an if that the type decides.",
                   SPELLING(token));
}

/* Reads a statement that ends in a semicolon, up to the semicolon. */
static bool parse_simple_statement(Parser *parser, bool is_const)
{
    const Token *token = parser->token, *name = token_member(token);
    if (TOKEN_IS_ANY(token, "using", "typedef")) {
        return parse_alias(parser);
    }
    if (token_is(token, "static_assert")) {
        return parse_static_assert(parser);
    }
    if (parser_accept(parser, "return")) {
        parser->returned = true;
        return true;
    }
    if (declaration_starts_here(parser)) {
        return parse_declaration(parser, is_const);
    }
    const Token *method = method_called_at(token);
    if (method) {
        return parse_method_call(parser, method);
    }
    if (name->kind == TOKEN_NAME && token_changes_variable(name + 1)) {
        return parse_assignment(parser);
    }
    if (scope_tensor(parser, name) != NO_SLOT) {
        tensor_misused(parser, name);
        return false;
    }
    if (name->kind == TOKEN_MACRO ||
        (name->kind == TOKEN_NAME && TOKEN_IS_ANY(name + 1, "(", "<"))) {
        return parse_other_call(parser);
    }
    return FAIL_EXPECTED(parser, EXPECTED_INSTRUCTION);
}

static bool parse_statement(Parser *parser)
{
    Opcode opcode = opcode_named(parser->token);
    if (opcode != OPCODE_COUNT && parser->token->kind == TOKEN_NAME) {
        return parse_instruction(parser, opcode) && parser_expect(parser, ";");
    }
    if (parser_accept(parser, "template") && !parser_skip_angles(parser)) {
        return false;
    }
    bool is_const = parse_qualifiers(parser);
    const Token *token = parser->token;
    if (token_is(token, "namespace") && token_is(token + 2, "{")) {
        parser->token += 2;
    }
    if (token_is(parser->token, "{")) {
        return in_scope(parser, parse_block);
    }
    if (token_is(token, "if")) {
        return parse_if(parser);
    }
    if (parser_accept(parser, "void")) {
        bool ok = in_scope(parser, parse_function);
        parser->returned = false;
        return ok;
    }
    if (TOKEN_IS_ANY(token, "TBuf", "TQue", "TPipe", "TQueSync")) {
        parser_note_skipped(parser, token);
        return skip_statement(parser);
    }
    if (token_is(token, ";") || (token_is(token, "(") && token_is(token + 1, "void") &&
                                 token[3].kind == TOKEN_NAME && token_is(token + 4, ";"))) {
        return skip_statement(parser);
    }
    if (TOKEN_IS_ANY(token, "for", "while", "do", "switch", "goto", "else", "break", "continue",
                     "class", "struct", "BinaryRepeatParams", "UnaryRepeatParams")) {
        return refuse_keyword(parser);
    }
    return parse_simple_statement(parser, is_const) && parser_expect(parser, ";");
}

bool recipe_parse(const char *text, const RecipeContext *context, Program *program, Error *error)
{
    TokenList list = {0};
    bool ok = preprocess(text, &list, error);
    if (ok) {
        TensorNotes tensors[MAX_BUFFERS];
        Symbol symbols[MAX_SYMBOLS];
        Parser parser = {list.tokens,
                         context,
                         program,
                         error,
                         tensors,
                         symbols,
                         .y_is_input = tokens_make_y_an_input(list.tokens)};
        ok = operands_start(&parser) && parse_statements(&parser) &&
             (parser.token->kind == TOKEN_END || FAIL_EXPECTED(&parser, EXPECTED_STATEMENT)) &&
             operands_settle(&parser);
    }
    free(list.tokens);
    return ok;
}
