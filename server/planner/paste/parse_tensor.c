/* Tensors: where they come from and go, and the ways of using them that cannot be modelled. */
#include "planner/paste/parser.h"

const Token *method_called_at(const Token *token)
{
    const Token *method = NULL;
    while (token->kind == TOKEN_NAME) {
        const Token *next = token + 1;
        next = TOKEN_IS_ANY(next, "(", "[") ? token_after(next) : next;
        if (!TOKEN_IS_ANY(next, ".", "->")) {
            return TOKEN_IS_ANY(token + 1, "(", "<") ? method : NULL;
        }
        bool is_own = token_is(token, "this");
        token = next + 1 + token_is(next + 1, "template");
        method = is_own ? NULL : token;
    }
    return NULL;
}

static const Token *object_of(const Token *method)
{
    return method - 2 - token_is(method - 1, "template");
}

static Origin origin_of(const Token *method)
{
    return !method                           ? ORIGIN_NONE
           : token_is(method, "DeQue")       ? ORIGIN_DEQUE
           : token_is(method, "AllocTensor") ? ORIGIN_ALLOC
           : token_is(method, "Get")         ? ORIGIN_GET
                                             : ORIGIN_NONE;
}

bool tensor_starts_here(const Parser *parser)
{
    const Token *method = method_called_at(parser->token);
    if (method) {
        return origin_of(method) != ORIGIN_NONE ||
               TOKEN_IS_ANY(method, "GetWithOffset", "ReinterpretCast");
    }
    return scope_tensor(parser, token_member(parser->token)) != NO_SLOT;
}

static void method_refused(Parser *parser, const Token *at, const Token *method)
{
    Error *error = parser->error;
    token_error(at, error, "%.*s cannot be modelled.", SPELLING(method));
    if (token_is(method, "ReinterpretCast")) {
        error_add(error, "It gives one buffer two names. Convert the values with Cast.");
    } else if (token_is(method, "GetWithOffset")) {
        error_add(error, "It takes a buffer at an offset. Give each tensor a TBuf of its own.");
    } else if (TOKEN_IS_ANY(method, "GetValue", "SetValue")) {
        error_add(
            error,
            "It works on one element, and a recipe treats all alike. Use vector instructions.");
    } else if (origin_of(method) != ORIGIN_NONE) {
        error_add(error, "Here its tensor has no name. Declare one with it first.");
    } else {
        error_add(error, "Only DeQue, AllocTensor, EnQue, FreeTensor and a TBuf's Get are known.");
    }
}

void tensor_misused(Parser *parser, const Token *name)
{
    const Token *method = method_called_at(name);
    if (token_is(name + 1, "[")) {
        token_error(name, parser->error,
                    "The offset into %.*s cannot be modelled. Use whole tensors, each with a "
                    "buffer of its own.",
                    SPELLING(name));
    } else if (method) {
        method_refused(parser, name, method);
    } else {
        token_error(name, parser->error,
                    "%.*s is a tensor, which cannot stand here. Tensors are only the operands of "
                    "instructions, as in Add(dst, a, b, count) and Adds(dst, a, scalar, count).",
                    SPELLING(name));
    }
}

bool parse_tensor(Parser *parser, Slot *slot)
{
    const Token *name = token_member(parser->token);
    if (name->kind != TOKEN_NAME) {
        return FAIL_EXPECTED(parser, EXPECTED_TENSOR);
    }
    if (token_is(name + 1, "[") || method_called_at(name)) {
        tensor_misused(parser, name);
        return false;
    }
    *slot = scope_tensor(parser, name);
    if (*slot == NO_SLOT) {
        token_error(name, parser->error,
                    "%.*s is not a known tensor. Declare it, as in \"LocalTensor<half> %.*s;\". "
                    "Or is it an input or the output?",
                    SPELLING(name), SPELLING(name));
        program_ask_for_names(parser->error);
        return false;
    }
    const Token *freed = parser->tensors[*slot].freed;
    parser->token = name + 1;
    return !freed || FAIL_AT(name, parser->error,
                             "%.*s was freed on line %d. Call FreeTensor after its last use.",
                             SPELLING(name), freed->line);
}

/* Steps to after the method's name, and gives the queue or TBuf that it is called on. */
static bool parse_store(Parser *parser, const Token *method, const Token **store)
{
    *store = object_of(method);
    if ((*store)->kind != TOKEN_NAME || scope_find(parser, *store)) {
        return FAIL_AT(parser->token, parser->error,
                       "Which buffer this is cannot be told. Call %.*s on a queue or TBuf by its "
                       "own name.",
                       SPELLING(method));
    }
    parser_note_skipped(parser, method);
    parser->token = method + 1;
    return true;
}

static bool check_unshared(Parser *parser, const TensorNotes *fresh)
{
    for (int slot = 0; slot < parser->program->buffer_count; slot++) {
        const TensorNotes *old = &parser->tensors[slot];
        const Token *holder = fresh->origin == ORIGIN_GET     ? old->store
                              : fresh->origin == ORIGIN_DEQUE ? old->sent
                                                              : NULL;
        if (holder && token_equal(holder, fresh->store)) {
            return FAIL_AT(fresh->name, parser->error,
                           "%.*s and %s (line %d) are two names for one buffer, %.*s, which "
                           "cannot be modelled. Use one name, or a buffer for each.",
                           SPELLING(fresh->name), parser->program->buffers[slot].name, holder->line,
                           SPELLING(holder));
        }
    }
    return true;
}

