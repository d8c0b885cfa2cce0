/* Decides which tensors are x1, x2 and y. Swapped inputs would reverse a comparison without any
 * error. So if the source is not clear, the user is asked to name them.
 *
 * An undeclared x1, x2 or y is that operand. Otherwise:
 * - The inputs are the two tensors from DeQue, if their names or their queues' names differ only
 *   by 1 and 2, 0 and 1, x and y, a and b, lhs and rhs, left and right, or self or input and
 *   other. If there are no two such tensors, they are those declared as x1 and x2.
 * - The output is the one tensor given to EnQue, or else the one declared as y, or else the only
 *   one from AllocTensor.
 *
 * Inputs must have the request's type, and may be written to. A comparison's output, and a bool
 * operand, may be uint8_t, int8_t or bool. */
#include <stdio.h>
#include <strings.h>

#include "core/base/arithmetic.h"
#include "planner/paste/parser.h"

static bool check_name(const RecipeContext *context, int slot, Error *error)
{
    const char *name = context->names[slot];
    Lexer lexer = {.rest = name};
    Token token;
    if (strnlen(name, BUFFER_NAME_SIZE) == BUFFER_NAME_SIZE || !lexer_next(&lexer, &token, error) ||
        token.kind != TOKEN_NAME || !token_is(&token, name) || name_is_reserved(&token)) {
        return FAIL(
            error, ERROR_INVALID, "names",
            "{names.%s} must be the name of a tensor in {source}, such as \"xLocal\", in at "
            "most %d characters.",
            operand_names[slot], BUFFER_NAME_SIZE - 1);
    }
    for (int other = 0; other < slot; other++) {
        if (context->names[other] && strcmp(context->names[other], name) == 0) {
            return FAIL(error, ERROR_INVALID, "names",
                        "%s cannot be both %s and %s. Give each a tensor of its own.", name,
                        operand_names[other], operand_names[slot]);
        }
    }
    return true;
}

bool operands_start(Parser *parser)
{
    const RecipeContext *context = parser->context;
    DType input = context->dtype == DTYPE_BOOL ? DTYPE_UINT8 : context->dtype;
    program_start(parser->program, input, operator_output(context->op, input));
    for (int slot = 0; slot < FIRST_TEMPORARY; slot++) {
        parser->tensors[slot] = (TensorNotes){0};
        if (context->names[slot]) {
            if (!check_name(context, slot, parser->error)) {
                return false;
            }
            snprintf(parser->program->buffers[slot].name, BUFFER_NAME_SIZE, "%s",
                     context->names[slot]);
        }
    }
    return true;
}

typedef struct {
    int count;
    Slot slots[2]; /* the first of them */
} Matches;

static void match(Matches *matches, int slot)
{
    if (matches->count < (int)COUNT_OF(matches->slots)) {
        matches->slots[matches->count] = (Slot)slot;
    }
    matches->count++;
}

typedef struct {
    Parser *parser;
    Slot slots[FIRST_TEMPORARY]; /* where each operand stands; NO_SLOT until that is known */
} Operands;

static bool is_operand(const Operands *operands, int slot)
{
    const Slot *slots = operands->slots;
    return slot == slots[SLOT_X1] || slot == slots[SLOT_X2] || slot == slots[SLOT_Y];
}

/* These three find declared tensors that are not operands yet. */
static Matches with_origin(const Operands *operands, Origin origin)
{
    Matches matches = {0};
    for (int slot = FIRST_TEMPORARY; slot < operands->parser->program->buffer_count; slot++) {
        if (!is_operand(operands, slot) && operands->parser->tensors[slot].origin == origin) {
            match(&matches, slot);
        }
    }
    return matches;
}

static Matches with_name(const Operands *operands, const char *name)
{
    Matches matches = {0};
    for (int slot = FIRST_TEMPORARY; slot < operands->parser->program->buffer_count; slot++) {
        if (!is_operand(operands, slot) && token_is(operands->parser->tensors[slot].name, name)) {
            match(&matches, slot);
        }
    }
    return matches;
}

static Matches enqueued(const Operands *operands)
{
    Matches matches = {0};
    for (int slot = FIRST_TEMPORARY; slot < operands->parser->program->buffer_count; slot++) {
        if (!is_operand(operands, slot) && operands->parser->tensors[slot].sent) {
            match(&matches, slot);
        }
    }
    return matches;
}

