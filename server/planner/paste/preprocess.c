#include "planner/paste/preprocess.h"

#include <stdlib.h>

enum {
    MAX_MACROS = 256,
    MAX_MACRO_DEPTH = 16,
    MAX_EXPANDED_BYTES = MAX_SOURCE_BYTES,
    END_TOKENS = 5,
    FIRST_CAPACITY = 256,
};

typedef struct {
    Token name;
    const char *body; /* to the end of its line; NULL after #undef */
    size_t length;
    bool expanding; /* a macro is not expanded inside its own body */
} Macro;

typedef struct {
    TokenList *list;
    Macro *macros;
    size_t macro_count, expanded_bytes;
    Error *error;
} Preprocessor;

static bool append(TokenList *list, const Token *token, Error *error)
{
    if (list->count == list->capacity) {
        size_t capacity = list->capacity ? 2 * list->capacity : FIRST_CAPACITY;
        Token *tokens = realloc(list->tokens, capacity * sizeof *tokens);
        if (!tokens) {
            return FAIL_NO_MEMORY(error);
        }
        list->tokens = tokens;
        list->capacity = capacity;
    }
    list->tokens[list->count++] = *token;
    return true;
}

/* Appends a token, but drops a known namespace together with its "::". A "::" for the global
 * namespace is dropped too. */
static bool append_unqualified(TokenList *list, const Token *token, Error *error)
{
    if (!token_is(token, "::")) {
        return append(list, token, error);
    }
    const Token *last = list->count > 0 ? &list->tokens[list->count - 1] : NULL;
    if (last && TOKEN_IS_ANY(last, "AscendC", "std", "Std", "Mutex")) {
        list->count--;
        return true;
    }
    return !last || (last->kind != TOKEN_NAME && !token_is(last, ">")) ||
           append(list, token, error);
}

static Macro *find_macro(const Preprocessor *preprocessor, const Token *name)
{
    for (size_t i = 0; i < preprocessor->macro_count && name->kind == TOKEN_NAME; i++) {
        if (token_equal(&preprocessor->macros[i].name, name)) {
            return &preprocessor->macros[i];
        }
    }
    return NULL;
}

/* What a macro expands to has the line and column of its use. */
static bool emit(Preprocessor *preprocessor, Token token, int depth)
{
    Error *error = preprocessor->error;
    Macro *macro = find_macro(preprocessor, &token);
    if (!macro || !macro->body || macro->expanding) {
        return append_unqualified(preprocessor->list, &token, error);
    }
    if (macro->body[0] == '(') {
        token.kind = TOKEN_MACRO;
        return append(preprocessor->list, &token, error);
    }
    preprocessor->expanded_bytes += macro->length;
    if (depth == MAX_MACRO_DEPTH || preprocessor->expanded_bytes > MAX_EXPANDED_BYTES) {
        return FAIL_AT(&token, error,
                       "Macros may nest %d deep and expand to %d KiB in all. Use constexpr "
                       "constants.",
                       MAX_MACRO_DEPTH, MAX_EXPANDED_BYTES / 1024);
    }
    macro->expanding = true;
    Lexer lexer = {.rest = macro->body, .one_line = true};
    Token part;
    bool ok = true;
    while (ok && (ok = lexer_next(&lexer, &part, error)) && part.kind != TOKEN_END) {
        part.line = token.line;
        part.column = token.column;
        ok = emit(preprocessor, part, depth + 1);
    }
    macro->expanding = false;
    return ok;
}

static bool skip_line(Lexer *lexer, Error *error)
{
    Token token = {.kind = TOKEN_NAME};
    bool ok = true;
    while (ok && token.kind != TOKEN_END) {
        ok = lexer_next(lexer, &token, error);
    }
    return ok;
}

static bool read_macro(Preprocessor *preprocessor, Lexer *lexer, bool defines)
{
    Error *error = preprocessor->error;
    Token name;
    if (!lexer_next(lexer, &name, error)) {
        return false;
    }
    if (name.kind != TOKEN_NAME) {
        return FAIL_AT(&name, error, "Expected the macro's name.");
    }
    Macro *macro = find_macro(preprocessor, &name);
    if (!macro && preprocessor->macro_count == MAX_MACROS) {
        return FAIL_AT(&name, error, "There are more than %d macros. Leave out the unused ones.",
                       MAX_MACROS);
    }
    macro = macro ? macro : &preprocessor->macros[preprocessor->macro_count++];
    const char *body = lexer->rest;
    bool ok = skip_line(lexer, error);
    *macro = (Macro){name, defines ? body : NULL, (size_t)(lexer->rest - body), false};
    return ok;
}

static bool read_directive(Preprocessor *preprocessor, Lexer *lexer, const Token *hash)
{
    Token word;
    if (!lexer_next(lexer, &word, preprocessor->error)) {
        return false;
    }
    if (TOKEN_IS_ANY(&word, "define", "undef")) {
        return read_macro(preprocessor, lexer, token_is(&word, "define"));
    }
    if (TOKEN_IS_ANY(&word, "include", "pragma")) {
        return skip_line(lexer, preprocessor->error);
    }
    return FAIL_AT(hash, preprocessor->error,
                   "#%.*s cannot be modelled, as the compiler's own macros are not known. Keep "
                   "only the lines that apply, or choose by type with if constexpr.",
                   SPELLING(&word));
}

/* While a bracket is open, its span holds the distance back to the open bracket around it. */
static bool pair_brackets(TokenList *list, Error *error)
{
    static const char openers[] = "([{", closers[] = ")]}";
    Token *open = NULL;
    for (Token *token = list->tokens; token < list->tokens + list->count; token++) {
        if (token->kind != TOKEN_SYMBOL) {
            continue;
        }
        const char *closer = strchr(closers, token->text[0]);
        if (strchr(openers, token->text[0])) {
            token->span = open ? (int)(token - open) : 0;
            open = token;
        } else if (closer && !open) {
            return FAIL_AT(token, error, "This \"%c\" closes nothing. Remove it.", *closer);
        } else if (closer && open->text[0] != openers[closer - closers]) {
            break;
        } else if (closer) {
            Token *outer = open->span ? open - open->span : NULL;
            open->span = (int)(token - open);
            open = outer;
        }
    }
    return !open || FAIL_AT(open, error, "This \"%c\" is never closed. Add its \"%c\".",
                            open->text[0], closers[strchr(openers, open->text[0]) - openers]);
}

bool preprocess(const char *text, TokenList *list, Error *error)
{
    if (strnlen(text, MAX_SOURCE_BYTES + 1) > MAX_SOURCE_BYTES) {
        return FAIL(error, ERROR_TOO_LARGE, "source",
                    "The source is longer than %d KiB. Paste only Compute() and its constants.",
                    MAX_SOURCE_BYTES / 1024);
    }
    Macro macros[MAX_MACROS];
    Preprocessor preprocessor = {.list = list, .macros = macros, .error = error};
    Lexer lexer = {.rest = text, .line = 1, .column = 1};
    Token token;
    bool ok = true;
    while (ok && (ok = lexer_next(&lexer, &token, error)) && token.kind != TOKEN_END) {
        lexer.one_line = token_is(&token, "#");
        ok = lexer.one_line ? read_directive(&preprocessor, &lexer, &token)
                            : emit(&preprocessor, token, 0);
        lexer.one_line = false;
    }
    for (int i = 0; ok && i < END_TOKENS; i++) {
        ok = append(list, &token, error);
    }
    return ok && pair_brackets(list, error);
}
