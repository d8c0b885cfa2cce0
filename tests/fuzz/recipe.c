/* A user's recipe, after a line "OP DTYPE", or "OP DTYPE X1 X2 Y" with its names for the operands.
 * A refusal points into the text. What is accepted survives being printed, and runs. */
#include "fuzz/support/fuzz.h"
#include "planner/emulate/trace.h"
#include "planner/paste/parse.h"
#include "planner/recipe/check.h"
#include "planner/recipe/print.h"

/* A word that names nothing leaves the default, so that no input is wasted. */
static RecipeContext read_context(char *line)
{
    RecipeContext context = {OP_LESS_EQUAL, DTYPE_FLOAT16, {NULL}};
    Error ignored;
    const char *op = strsep(&line, " "), *dtype = strsep(&line, " ");
    operator_parse(op, "op", &context.op, &ignored);
    dtype_parse(dtype ? dtype : "", DTYPE_INPUT_COUNT, "dtype", &context.dtype, &ignored);
    for (int slot = 0; slot < FIRST_TEMPORARY; slot++) {
        context.names[slot] = strsep(&line, " ");
    }
    return context;
}

static bool compile(const char *text, const RecipeContext *context, Program *program, Error *error)
{
    return recipe_parse(text, context, program, error) && check_meaning(program, "source", error);
}

static void expect_position_within(const char *text, const Error *error)
{
    for (int line = 1; line < error->line; line++) {
        text += strcspn(text, "\r\n");
        expect(*text, "%s", error->message);
        text += 1 + (text[0] == '\r' && text[1] == '\n');
    }
    expect((size_t)error->column <= strcspn(text, "\r\n") + 1, "%s", error->message);
}

static bool is_same_buffer(const Buffer *a, const Buffer *b)
{
    return strcmp(a->name, b->name) == 0 && a->role == b->role && a->dtype == b->dtype &&
           a->mask_only == b->mask_only && a->retyped == b->retyped && a->granule == b->granule;
}

static bool is_same_instruction(const Instruction *a, const Instruction *b)
{
    return a->opcode == b->opcode && a->dst == b->dst && a->a == b->a && a->b == b->b &&
           a->mask == b->mask && a->scalar == b->scalar && a->round_mode == b->round_mode &&
           a->op == b->op;
}

static void expect_round_trip(const Program *program, RecipeContext context)
{
    Text text = {0};
    print_program(program, &text);
    for (int slot = 0; slot < FIRST_TEMPORARY; slot++) {
        context.names[slot] = program->buffers[slot].name;
    }
    Program again;
    Error error;
    expect(compile(text.data, &context, &again, &error), "%s\n%s", error.message, text.data);
    expect(again.buffer_count == program->buffer_count &&
               again.instruction_count == program->instruction_count,
           "%s", text.data);
    for (int i = 0; i < program->buffer_count; i++) {
        expect(is_same_buffer(&program->buffers[i], &again.buffers[i]), "%d\n%s", i, text.data);
    }
    for (int i = 0; i < program->instruction_count; i++) {
        expect(is_same_instruction(&program->instructions[i], &again.instructions[i]), "%d\n%s", i,
               text.data);
    }
    text_free(&text);
}

static void expect_to_run_where_supported(const Program *program, DType dtype)
{
    for (unsigned i = 0; family_at(i); i++) {
        Error error = {0};
        if (!check_support(program, &(Chip){.family = family_at(i)}, "source", &error)) {
            expect_refusal(&error);
            continue;
        }
        Bits results[MAX_INSTRUCTIONS];
        Bits y = trace_pair(
            program, support_value_rules(family_at(i)->generation, family_at(i)->always_saturates),
            value_lowest(dtype), value_highest(dtype), results);
        expect((y & ~value_mask(program->buffers[SLOT_Y].dtype)) == 0, "y is 0x%jX", y);
    }
}

bool fuzz_target(char *input, size_t size)
{
    (void)size;
    RecipeContext context = read_context(take_line(&input));
    Program program;
    Error error = {0};
    if (!compile(input, &context, &program, &error)) {
        expect_position_within(input, &error);
        return expect_refusal(&error);
    }
    expect_round_trip(&program, context);
    expect_to_run_where_supported(&program, context.dtype);
    return true;
}
