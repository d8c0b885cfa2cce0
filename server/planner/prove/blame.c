/* Three questions, the surest first. Would the recipe have been right in unbounded, unrounded
 * arithmetic, and if so from which step on is it past saving? Does a step make or lose a NaN? And
 * at which step do ordinary pairs with the same answer all come to one value, while this pair does
 * not? */
#include "planner/prove/blame.h"

#include <math.h>
#include <stdio.h>

#include "core/base/arithmetic.h"
#include "planner/emulate/trace.h"

/* It holds every 64-bit integer on the hosts that Tilescope runs on. */
typedef long double Ideal;

typedef struct {
    const Claim *claim;
    const Example *example;
    Bits steps[MAX_INSTRUCTIONS];
} Case;

static DType type_at(const Program *program, int step)
{
    return program->buffers[program->instructions[step].dst].dtype;
}

static Ideal ideal_of(Bits bits, DType dtype)
{
    if (dtype_is_float(dtype)) {
        return value_to_double(bits, dtype);
    }
    return dtype_is_signed(dtype) ? (Ideal)value_to_int64(bits, dtype) : (Ideal)bits;
}

static Ideal ideal_relation(Operator relation, Ideal a, Ideal b)
{
    const bool holds[OP_COMPARISON_COUNT] = {
        [OP_LESS_EQUAL] = (a <= b), [OP_GREATER_EQUAL] = (a >= b), [OP_LESS] = (a < b),
        [OP_GREATER] = (a > b),     [OP_EQUAL] = (a == b),         [OP_NOT_EQUAL] = (a != b),
    };
    return holds[relation];
}

/* From a float to an integer, recipes mean the rounding and the clamping. Other casts they do not.
 */
static Ideal ideal_cast(Ideal a, DType from, DType to, RoundMode mode)
{
    if (!dtype_is_float(from) || (dtype_is_float(to) && to != from)) {
        return a;
    }
    Ideal whole = round_to_integer((double)a, round_mode_rounding(mode));
    if (to == from) {
        return whole;
    }
    return isnan(a) ? 0
                    : fminl(fmaxl(whole, ideal_of(value_lowest(to), to)),
                            ideal_of(value_highest(to), to));
}

static Ideal ideal_step(const Program *program, const Instruction *instruction, const Ideal *values)
{
    DType dtype = program_work_type(program, instruction);
    Ideal scalar = instruction_has_scalar(instruction) ? ideal_of(instruction->scalar, dtype) : 0;
    Ideal a = instruction->a == NO_SLOT ? scalar : values[instruction->a];
    Ideal b = instruction->b == NO_SLOT ? scalar : values[instruction->b];
    switch (instruction_operation(instruction)) {
    case OPCODE_ADD:
        return a + b;
    case OPCODE_SUB:
        return a - b;
    case OPCODE_MUL:
        return a * b;
    case OPCODE_MAX:
    case OPCODE_RELU:
        return isnan(a) || a > b ? a : b;
    case OPCODE_MIN:
        return isnan(a) || a < b ? a : b;
    case OPCODE_ABS:
        return fabsl(a);
    case OPCODE_CAST:
        return ideal_cast(a, dtype, program->buffers[instruction->dst].dtype,
                          instruction->round_mode);
    case OPCODE_SELECT:
        return values[instruction->mask] != 0 ? a : b;
    case OPCODE_DUPLICATE:
        return scalar;
    default:
        return ideal_relation(instruction->op, a, b);
    }
}

/* Every buffer's value after `end` steps, of which the first `real` are the emulator's. */
static void run_ideally(const Case *it, int real, int end, Ideal values[MAX_BUFFERS])
{
    const Program *program = it->claim->program;
    values[SLOT_X1] = ideal_of(it->example->x1, it->claim->dtype);
    values[SLOT_X2] = ideal_of(it->example->x2, it->claim->dtype);
    for (int step = 0; step < end; step++) {
        const Instruction *instruction = &program->instructions[step];
        values[instruction->dst] = step < real ? ideal_of(it->steps[step], type_at(program, step))
                                               : ideal_step(program, instruction, values);
    }
}

static const char *name_loss(const Case *it, int step, Ideal ideal)
{
    const Instruction *instruction = &it->claim->program->instructions[step];
    DType dtype = type_at(it->claim->program, step);
    if (instruction_operation(instruction) == OPCODE_COMPARE) {
        return "NE is false on NaN";
    }
    if (!dtype_is_float(dtype)) {
        return it->claim->saturate || instruction->opcode == OPCODE_CAST ? "it is clamped"
                                                                         : "it wraps";
    }
    if (fabsl(ideal) <= ideal_of(value_highest(dtype), dtype)) {
        return "it is rounded";
    }
    return isinf(value_to_double(it->steps[step], dtype)) ? "it overflows" : "it saturates";
}