static bool take_named(Operands *operands, int operand)
{
    Parser *parser = operands->parser;
    const char *name = parser->program->buffers[operand].name;
    Matches named = with_name(operands, name);
    if (named.count > 1) {
        return FAIL_AT(parser->tensors[named.slots[1]].name, parser->error,
                       "Two tensors are called %s, so either could be %s. Rename one.", name,
                       operand_names[operand]);
    }
    operands->slots[operand] = (Slot)(named.count == 1 ? named.slots[0] : operand);
    return named.count == 1 || strcmp(name, operand_names[operand]) == 0 ||
           FAIL(parser->error, ERROR_INVALID, "names",
                "{names.%s} is \"%s\", but for this {dtype} the source has no such tensor. Check "
                "its "
                "spelling.",
                operand_names[operand], name);
}

/* Whether `a` turns into `b` when `from`, somewhere in it, is replaced by `to`. */
static bool differs_by(const Token *a, const Token *b, const char *from, const char *to)
{
    int from_length = (int)strlen(from), to_length = (int)strlen(to);
    int kept = a->length - from_length;
    for (int at = 0; at <= kept && kept == b->length - to_length; at++) {
        if (strncasecmp(a->text + at, from, (size_t)from_length) == 0 &&
            strncasecmp(b->text + at, to, (size_t)to_length) == 0 &&
            strncmp(a->text, b->text, (size_t)at) == 0 &&
            strncmp(a->text + at + from_length, b->text + at + to_length, (size_t)(kept - at)) ==
                0) {
            return true;
        }
    }
    return false;
}

static bool comes_before(const Token *a, const Token *b)
{
    static const char *const pairs[][2] = {{"1", "2"},        {"0", "1"},        {"x", "y"},
                                           {"a", "b"},        {"lhs", "rhs"},    {"left", "right"},
                                           {"self", "other"}, {"input", "other"}};
    bool before = false;
    for (size_t i = 0; i < COUNT_OF(pairs) && a->length + b->length < 2 * BUFFER_NAME_SIZE; i++) {
        before |= differs_by(a, b, pairs[i][0], pairs[i][1]);
    }
    return before;
}

/* The order of two dequeued tensors is taken from their names or the names of their queues. It is
 * an error if the names give no order, or give both orders. */
static bool order_inputs(Operands *operands, const Slot dequeued[2])
{
    Parser *parser = operands->parser;
    const TensorNotes *a = &parser->tensors[dequeued[0]], *b = &parser->tensors[dequeued[1]];
    bool forward = comes_before(a->name, b->name) || comes_before(a->store, b->store);
    bool backward = comes_before(b->name, a->name) || comes_before(b->store, a->store);
    operands->slots[SLOT_X1] = dequeued[backward];
    operands->slots[SLOT_X2] = dequeued[!backward];
    if (forward != backward) {
        return true;
    }
    token_error(a->name, parser->error, "Either %.*s or %.*s could be the first input.",
                SPELLING(a->name), SPELLING(b->name));
    program_ask_for_names(parser->error);
    return false;
}

static bool find_inputs(Operands *operands)
{
    Slot *slots = operands->slots;
    Matches dequeued = with_origin(operands, ORIGIN_DEQUE);
    int missing = (slots[SLOT_X1] == NO_SLOT) + (slots[SLOT_X2] == NO_SLOT);
    if (missing == 2 && dequeued.count == 2) {
        return order_inputs(operands, dequeued.slots);
    }
    bool ok = true;
    for (int input = SLOT_X1; ok && input <= SLOT_X2; input++) {
        if (slots[input] == NO_SLOT && missing == 1 && dequeued.count == 1) {
            slots[input] = dequeued.slots[0];
        } else if (slots[input] == NO_SLOT) {
            ok = take_named(operands, input);
        }
    }
    return ok;
}

static bool find_output(Operands *operands)
{
    Parser *parser = operands->parser;
    Matches sent = enqueued(operands), allocated = with_origin(operands, ORIGIN_ALLOC);
    const Matches *candidates = sent.count > 0 ? &sent : &allocated;
    if (sent.count != 1 && (candidates->count == 0 || with_name(operands, "y").count > 0)) {
        return take_named(operands, SLOT_Y);
    }
    operands->slots[SLOT_Y] = candidates->slots[0];
    if (candidates->count == 1) {
        return true;
    }
    token_error(parser->tensors[candidates->slots[0]].name, parser->error,
                "Either %s or %s could be the output.",
                parser->program->buffers[candidates->slots[0]].name,
                parser->program->buffers[candidates->slots[1]].name);
    program_ask_for_names(parser->error);
    return false;
}

static bool find_operands(Operands *operands)
{
    const Parser *parser = operands->parser;
    for (int operand = 0; operand < FIRST_TEMPORARY; operand++) {
        if (parser->tensors[operand].used) {
            operands->slots[operand] = (Slot)operand;
        } else if (parser->context->names[operand] && !take_named(operands, operand)) {
            return false;
        }
    }
    return find_inputs(operands) && (operands->slots[SLOT_Y] != NO_SLOT || find_output(operands));
}

