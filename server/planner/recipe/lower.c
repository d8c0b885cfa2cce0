/* An instruction that has no substitute is emitted unchanged, and the last check reports it. */
#include "planner/recipe/lower.h"

#include <stdio.h>

#include "core/base/arithmetic.h"
#include "core/chip/support.h"
#include "planner/recipe/check.h"
#include "planner/recipe/reuse.h"

/* After a failure, which only a full program can cause, nothing more is added. */
typedef struct {
    Program *program;
    Generation generation;
    bool failed;
    Error *error;
} Builder;

static DType type_of(const Builder *builder, Slot slot)
{
    return builder->program->buffers[slot].dtype;
}

static Bits number_in(DType dtype, double number)
{
    return dtype_is_float(dtype) ? value_round(number, dtype, ROUND_NEAREST_EVEN)
                                 : (Bits)(int64_t)number & value_mask(dtype);
}

static Slot add_temporary(Builder *builder, const char *stem, DType dtype)
{
    char name[BUFFER_NAME_SIZE];
    snprintf(name, sizeof name, "%s", stem);
    for (int number = 2; program_find_buffer(builder->program, name) != NO_SLOT; number++) {
        snprintf(name, sizeof name, "%s%d", stem, number);
    }
    Slot slot = SLOT_Y;
    builder->failed =
        builder->failed || !program_add_buffer(builder->program, name, ROLE_TEMPORARY, dtype,
                                               "method", &slot, builder->error);
    return slot;
}

static void append(Builder *builder, Instruction instruction)
{
    builder->failed = builder->failed || !program_add_instruction(builder->program, &instruction,
                                                                  "method", builder->error);
}

static bool has(const Builder *builder, Opcode opcode, DType dtype)
{
    return support_types(builder->generation, opcode) &
           ~support_undocumented_types(builder->generation, opcode) & DTYPE_BIT(dtype);
}

static void emit_with_scalar(Builder *builder, Opcode opcode, Slot dst, Slot a, Bits scalar)
{
    DType dtype = type_of(builder, dst);
    if (opcode == OPCODE_MULS && dst == a && scalar == number_in(dtype, 1)) {
        return;
    }
    Instruction instruction = instruction_make(opcode, dst, a, NO_SLOT);
    instruction.scalar = scalar;
    if (!has(builder, opcode, dtype)) {
        Slot constant = add_temporary(builder, "constant", dtype);
        instruction = instruction_make(OPCODE_DUPLICATE, constant, NO_SLOT, NO_SLOT);
        instruction.scalar = scalar;
        append(builder, instruction);
        instruction = instruction_make(opcode_info(opcode)->operation, dst, a, constant);
    }
    append(builder, instruction);
}

static void emit_abs_as_max(Builder *builder, Slot dst, Slot a)
{
    DType dtype = type_of(builder, dst);
    Slot negated = add_temporary(builder, "negated", dtype);
    emit_with_scalar(builder, OPCODE_MULS, negated, a, number_in(dtype, -1));
    append(builder, instruction_make(OPCODE_MAX, dst, a, negated));
}

/* Built-in recipes round to nearest only where there is no tie to break, or with CAST_RINT. So any
 * of these modes can replace another. */
static bool rounds_to_nearest(RoundMode mode)
{
    return mode == CAST_NONE || mode == CAST_RINT || mode == CAST_ROUND;
}

static void append_cast(Builder *builder, Slot dst, Slot a, RoundMode mode)
{
    RoundModeSet modes =
        support_cast(builder->generation, type_of(builder, a), type_of(builder, dst));
    Instruction cast = instruction_make(OPCODE_CAST, dst, a, NO_SLOT);
    cast.round_mode = mode;
    if (!(modes & 1U << mode) && rounds_to_nearest(mode)) {
        cast.round_mode = modes & 1U << CAST_NONE ? CAST_NONE : CAST_RINT;
    }
    append(builder, cast);
}

typedef struct {
    size_t length;
    DType stops[2];
} Route;

/* Whether the chip has every cast of the route. A cast to a wider type must also lose nothing. */
static bool is_usable(const Builder *builder, const Route *route, DType from, DType to)
{
    DType here = from;
    for (size_t i = 0; i < route->length; here = route->stops[i++]) {
        if (!support_cast(builder->generation, here, route->stops[i]) ||
            (dtype_holds(to, from) && !dtype_holds(route->stops[i], from))) {
            return false;
        }
    }
    return support_cast(builder->generation, here, to) != 0;
}

static void emit_cast(Builder *builder, Slot dst, Slot a, RoundMode mode)
{
    static const Route routes[] = {{0}, {1, {DTYPE_FLOAT16}}, {2, {DTYPE_FLOAT32, DTYPE_FLOAT16}}};
    for (size_t i = 0; i < COUNT_OF(routes) && rounds_to_nearest(mode); i++) {
        if (is_usable(builder, &routes[i], type_of(builder, a), type_of(builder, dst))) {
            for (size_t j = 0; j < routes[i].length; j++) {
                DType stop = routes[i].stops[j];
                Slot next =
                    add_temporary(builder, stop == DTYPE_FLOAT16 ? "as_half" : "as_float", stop);
                append_cast(builder, next, a, CAST_NONE);
                a = next;
            }
            break;
        }
    }
    append_cast(builder, dst, a, mode);
}