static bool blame_the_type(const Case *it, Blame *blame)
{
    const Program *program = it->claim->program;
    Ideal values[MAX_BUFFERS] = {0};
    int real = 0;
    for (;; real++) {
        run_ideally(it, real, program->instruction_count, values);
        if (values[SLOT_Y] != (Ideal)it->example->expected) {
            break; /* at the latest when every step is real */
        }
    }
    if (real == 0) {
        return false;
    }
    int step = blame->step = real - 1;
    run_ideally(it, step, step + 1, values);
    Ideal ideal = values[program->instructions[step].dst];
    char got[VALUE_TEXT_SIZE];
    value_format(it->steps[step], type_at(program, step), got);
    snprintf(blame->reason, sizeof blame->reason, "The result should be %.20Lg, but %s, giving %s.",
             isnan(ideal) ? fabsl(ideal) : ideal, name_loss(it, step, ideal), got);
    return true;
}

static bool blame_a_nan(const Case *it, Blame *blame)
{
    const Program *program = it->claim->program;
    Ideal values[MAX_BUFFERS] = {0};
    for (int step = 0; step < program->instruction_count; step++) {
        const Instruction *instruction = &program->instructions[step];
        run_ideally(it, step, step, values);
        bool reads = (instruction->a != NO_SLOT && isnan(values[instruction->a])) ||
                     (instruction->b != NO_SLOT && isnan(values[instruction->b]));
        bool writes = isnan(ideal_of(it->steps[step], type_at(program, step)));
        if (reads != writes) {
            blame->step = step;
            snprintf(
                blame->reason, sizeof blame->reason, "%s",
                writes ? "It makes a NaN of an infinity, and the answer is lost with it."
                       : "It turns a NaN into an ordinary value, which leads to the wrong answer.");
            return true;
        }
    }
    return false;
}

static Bits small_number(int number, DType dtype)
{
    return dtype_is_float(dtype) ? value_round(number, dtype, ROUND_NEAREST_EVEN)
                                 : smaller((Bits)number, value_highest(dtype));
}

static bool blame_the_odd_one_out(const Case *it, Blame *blame)
{
    enum {
        ORDINARY = 5
    };
    const Claim *claim = it->claim;
    Bits usual[MAX_INSTRUCTIONS], steps[MAX_INSTRUCTIONS];
    bool varies[MAX_INSTRUCTIONS] = {0};
    int peers = 0, count = claim->program->instruction_count;
    for (int pair = 0; pair < ORDINARY * ORDINARY; pair++) {
        Example peer = claim_replay(claim, small_number(pair / ORDINARY, claim->dtype),
                                    small_number(pair % ORDINARY, claim->dtype));
        if (peer.got != peer.expected || peer.expected != it->example->expected) {
            continue;
        }
        trace_pair(claim->program, claim->saturate, peer.x1, peer.x2, peers++ ? steps : usual);
        for (int step = 0; peers > 1 && step < count; step++) {
            varies[step] |= steps[step] != usual[step];
        }
    }
    for (int step = 0; peers > 0 && step < count; step++) {
        DType dtype = type_at(claim->program, step);
        if (!varies[step] && ideal_of(usual[step], dtype) != ideal_of(it->steps[step], dtype)) {
            char got[VALUE_TEXT_SIZE], others[VALUE_TEXT_SIZE];
            value_format(it->steps[step], dtype, got);
            value_format(usual[step], dtype, others);
            blame->step = step;
            snprintf(
                blame->reason, sizeof blame->reason,
                "Ordinary pairs whose answer is %ju all come to %s here, but this one gives %s.",
                it->example->expected, others, got);
            return true;
        }
    }
    return false;
}

Blame blame_step(const Claim *claim, const Example *counterexample)
{
    assert(counterexample->got != counterexample->expected);
    Case it = {.claim = claim, .example = counterexample};
    trace_pair(claim->program, claim->saturate, counterexample->x1, counterexample->x2, it.steps);
    Blame blame = {claim->program->instruction_count - 1,
                   "No step loses anything, and ordinary pairs fail too: the recipe computes "
                   "something other than this operator."};
    if (!blame_the_type(&it, &blame) && !blame_a_nan(&it, &blame)) {
        blame_the_odd_one_out(&it, &blame);
    }
    return blame;
}