static bool refuse_initializer(Parser *parser, const Token *name)
{
    const Token *first = token_member(parser->token);
    if (method_called_at(first) || token_is(first + 1, "[")) {
        tensor_misused(parser, first);
        return false;
    }
    if (scope_tensor(parser, first) != NO_SLOT && TOKEN_IS_ANY(first + 1, ";", ",", ")", "}")) {
        return FAIL_AT(name, parser->error,
                       "%.*s and %.*s are two names for one buffer, which cannot be modelled. Use "
                       "one of them throughout.",
                       SPELLING(name), SPELLING(first));
    }
    return FAIL_AT(first, parser->error,
                   "This value for %.*s cannot be modelled. A tensor comes from DeQue, AllocTensor "
                   "or a TBuf's Get, and is written by calls such as Add(dst, a, b, count).",
                   SPELLING(name));
}

/* queue.DeQue<T>() and the like. If `typed`, the type must be `dtype` already. */
static bool parse_origin(Parser *parser, TensorNotes *notes, bool typed, DType *dtype)
{
    const Token *method = method_called_at(parser->token);
    notes->origin = origin_of(method);
    if (notes->origin == ORIGIN_NONE) {
        return refuse_initializer(parser, notes->name);
    }
    DType given = 0;
    if (!parse_store(parser, method, &notes->store) || !parser_expect(parser, "<") ||
        !parse_element_type(parser, &given) || !parser_expect(parser, ">") ||
        !parser_expect(parser, "(") ||
        (notes->origin == ORIGIN_GET && !token_is(parser->token, ")") &&
         !skip_expression(parser)) ||
        !parser_expect(parser, ")")) {
        return false;
    }
    if (token_is(parser->token, "[")) {
        return FAIL_AT(parser->token, parser->error,
                       "This offset cannot be modelled. Give each tensor a buffer of its own.");
    }
    if (typed && given != *dtype) {
        return FAIL_AT(method, parser->error, "%.*s holds %s, but %.*s gives %s. Make them agree.",
                       SPELLING(notes->name), dtype_c_name(*dtype), SPELLING(method),
                       dtype_c_name(given));
    }
    *dtype = given;
    return check_unshared(parser, notes);
}

bool parse_tensor_definition(Parser *parser, const Token *name, const DType *dtype,
                             bool initialized)
{
    if (name_is_reserved(name)) {
        return FAIL_AT(name, parser->error, "%.*s has a meaning already. Rename the tensor.",
                       SPELLING(name));
    }
    TensorNotes notes = {.name = name};
    DType type = dtype ? *dtype : 0;
    if (initialized && !parse_origin(parser, &notes, dtype != NULL, &type)) {
        return false;
    }
    char text[BUFFER_NAME_SIZE + 1];
    Slot slot = NO_SLOT;
    if (!program_add_buffer(parser->program, token_copy(name, text, sizeof text), ROLE_TEMPORARY,
                            type, "source", &slot, parser->error)) {
        return token_blame(name, parser->error);
    }
    parser->tensors[slot] = notes;
    return scope_add(parser, (Symbol){name, SYMBOL_TENSOR, .slot = slot});
}

/* A tensor that is a member of the class is declared by its first assignment. */
bool parse_tensor_assignment(Parser *parser, const Token *name)
{
    if (!token_is(name + 1, "=") || origin_of(method_called_at(parser->token)) == ORIGIN_NONE) {
        return refuse_initializer(parser, name);
    }
    Slot slot = scope_tensor(parser, name);
    TensorNotes *notes = slot == NO_SLOT ? NULL : &parser->tensors[slot];
    if (notes && (notes->used || notes->origin != ORIGIN_NONE)) {
        return FAIL_AT(name, parser->error,
                       "%.*s would name a second buffer, which cannot be modelled. Give this one "
                       "a new name.",
                       SPELLING(name));
    }
    if (slot < FIRST_TEMPORARY) {
        return parse_tensor_definition(parser, name, NULL, true);
    }
    TensorNotes assigned = *notes;
    bool ok = parse_origin(parser, &assigned, true, &parser->program->buffers[slot].dtype);
    *notes = assigned;
    return ok;
}

bool parse_method_call(Parser *parser, const Token *method)
{
    if (TOKEN_IS_ANY(method, "InitBuffer", "SetSize", "SetFlag", "WaitFlag", "ReleaseEventID")) {
        parser_note_skipped(parser, method);
        parser->token = method;
        return skip_call(parser);
    }
    if (!TOKEN_IS_ANY(method, "EnQue", "FreeTensor")) {
        method_refused(parser, parser->token, method);
        return false;
    }
    const Token *queue = NULL;
    Slot slot = NO_SLOT;
    if (!parse_store(parser, method, &queue) || !parser_skip_angles(parser) ||
        !parser_expect(parser, "(") || !parse_tensor(parser, &slot)) {
        return false;
    }
    TensorNotes *notes = &parser->tensors[slot];
    *(token_is(method, "EnQue") ? &notes->sent : &notes->freed) = queue;
    return parser_expect(parser, ")");
}
