/* What the files of the parser share. Others use parse.h.
 *
 * It descends recursively over the preprocessed tokens, in one pass. Constants are computed and
 * branches are chosen on the way. Every declared tensor gets a slot after those of the undeclared
 * x1, x2 and y; which slots really are the operands is settled at the end. */
#pragma once

#include "planner/paste/constant.h"
#include "planner/paste/lexer.h"
#include "planner/paste/parse.h"

enum {
    MAX_SYMBOLS = 512,
    MAX_NESTING = 64
};

typedef enum {
    SYMBOL_TYPE,
    SYMBOL_TENSOR,
    SYMBOL_SCALAR,
} SymbolKind;

typedef struct {
    const Token *name;
    SymbolKind kind;
    Slot slot;            /* of a tensor */
    Constant value;       /* of a scalar; a type has only value.type */
    const Token *unknown; /* if a scalar's value is not known, the name that it depends on */
    bool is_const, is_untyped;
} Symbol;

typedef enum {
    ORIGIN_NONE,
    ORIGIN_DEQUE,
    ORIGIN_ALLOC,
    ORIGIN_GET,
} Origin;

/* What is known so far about the tensor in a slot. Each token is NULL until the source gives it. */
typedef struct {
    Origin origin;
    const Token *name;  /* where it is declared */
    const Token *store; /* the queue or TBuf that it comes from */
    const Token *sent;  /* the queue that EnQue gave it to */
    const Token *freed; /* the queue that FreeTensor gave it to */
    bool used;          /* by an instruction */
} TensorNotes;

typedef struct {
    const Token *token; /* the current one */
    const RecipeContext *context;
    Program *program;
    Error *error;

    TensorNotes *tensors; /* one for each of the program's buffers */
    Symbol *symbols;      /* those in scope, the innermost last */
    int symbol_count, scope_start;

    int nesting;
    int unevaluated;      /* above 0 in an operand that &&, || or ?: does not evaluate */
    const Token *unknown; /* the name whose unknown value made an expression fail */
    bool has_function, returned;
    bool y_is_input; /* TYPE_Y is the second input's type, not the output's */
} Parser;

/* parser.c: tokens and scopes. */

/* Steps over the current token if it is `text`. */
static inline bool parser_accept(Parser *parser, const char *text)
{
    bool matches = token_is(parser->token, text);
    parser->token += matches;
    return matches;
}

/* The token after this one, or after all that it brackets. */
static inline const Token *token_after(const Token *token)
{
    return token + token->span + 1;
}

/* Steps over "this->". */
static inline const Token *token_member(const Token *token)
{
    return token_is(token, "this") && token_is(token + 1, "->") ? token + 2 : token;
}

static inline bool token_changes_variable(const Token *token)
{
    return TOKEN_IS_ANY(token, "=", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=");
}

typedef enum {
    EXPECTED_STATEMENT,
    EXPECTED_INSTRUCTION, /* or a declaration */
    EXPECTED_NAME,
    EXPECTED_TYPE,
    EXPECTED_TENSOR,
    EXPECTED_VALUE,
} Expected;

/* Says that the current token is not what the grammar needs here, and yields false. The macro lets
 * the compiler see that. */
bool parser_expected(Parser *parser, Expected expected);
#define FAIL_EXPECTED(parser, expected) (parser_expected(parser, expected), false)

/* Steps over the current token, which must be `text`. */
bool parser_expect(Parser *parser, const char *text);

/* Bounds recursion. After a success, the caller decrements `nesting` when it is done. */
bool parser_descend(Parser *parser);

/* Steps over a list in angle brackets, if one starts here. */
bool parser_skip_angles(Parser *parser);

/* Records that the call or declaration with this name is not checked. The name must be one that the
 * parser knows. */
void parser_note_skipped(Parser *parser, const Token *name);

Symbol *scope_find(const Parser *parser, const Token *name);
bool scope_add(Parser *parser, Symbol symbol);

/* The tensor that a name stands for here, declared or not; else NO_SLOT. */
Slot scope_tensor(const Parser *parser, const Token *name);

/* parse_type.c */

bool type_starts_at(const Parser *parser, const Token *token);
bool parse_type(Parser *parser, Type *type);

/* A type that a tensor can have, as it is in UB. */
bool parse_element_type(Parser *parser, DType *dtype);

/* Steps over const, static, __aicore__ and the like. Returns whether they make a constant. */
bool parse_qualifiers(Parser *parser);

/* Whether the text's operands are X, Y and Z. */
bool tokens_make_y_an_input(const Token *tokens);

/* parse_expression.c */

/* Reads a constant expression. If it fails because a name's value is not known, it sets
 * `unknown`. */
bool parse_expression(Parser *parser, Constant *value);
bool parse_number(Parser *parser, Constant *value);

/* Converts as a cast does. An error is reported at the token `at`. */
bool parser_convert(Parser *parser, const Token *at, Constant *value, Type type);

/* Steps over an expression whose value does not matter, but refuses one that may have an effect. */
bool skip_expression(Parser *parser);

/* parse_name.c */

/* A name in an expression: a constant, a mode, or a question about types. */
bool parse_named_value(Parser *parser, Constant *value);

/* Whether print_program uses the name for something other than a tensor. */
bool name_is_reserved(const Token *name);

enum {
    SELECT_ONE_MASK,
    SELECT_TENSOR_SCALAR,
    SELECT_TENSOR_TENSOR,
    SELECT_MODE_COUNT
};

/* parse_declaration.c */

bool declaration_starts_here(const Parser *parser);
bool parse_declaration(Parser *parser, bool is_const);
bool parse_alias(Parser *parser); /* using or typedef */
bool parse_parameters(Parser *parser);
bool parse_assignment(Parser *parser);

/* parse_tensor.c */

/* In a call such as this->queue.template DeQue<T>(), the method's name; else NULL. */
const Token *method_called_at(const Token *token);

/* Whether the expression that starts here is a tensor. */
bool tensor_starts_here(const Parser *parser);

/* Declares `name`, reading its initializer if one starts here. A NULL `dtype` is auto. */
bool parse_tensor_definition(Parser *parser, const Token *name, const DType *dtype,
                             bool initialized);
bool parse_tensor_assignment(Parser *parser, const Token *name);

/* A whole tensor, by its name. */
bool parse_tensor(Parser *parser, Slot *slot);

/* Says why the tensor at `name` cannot be used as it is there. */
void tensor_misused(Parser *parser, const Token *name);

/* A statement that calls a method: EnQue, FreeTensor, or one that changes no value. */
bool parse_method_call(Parser *parser, const Token *method);

/* parse_call.c */

/* OPCODE_COUNT if the token names no instruction. */
Opcode opcode_named(const Token *token);
bool parse_instruction(Parser *parser, Opcode opcode);

/* Steps over a name, its template arguments and its arguments. */
bool skip_call(Parser *parser);

/* A call of any other function: a barrier is skipped, and the rest are refused. */
bool parse_other_call(Parser *parser);

/* parse_operands.c */

/* Starts the program with the undeclared operands. */
bool operands_start(Parser *parser);

/* Moves the operands to their slots, and drops the tensors that are never used. */
bool operands_settle(Parser *parser);
