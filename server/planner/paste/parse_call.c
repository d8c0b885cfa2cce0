/* Reads calls. Instructions must be written with a count. Barriers and printing are skipped, and
 * every other call is refused. */
#include <stdio.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "core/base/name.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "planner/paste/parser.h"

enum {
    MAX_TEMPLATE_TYPES = 2
};

/* How the arguments of each OperandLayout are written, up to the count. */
#define ARGUMENTS_BINARY "dst, a, b"
#define ARGUMENTS_SCALAR "dst, a, scalar"
#define ARGUMENTS_UNARY "dst, a"
#define ARGUMENTS_FILL "dst, scalar"
#define ARGUMENTS_CAST "dst, a, RoundMode::..."
#define ARGUMENTS_COMPARE "mask, a, b, CMPMODE::..."
#define ARGUMENTS_SELECT "dst, mask, a, b, SELMODE::..."
#define ARGUMENTS_LOOP "dst, a, b"

/* The instructions that a recipe can call, by Opcode. */
#define CALL_ROW(opcode, name, layout, operation) {name, ARGUMENTS_##layout},
static const struct {
    const char *name, *arguments;
} calls[] = {EACH_RECIPE_INSTRUCTION(CALL_ROW)};

/* These calls change no value, so they are skipped. */
static const char *const skipped_calls[] = {
    "PipeBarrier",     "pipe_barrier",   "SetFlag",        "WaitFlag", "set_flag",   "wait_flag",
    "DataSyncBarrier", "SyncAll",        "printf",         "PRINTF",   "DumpTensor", "assert",
    "ASSERT",          "ASCENDC_ASSERT", "ascendc_assert", "Lock",     "Unlock",     NULL,
};

static const struct {
    const char *names[5], *advice;
} refused_calls[] = {
    {{"DataCopy", "DataCopyPad", "CopyIn", "CopyOut"},
     TRANSLATABLE("The plan makes the copies. Paste only Compute(); to copy within UB, take "
                  "Max(dst, a, a).")},
    {{"SetVectorMask", "SetMaskCount", "SetMaskNorm", "ResetMask"},
     TRANSLATABLE("Leave it out, and give each instruction a count.")},
};

/* Newer CANN releases have renamed CompareScalar to Compares. */
static bool names_scalar_compare(const Token *token)
{
    return TOKEN_IS_ANY(token, "CompareScalar", "Compares");
}

Opcode opcode_named(const Token *token)
{
    if (names_scalar_compare(token)) {
        return OPCODE_COMPARE;
    }
    for (Opcode opcode = 0; opcode < COUNT_OF(calls); opcode++) {
        if (token_is(token, calls[opcode].name)) {
            return opcode;
        }
    }
    return OPCODE_COUNT;
}

typedef struct {
    Instruction instruction;
    const Token *name;
    DType types[MAX_TEMPLATE_TYPES]; /* its template arguments */
    size_t type_count;
} Call;

/* Ends an error with the right way to write the call, and yields false. */
static bool show_arguments(Parser *parser, const Call *call)
{
    const char *wanted = names_scalar_compare(call->name)
                             ? "mask, a, scalar, CMPMODE::..."
                             : calls[call->instruction.opcode].arguments;
    error_add(parser->error, "Write %.*s(%s, count).", SPELLING(call->name), wanted);
    return false;
}

static bool parse_template_arguments(Parser *parser, Call *call)
{
    if (!parser_accept(parser, "<")) {
        return true;
    }
    do {
        if (token_is(parser->token, "false")) {
            return FAIL_AT(parser->token, parser->error,
                           "A mask that is set outside the call cannot be modelled.") ||
                   show_arguments(parser, call);
        }
        if (!parser_accept(parser, "true") && call->type_count < MAX_TEMPLATE_TYPES &&
            !parse_element_type(parser, &call->types[call->type_count++])) {
            return false;
        }
    } while (parser_accept(parser, ","));
    return parser_expect(parser, ">");
}

static bool check_template_arguments(Parser *parser, const Call *call)
{
    const Instruction *instruction = &call->instruction;
    Slot slots[MAX_TEMPLATE_TYPES] = {instruction->dst, NO_SLOT};
    if (instruction->opcode == OPCODE_COMPARE) {
        slots[0] = instruction->a;
        slots[1] = instruction->dst;
    } else if (instruction->opcode == OPCODE_CAST) {
        slots[1] = instruction->a;
    } else {
        slots[1] = instruction->mask;
    }
    for (size_t i = 0; i < COUNT_OF(slots) && i < call->type_count && slots[i] != NO_SLOT; i++) {
        const Buffer *buffer = &parser->program->buffers[slots[i]];
        if (buffer->dtype != call->types[i]) {
            return FAIL_AT(call->name, parser->error,
                           "%.*s mixes types: its template argument is %s and %s is %s. Make them "
                           "agree.",
                           SPELLING(call->name), dtype_name(call->types[i]), buffer->name,
                           dtype_name(buffer->dtype));
        }
    }
    return true;
}