/* The queues must not contradict the choice. */
static bool check_queues(const Operands *operands)
{
    Parser *parser = operands->parser;
    for (int slot = FIRST_TEMPORARY; slot < parser->program->buffer_count; slot++) {
        const TensorNotes *notes = &parser->tensors[slot];
        bool is_output = slot == operands->slots[SLOT_Y];
        if (notes->origin == ORIGIN_DEQUE && notes->used &&
            (is_output || !is_operand(operands, slot))) {
            token_error(notes->name, parser->error,
                        "%.*s comes from DeQue, but is neither x1 nor x2, and a kernel has just "
                        "those inputs.",
                        SPELLING(notes->name));
            program_ask_for_names(parser->error);
            return false;
        }
        if (notes->sent && !is_output) {
            token_error(notes->sent, parser->error,
                        "%.*s goes to EnQue, but is not y. A kernel has one output, with a "
                        "buffer of its own.",
                        SPELLING(notes->name));
            program_ask_for_names(parser->error);
            return false;
        }
    }
    return true;
}

/* A bool may be declared as int8_t or as uint8_t. */
static bool check_type(const Operands *operands, int operand)
{
    Parser *parser = operands->parser;
    const RecipeContext *context = parser->context;
    const Buffer *declared = &parser->program->buffers[operands->slots[operand]];
    const Token *at = parser->tensors[operands->slots[operand]].name;
    bool is_result = operand == SLOT_Y && operator_compares(context->op);
    if (is_result || context->dtype == DTYPE_BOOL ? dtype_size(declared->dtype) == 1
                                                  : declared->dtype == context->dtype) {
        return true;
    }
    if (is_result) {
        return FAIL_AT(at, parser->error,
                       "The output %s is declared %s, but %s gives a byte per element. Declare it "
                       "uint8_t, int8_t or bool, and Cast into it.",
                       declared->name, dtype_c_name(declared->dtype), operator_name(context->op));
    }
    if (operand == SLOT_Y) {
        return FAIL_AT(at, parser->error,
                       "The output %s is declared %s, but {dtype} is %s. Change one of them, or "
                       "declare it with T.",
                       declared->name, dtype_c_name(declared->dtype), dtype_name(context->dtype));
    }
    return FAIL_AT(
        at, parser->error,
        "The input %s is declared %s, but {dtype} is %s. Change one of them, or declare it with T.",
        declared->name, dtype_c_name(declared->dtype), dtype_name(context->dtype));
}

/* Tensors of different scopes may share a name, but a program's buffers may not. */
static void keep_buffer(Program *program, Buffer buffer)
{
    Buffer *kept = &program->buffers[program->buffer_count];
    *kept = buffer;
    for (int number = 2; program_find_buffer(program, kept->name) != NO_SLOT; number++) {
        snprintf(kept->name, sizeof kept->name, "%.40s_%d", buffer.name, number);
    }
    program->buffer_count++;
}

static void renumber(const Operands *operands)
{
    Program *program = operands->parser->program;
    Slot places[MAX_BUFFERS];
    Buffer chosen[FIRST_TEMPORARY];
    for (int operand = 0; operand < FIRST_TEMPORARY; operand++) {
        chosen[operand] = program->buffers[operands->slots[operand]];
        chosen[operand].role = program->buffers[operand].role;
        chosen[operand].retyped = chosen[operand].dtype != program->buffers[operand].dtype;
        places[operands->slots[operand]] = (Slot)operand;
    }
    int declared = program->buffer_count;
    program->buffer_count = 0;
    for (int operand = 0; operand < FIRST_TEMPORARY; operand++) {
        keep_buffer(program, chosen[operand]);
    }
    for (int slot = FIRST_TEMPORARY; slot < declared; slot++) {
        if (operands->parser->tensors[slot].used && !is_operand(operands, slot)) {
            places[slot] = (Slot)program->buffer_count;
            keep_buffer(program, program->buffers[slot]);
        }
    }
    for (int i = 0; i < program->instruction_count; i++) {
        instruction_move(&program->instructions[i], places);
    }
}

bool operands_settle(Parser *parser)
{
    Operands operands = {parser, {NO_SLOT, NO_SLOT, NO_SLOT}};
    if (!find_operands(&operands) || !check_queues(&operands) || !check_type(&operands, SLOT_X1) ||
        !check_type(&operands, SLOT_X2) || !check_type(&operands, SLOT_Y)) {
        return false;
    }
    renumber(&operands);
    return true;
}
