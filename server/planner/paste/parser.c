#include "planner/paste/parser.h"

#include <stdio.h>

void parser_expected(Parser *parser, const char *wanted)
{
    const Token *token = parser->token;
    if (token->kind == TOKEN_END) {
        token_error(token, parser->error, "Expected %s, but the source ends here.", wanted);
    } else {
        token_error(token, parser->error, "Expected %s, not \"%.*s\".", wanted, SPELLING(token));
    }
}

bool parser_expect(Parser *parser, const char *text)
{
    if (parser_accept(parser, text)) {
        return true;
    }
    char quoted[BUFFER_NAME_SIZE];
    snprintf(quoted, sizeof quoted, "\"%s\"", text);
    return FAIL_EXPECTED(parser, quoted);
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
            return FAIL_EXPECTED(parser, "\">\"");
        }
        depth += token_is(token, "<") - token_is(token, ">");
        parser->token = token_after(token);
    }
    return true;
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
    /* A name that was asked for comes before one that is only the default. */
    int found = NO_SLOT;
    for (int slot = 0; slot < FIRST_TEMPORARY; slot++) {
        if (token_is(name, parser->program->buffers[slot].name) &&
            (found == NO_SLOT || parser->context->names[slot])) {
            found = slot;
        }
    }
    return (Slot)found;
}