static bool parse_comma(Parser *parser, const Call *call)
{
    return token_is(parser->token, ")")
               ? FAIL_AT(parser->token, parser->error, "An argument is missing.") ||
                     show_arguments(parser, call)
               : parser_expect(parser, ",");
}

static bool parse_operand(Parser *parser, Slot *slot)
{
    if (!parse_tensor(parser, slot)) {
        return false;
    }
    parser->tensors[*slot].used = true;
    return true;
}

static bool parse_source(Parser *parser, const Call *call, Slot *slot)
{
    return parse_comma(parser, call) && parse_operand(parser, slot);
}

static bool parse_scalar(Parser *parser, Call *call)
{
    const Token *first = parser->token + 1;
    DType dtype = program_work_type(parser->program, &call->instruction);
    Constant value;
    return parse_comma(parser, call) && parse_number(parser, &value) &&
           (constant_to_element(&value, dtype, &call->instruction.scalar, parser->error) ||
            token_blame(first, parser->error));
}

static bool parse_mode(Parser *parser, const Call *call, Type type, uint64_t *mode)
{
    const Token *first = parser->token + 1;
    Constant value;
    if (!parse_comma(parser, call) || !parse_expression(parser, &value)) {
        return false;
    }
    *mode = value.whole;
    return value.type == type || FAIL_AT(first, parser->error, "This is not its mode.") ||
           show_arguments(parser, call);
}

static bool parse_select(Parser *parser, Call *call)
{
    Instruction *select = &call->instruction;
    if (!parse_source(parser, call, &select->mask) || !parse_source(parser, call, &select->a)) {
        return false;
    }
    bool has_tensor = scope_tensor(parser, token_member(parser->token + 1)) != NO_SLOT;
    if (!(has_tensor ? parse_source(parser, call, &select->b) : parse_scalar(parser, call))) {
        return false;
    }
    const Token *at = parser->token + 1;
    uint64_t mode = 0;
    if (!parse_mode(parser, call, TYPE_SELECT_MODE, &mode)) {
        return false;
    }
    if (mode != (has_tensor ? SELECT_TENSOR_TENSOR : SELECT_TENSOR_SCALAR)) {
        if (mode == SELECT_ONE_MASK) {
            token_error(at, parser->error,
                        "VSEL_CMPMASK_SPR cannot be modelled: it reuses the first repeat's mask "
                        "for every repeat.");
        } else {
            token_error(at, parser->error, "This mode does not fit the argument before it.");
        }
        error_add(parser->error, "Use %s.",
                  has_tensor ? "SELMODE::VSEL_TENSOR_TENSOR_MODE"
                             : "SELMODE::VSEL_TENSOR_SCALAR_MODE");
        return false;
    }
    return select->dst != select->mask ||
           FAIL_AT(call->name, parser->error,
                   "Select would overwrite its mask while reading it. Write to another tensor.");
}

static bool parse_cast(Parser *parser, Call *call)
{
    uint64_t mode = 0;
    bool ok = parse_source(parser, call, &call->instruction.a) &&
              parse_mode(parser, call, TYPE_ROUND_MODE, &mode);
    call->instruction.round_mode = (RoundMode)mode;
    return ok;
}

static bool parse_compare(Parser *parser, Call *call)
{
    uint64_t mode = 0;
    bool ok =
        parse_source(parser, call, &call->instruction.a) &&
        (names_scalar_compare(call->name) ? parse_scalar(parser, call)
                                          : parse_source(parser, call, &call->instruction.b)) &&
        parse_mode(parser, call, TYPE_COMPARE_MODE, &mode);
    call->instruction.op = (Operator)mode;
    return ok;
}

static bool parse_sources(Parser *parser, Call *call)
{
    Slot *a = &call->instruction.a, *b = &call->instruction.b;
    switch (opcode_info(call->instruction.opcode)->layout) {
    case LAYOUT_BINARY:
    case LAYOUT_LOOP:
        return parse_source(parser, call, a) && parse_source(parser, call, b);
    case LAYOUT_SCALAR:
        return parse_source(parser, call, a) && parse_scalar(parser, call);
    case LAYOUT_UNARY:
        return parse_source(parser, call, a);
    case LAYOUT_FILL:
        return parse_scalar(parser, call);
    case LAYOUT_CAST:
        return parse_cast(parser, call);
    case LAYOUT_COMPARE:
        return parse_compare(parser, call);
    case LAYOUT_SELECT:
        return parse_select(parser, call);
    }
    abort();
}