static void emit(Builder *builder, Instruction instruction)
{
    Opcode opcode = instruction.opcode;
    if (opcode_info(opcode)->layout == LAYOUT_SCALAR) {
        emit_with_scalar(builder, opcode, instruction.dst, instruction.a, instruction.scalar);
    } else if (opcode == OPCODE_CAST) {
        emit_cast(builder, instruction.dst, instruction.a, instruction.round_mode);
    } else if (opcode == OPCODE_ABS && !has(builder, opcode, type_of(builder, instruction.a))) {
        emit_abs_as_max(builder, instruction.dst, instruction.a);
    } else {
        append(builder, instruction);
    }
}

/* Integers wrap, but a cast back to 8 bits would clamp. So first bring the float into range:
 * value -= 256 * floor((value - lowest) / 256). */
static void emit_wrap(Builder *builder, Slot value, DType narrow)
{
    DType wide = type_of(builder, value);
    double lowest = value_to_double(value_lowest(narrow), narrow);
    Slot turns = add_temporary(builder, "turns", wide);
    Slot whole = add_temporary(builder, "whole", wide == DTYPE_FLOAT16 ? DTYPE_INT8 : DTYPE_INT32);
    emit_with_scalar(builder, OPCODE_ADDS, turns, value, number_in(wide, 0 - lowest));
    emit_with_scalar(builder, OPCODE_MULS, turns, turns, number_in(wide, 1.0 / 256));
    emit_cast(builder, whole, turns, CAST_FLOOR);
    emit_cast(builder, turns, whole, CAST_NONE);
    emit_with_scalar(builder, OPCODE_MULS, turns, turns, number_in(wide, 256));
    append(builder, instruction_make(OPCODE_SUB, value, value, turns));
}

/* Gives each of the recipe's buffers its place, and widens the inputs where necessary. */
static void place_buffers(Builder *builder, const Program *recipe, bool mirror, Slot *places)
{
    for (int slot = 0; slot < recipe->buffer_count; slot++) {
        const Buffer *buffer = &recipe->buffers[slot];
        if (buffer->role == ROLE_TEMPORARY) {
            places[slot] = add_temporary(builder, buffer->name, buffer->dtype);
            continue;
        }
        Slot operand = (Slot)(mirror && buffer->role == ROLE_INPUT ? SLOT_X2 - slot : slot);
        places[slot] = operand;
        if (buffer->dtype != type_of(builder, operand)) {
            char name[BUFFER_NAME_SIZE];
            snprintf(name, sizeof name, "%s_wide", builder->program->buffers[operand].name);
            places[slot] = add_temporary(builder, name, buffer->dtype);
        }
        if (places[slot] != operand && buffer->role == ROLE_INPUT) {
            emit_cast(builder, places[slot], operand, CAST_NONE);
        }
    }
}

bool target_check(const Target *target, Error *error)
{
    const Chip *chip = target->chip;
    if (target->dtype == DTYPE_BFLOAT16 && !chip->family->has_bfloat16) {
        return FAIL(error, ERROR_UNSUPPORTED, "dtype",
                    "%s has no Cast from bfloat16, and no instruction that computes in it. Use "
                    "float16 or float32, or a chip such as Ascend910B1.",
                    chip->name);
    }
    return true;
}

bool target_check_other_mode(const Target *target, Error *error)
{
    const Chip *chip = target->chip;
    return !chip->family->refuses_other_mode ||
           FAIL(error, ERROR_UNSUPPORTED, "saturate",
                "%s knows only the saturating mode. Leave out {saturate}, or set it to true.",
                chip->name);
}

bool lower_recipe(const Program *recipe, const Target *target, bool mirror, Program *lowered,
                  Error *error)
{
    DType input = target_ub_type(target);
    program_start(lowered, input, operator_output(target->op, input));
    Builder builder = {lowered, target->chip->family->generation, false, error};

    Slot places[MAX_BUFFERS] = {0};
    place_buffers(&builder, recipe, mirror, places);
    for (int i = 0; i < recipe->instruction_count; i++) {
        Instruction instruction = recipe->instructions[i];
        instruction_move(&instruction, places);
        instruction.line = instruction.column = 0; /* they would point into a built-in file */
        emit(&builder, instruction);
    }
    if (places[SLOT_Y] != SLOT_Y) {
        bool overflows = program_uses(recipe, OPCODE_ADD) || program_uses(recipe, OPCODE_SUB) ||
                         program_uses(recipe, OPCODE_MUL);
        bool clamps = value_rules_saturate(target_value_rules(target), input);
        if (overflows && dtype_size(input) == 1 && !clamps) {
            emit_wrap(&builder, places[SLOT_Y], input);
        }
        emit_cast(&builder, SLOT_Y, places[SLOT_Y], CAST_RINT);
    }
    if (builder.failed) {
        return false;
    }
    share_temporaries(lowered);
    return check_builtin_support(lowered, target->chip, error) &&
           check_meaning(lowered, "method", error);
}
