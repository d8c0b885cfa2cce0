#include "planner/paste/parser.h"

bool parser_expected(Parser *parser, Expected expected)
{
    const Token *token = parser->token;
    Error *error = parser->error;
    bool ended = token->kind == TOKEN_END;
    switch (expected) {
    case EXPECTED_STATEMENT:
        return ended
                   ? FAIL_AT(token, error, "Expected a statement, but the source ends here.")
                   : FAIL_AT(token, error, "Expected a statement, not \"%.*s\".", SPELLING(token));
    case EXPECTED_INSTRUCTION:
        return ended
                   ? FAIL_AT(token, error,
                             "Expected an instruction or a declaration, but the source ends here.")
                   : FAIL_AT(token, error,
                             "Expected an instruction or a declaration, not \"%.*s\".",
                             SPELLING(token));
    case EXPECTED_NAME:
        return ended ? FAIL_AT(token, error, "Expected a name, but the source ends here.")
                     : FAIL_AT(token, error, "Expected a name, not \"%.*s\".", SPELLING(token));
    case EXPECTED_TYPE:
        return ended ? FAIL_AT(token, error, "Expected a type, but the source ends here.")
                     : FAIL_AT(token, error, "Expected a type, not \"%.*s\".", SPELLING(token));
    case EXPECTED_TENSOR:
        return ended ? FAIL_AT(token, error, "Expected a tensor, but the source ends here.")
                     : FAIL_AT(token, error, "Expected a tensor, not \"%.*s\".", SPELLING(token));
    case EXPECTED_VALUE:
        return ended ? FAIL_AT(token, error, "Expected a value, but the source ends here.")
                     : FAIL_AT(token, error, "Expected a value, not \"%.*s\".", SPELLING(token));
    }
    return false;
}

bool parser_expect(Parser *parser, const char *text)
{
    const Token *token = parser->token;
    if (token->kind == TOKEN_END) {
        return FAIL_AT(token, parser->error, "Expected \"%s\", but the source ends here.", text);
    }
    return parser_accept(parser, text) ||
           FAIL_AT(token, parser->error, "Expected \"%s\", not \"%.*s\".", text, SPELLING(token));
}

bool parser_descend(Parser *parser)
{
    return ++parser->nesting <= MAX_NESTING ||
           FAIL_AT(parser->token, parser->error,
                   "Blocks and expressions nest more than %d deep here. Flatten them.",
                   MAX_NESTING);
}

bool parser_skip_angles(Parser *parser)
{
    for (int depth = parser_accept(parser, "<"); depth > 0;) {
        const Token *token = parser->token;
        if (token->kind == TOKEN_END || TOKEN_IS_ANY(token, ";", ")", "]", "}")) {
            return parser_expect(parser, ">");
        }
        depth += token_is(token, "<") - token_is(token, ">");
        parser->token = token_after(token);
    }
    return true;
}

void parser_note_skipped(Parser *parser, const Token *name)
{
    char text[SKIPPED_NAME_SIZE];
    skipped_add_name(&parser->program->skipped, token_copy(name, text, sizeof text), name->line);
}

Symbol *scope_find(const Parser *parser, const Token *name)
{
    for (int i = parser->symbol_count - 1; i >= 0 && name->kind == TOKEN_NAME; i--) {
        if (token_equal(parser->symbols[i].name, name)) {
            return &parser->symbols[i];
        }
    }
    return NULL;
}

bool scope_add(Parser *parser, Symbol symbol)
{
    const Symbol *earlier = scope_find(parser, symbol.name);
    if (earlier && earlier >= parser->symbols + parser->scope_start) {
        return FAIL_AT(symbol.name, parser->error,
                       "%.*s is already declared on line %d. Rename one of them.",
                       SPELLING(symbol.name), earlier->name->line);
    }
    if (parser->symbol_count == MAX_SYMBOLS) {
        return FAIL_AT(symbol.name, parser->error,
                       "More than %d names are declared. Leave out the unused ones.", MAX_SYMBOLS);
    }
    parser->symbols[parser->symbol_count++] = symbol;
    return true;
}

Slot scope_tensor(const Parser *parser, const Token *name)
{
    const Symbol *symbol = scope_find(parser, name);
    if (symbol) {
        return (Slot)(symbol->kind == SYMBOL_TENSOR ? symbol->slot : NO_SLOT);
    }
    /* A name that the request gives is preferred to a default name. */
    int found = NO_SLOT;
    for (int slot = 0; slot < FIRST_TEMPORARY; slot++) {
        if (token_is(name, parser->program->buffers[slot].name) &&
            (found == NO_SLOT || parser->context->names[slot])) {
            found = slot;
        }
    }
    return (Slot)found;
}