/* Whether the tokens from `first` to the current one are an integer whose value is known. */
static bool evaluate_count(const Parser *parser, const Token *first, uint64_t *count)
{
    Error ignored;
    Parser trial = *parser;
    trial.token = first;
    trial.error = &ignored;
    Constant value;
    if (!parse_number(&trial, &value) || trial.token != parser->token ||
        type_is_float(value.type)) {
        return false;
    }
    *count = value.whole;
    return true;
}

/* Records the count that starts at `first` and ends before the current token. */
static void note_count(Parser *parser, const Call *call, const Token *first)
{
    Opcode opcode = call->instruction.opcode;
    WrittenCount count = {.instruction = calls[opcode].name, .line = call->name->line};
    count.is_known = evaluate_count(parser, first, &count.value);
    if (count.is_known) {
        snprintf(count.text, sizeof count.text, "%jd", (intmax_t)count.value);
    }
    for (const Token *token = first; !count.is_known && token < parser->token; token++) {
        size_t length = strlen(count.text);
        token = token_member(token);
        token_copy(token, count.text + length, sizeof count.text - length);
    }
    utf8_drop_cut_characters(count.text);
    skipped_add_count(&parser->program->skipped, &count, opcode == OPCODE_COMPARE);
}

static bool parse_count(Parser *parser, const Call *call)
{
    const Token *count = parser->token + 1;
    if (parser_accept(parser, ",")) {
        if (!skip_expression(parser)) {
            return false;
        }
        note_count(parser, call, count);
    }
    return token_is(parser->token, ",")
               ? FAIL_AT(count, parser->error,
                         "The form with a mask and repeats cannot be modelled.") ||
                     show_arguments(parser, call)
               : parser_expect(parser, ")");
}

bool parse_instruction(Parser *parser, Opcode opcode)
{
    Call call = {instruction_make(opcode, NO_SLOT, NO_SLOT, NO_SLOT), .name = parser->token++};
    call.instruction.op = parser->context->op;
    call.instruction.line = call.name->line;
    call.instruction.column = call.name->column;
    return parse_template_arguments(parser, &call) && parser_expect(parser, "(") &&
           parse_operand(parser, &call.instruction.dst) && parse_sources(parser, &call) &&
           parse_count(parser, &call) && check_template_arguments(parser, &call) &&
           (program_add_instruction(parser->program, &call.instruction, "source", parser->error) ||
            token_blame(call.name, parser->error));
}

bool skip_call(Parser *parser)
{
    parser->token++;
    if (!parser_skip_angles(parser) || !parser_expect(parser, "(")) {
        return false;
    }
    parser->token = token_after(parser->token - 1);
    return true;
}

static bool refuse_unknown_call(Parser *parser, const Token *name)
{
    char text[BUFFER_NAME_SIZE], known[MESSAGE_SIZE / 2] = "";
    Nearest nearest = {.wanted = token_copy(name, text, sizeof text)};
    for (Opcode opcode = 0; opcode < COUNT_OF(calls); opcode++) {
        if (opcode != OPCODE_SCALAR_LOOP) { /* Ascend C has no such call. */
            nearest_offer(&nearest, calls[opcode].name);
            list_add(known, sizeof known, calls[opcode].name);
        }
    }
    nearest_offer(&nearest, "CompareScalar");
    list_add(known, sizeof known, "CompareScalar");
    for (const char *const *skipped = skipped_calls; *skipped; skipped++) {
        nearest_offer(&nearest, *skipped);
    }
    token_error(name, parser->error, "Unknown instruction \"%s\".", text);
    if (nearest_is_close(&nearest)) {
        error_add(parser->error, "Did you mean \"%s\"?", nearest.best);
    }
    error_add(parser->error,
              "The instructions are: %s. If it is a function of yours, paste its body here.",
              known);
    return false;
}

bool parse_other_call(Parser *parser)
{
    const Token *name = parser->token = token_member(parser->token);
    if (name->kind == TOKEN_MACRO) {
        return FAIL_AT(name, parser->error,
                       "%.*s is a macro with parameters, which is not expanded. Write it out.",
                       SPELLING(name));
    }
    if (token_is_among(name, skipped_calls)) {
        parser_note_skipped(parser, name);
        return skip_call(parser);
    }
    for (size_t i = 0; i < COUNT_OF(refused_calls); i++) {
        if (token_is_among(name, refused_calls[i].names)) {
            token_error(name, parser->error, "%.*s cannot be modelled.", SPELLING(name));
            error_add(parser->error, "%s", translate(refused_calls[i].advice));
            return false;
        }
    }
    return refuse_unknown_call(parser, name);
}
