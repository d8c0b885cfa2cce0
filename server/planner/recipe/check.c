#include "planner/recipe/check.h"

#include "core/base/arithmetic.h"
#include "core/base/text.h"
#include "core/chip/support.h"

typedef enum {
    HOLDS_NOTHING,
    HOLDS_VALUES,
    HOLDS_MASK,
} Contents;

typedef struct {
    Program *program;
    Contents contents[MAX_BUFFERS];
    const char *field;
    Error *error;
} Flow;

static bool fail_at(const Instruction *instruction, Error *error)
{
    if (instruction->line > 0) {
        error_locate(error, instruction->line, instruction->column);
    }
    return false;
}

static bool reads(const Program *program, Slot slot)
{
    bool found = false;
    for (int i = 0; i < program->instruction_count; i++) {
        found |= instruction_reads(&program->instructions[i], slot);
    }
    return found;
}

static bool check_read(const Flow *flow, const Instruction *instruction, Slot slot, Contents wanted)
{
    if (slot == NO_SLOT || flow->contents[slot] == wanted) {
        return true;
    }
    const char *call = instruction_name(instruction);
    const char *name = flow->program->buffers[slot].name;
    switch (flow->contents[slot]) {
    case HOLDS_NOTHING:
        error_set(flow->error, ERROR_INVALID, flow->field,
                  "%s reads %s before anything has written it. Write it first.", call, name);
        if (!reads(flow->program, SLOT_X1) || !reads(flow->program, SLOT_X2)) {
            error_add(flow->error, "Or is it an input?");
            program_ask_for_names(flow->error);
        }
        return false;
    case HOLDS_MASK:
        return FAIL(flow->error, ERROR_INVALID, flow->field,
                    "%s reads %s as values, but Compare left one bit per element in it. Turn it "
                    "into values with Select.",
                    call, name);
    case HOLDS_VALUES:
        break;
    }
    return FAIL(flow->error, ERROR_INVALID, flow->field,
                "%s takes %s as its mask, but it holds values. Write the mask with Compare.", call,
                name);
}

static bool check_same_type(const Flow *flow, const Instruction *instruction, Slot one, Slot other)
{
    const Buffer *buffers = flow->program->buffers;
    if (one == NO_SLOT || other == NO_SLOT || buffers[one].dtype == buffers[other].dtype) {
        return true;
    }
    return FAIL(flow->error, ERROR_INVALID, flow->field,
                "%s mixes types: %s is %s and %s is %s. Cast one of them first.",
                instruction_name(instruction), buffers[one].name, dtype_name(buffers[one].dtype),
                buffers[other].name, dtype_name(buffers[other].dtype));
}

static bool check_destination(const Flow *flow, const Instruction *instruction)
{
    const Buffer *dst = &flow->program->buffers[instruction->dst];
    OperandLayout layout = opcode_info(instruction->opcode)->layout;
    if (layout == LAYOUT_COMPARE || (layout == LAYOUT_LOOP && operator_compares(instruction->op))) {
        return dtype_size(dst->dtype) == 1 ||
               FAIL(flow->error, ERROR_INVALID, flow->field,
                    "%s writes to uint8_t or int8_t, but %s is %s. Give it a uint8_t tensor.",
                    instruction_name(instruction), dst->name, dtype_name(dst->dtype));
    }
    return layout == LAYOUT_CAST ||
           check_same_type(flow, instruction, instruction->dst, instruction->a);
}

static void record_write(Flow *flow, const Instruction *instruction)
{
    Buffer *buffers = flow->program->buffers, *dst = &buffers[instruction->dst];
    bool is_mask = instruction->opcode == OPCODE_COMPARE;
    bool first = flow->contents[instruction->dst] == HOLDS_NOTHING;
    dst->mask_only = is_mask && dst->role == ROLE_TEMPORARY && (first || dst->mask_only);
    flow->contents[instruction->dst] = is_mask ? HOLDS_MASK : HOLDS_VALUES;
    if (is_mask) {
        uint64_t granule = support_compare_granule(buffers[instruction->a].dtype);
        const Slot padded[] = {instruction->dst, instruction->a, instruction->b};
        for (size_t i = 0; i < COUNT_OF(padded) && padded[i] != NO_SLOT; i++) {
            buffers[padded[i]].granule = (uint16_t)larger(buffers[padded[i]].granule, granule);
        }
    }
}

bool check_meaning(Program *program, const char *field, Error *error)
{
    Flow flow = {.program = program, .field = field, .error = error};
    flow.contents[SLOT_X1] = flow.contents[SLOT_X2] = HOLDS_VALUES;
    for (int i = 0; i < program->instruction_count; i++) {
        const Instruction *instruction = &program->instructions[i];
        if (!check_read(&flow, instruction, instruction->mask, HOLDS_MASK) ||
            !check_read(&flow, instruction, instruction->a, HOLDS_VALUES) ||
            !check_read(&flow, instruction, instruction->b, HOLDS_VALUES) ||
            !check_same_type(&flow, instruction, instruction->a, instruction->b) ||
            !check_destination(&flow, instruction)) {
            return fail_at(instruction, error);
        }
        record_write(&flow, instruction);
    }
    const char *output = program->buffers[SLOT_Y].name;
    if (flow.contents[SLOT_Y] == HOLDS_MASK) {
        error_set(error, ERROR_INVALID, field,
                  "The output %s is left with Compare's one bit per element. Add Select and Cast "
                  "to make a byte of each.",
                  output);
        return fail_at(&program->instructions[program->instruction_count - 1], error);
    }
    return flow.contents[SLOT_Y] == HOLDS_VALUES ||
           FAIL(error, ERROR_INVALID, field,
                "Nothing writes the output %s. End with an instruction that does.", output);
}

static void add_types(Error *error, DTypeSet types)
{
    char list[MESSAGE_SIZE / 2] = "";
    for (DType dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (types & DTYPE_BIT(dtype)) {
            list_add(list, sizeof list, dtype_name(dtype));
        }
    }
    if (types) {
        error_add(error, "It takes: %s.", list);
    }
}

static bool check_cast(const Chip *chip, DType from, DType to, RoundMode mode, const char *field,
                       Error *error)
{
    Generation generation = chip->family->generation;
    RoundModeSet modes = support_cast(generation, from, to);
    if (modes & 1U << mode) {
        return true;
    }
    char list[MESSAGE_SIZE / 2] = "";
    if (modes) {
        for (RoundMode other = 0; other < ROUND_MODE_COUNT; other++) {
            if (modes & 1U << other) {
                list_add(list, sizeof list, round_mode_name(other));
            }
        }
        return FAIL(error, ERROR_UNSUPPORTED, field,
                    "%s has no Cast from %s to %s with %s. Use one of: %s.", chip->name,
                    dtype_name(from), dtype_name(to), round_mode_name(mode), list);
    }
    for (DType other = 0; other < DTYPE_COUNT; other++) {
        if (support_cast(generation, from, other)) {
            list_add(list, sizeof list, dtype_name(other));
        }
    }
    error_set(error, ERROR_UNSUPPORTED, field, "%s has no Cast from %s to %s.", chip->name,
              dtype_name(from), dtype_name(to));
    if (list[0]) {
        error_add(error, "It casts %s only to: %s.", dtype_name(from), list);
    }
    return false;
}

static bool check_instruction(const Program *program, const Instruction *instruction,
                              const Chip *chip, DTypeSet avoided, const char *field, Error *error)
{
    Generation generation = chip->family->generation;
    Opcode opcode = instruction->opcode;
    DType dtype = program_work_type(program, instruction);
    if (opcode == OPCODE_CAST) {
        return check_cast(chip, dtype, program->buffers[instruction->dst].dtype,
                          instruction->round_mode, field, error);
    }
    if (opcode == OPCODE_SELECT && !support_select_by_element(generation)) {
        return FAIL(error, ERROR_UNSUPPORTED, field,
                    "%s has no Select with a mask bit for every element. Compute the result with "
                    "arithmetic.",
                    chip->name);
    }
    bool compares_scalar = opcode == OPCODE_COMPARE && instruction_has_scalar(instruction);
    DTypeSet of_tensors = support_types(generation, opcode) & ~avoided;
    DTypeSet types = compares_scalar ? support_scalar_compare_types(generation) : of_tensors;
    if (opcode == OPCODE_COMPARE &&
        support_equality_types(generation) & ~of_tensors & DTYPE_BIT(dtype)) {
        return instruction->op == OP_EQUAL ||
               FAIL(error, ERROR_UNSUPPORTED, field,
                    "%s has no %s %s for %s, only EQ. To order them, take Max first and "
                    "Compare that with EQ.",
                    chip->name, instruction_name(instruction), compare_mode_name(instruction->op),
                    dtype_name(dtype));
    }
    if (types & DTYPE_BIT(dtype)) {
        return true;
    }
    const OpcodeInfo *info = opcode_info(opcode);
    error_set(error, ERROR_UNSUPPORTED, field, "%s has no %s for %s.", chip->name,
              instruction_name(instruction), dtype_name(dtype));
    add_types(error, types);
    if (info->layout == LAYOUT_SCALAR &&
        support_types(generation, info->operation) & ~avoided & DTYPE_BIT(dtype)) {
        error_add(error, "Duplicate the scalar and use %s.", opcode_info(info->operation)->name);
    } else if (opcode == OPCODE_ABS &&
               support_types(generation, OPCODE_MAX) & ~avoided & DTYPE_BIT(dtype)) {
        error_add(error, "Take the Max of the tensor and its negation.");
    }
    return false;
}

static bool is_unimplemented(const Program *program, const Instruction *instruction,
                             Generation generation)
{
    DType dtype = program_work_type(program, instruction);
    if (instruction->opcode == OPCODE_CAST) {
        DType to = program->buffers[instruction->dst].dtype;
        return support_unimplemented_cast(generation, dtype, to) & 1U << instruction->round_mode;
    }
    return support_unimplemented_types(generation, instruction->opcode) & DTYPE_BIT(dtype);
}

bool check_support(const Program *program, const Chip *chip, const char *field, Error *error)
{
    for (int i = 0; i < program->instruction_count; i++) {
        const Instruction *instruction = &program->instructions[i];
        if (!is_unimplemented(program, instruction, chip->family->generation) &&
            !check_instruction(program, instruction, chip, 0, field, error)) {
            return fail_at(instruction, error);
        }
    }
    return true;
}

bool check_builtin_support(const Program *program, const Chip *chip, Error *error)
{
    for (int i = 0; i < program->instruction_count; i++) {
        const Instruction *instruction = &program->instructions[i];
        DTypeSet avoided =
            support_undocumented_types(chip->family->generation, instruction->opcode);
        if (!check_instruction(program, instruction, chip, avoided, "method", error)) {
            return false;
        }
    }
    return true;
}

const Instruction *check_find_unimplemented(const Program *program, const Chip *chip, Error *why)
{
    for (int i = 0; i < program->instruction_count; i++) {
        const Instruction *instruction = &program->instructions[i];
        if (is_unimplemented(program, instruction, chip->family->generation) &&
            !check_instruction(program, instruction, chip, 0, "source", why)) {
            return instruction;
        }
    }
    return NULL;
}

const Instruction *check_find_uncertain(const Program *program, ValueRules rules)
{
    for (int i = 0; rules.uncertain && i < program->instruction_count; i++) {
        const Instruction *instruction = &program->instructions[i];
        Opcode operation = opcode_info(instruction->opcode)->operation;
        bool overflows = operation == OPCODE_ADD || operation == OPCODE_SUB ||
                         operation == OPCODE_MUL || operation == OPCODE_ABS;
        if (overflows && rules.uncertain & DTYPE_BIT(program_work_type(program, instruction))) {
            return instruction;
        }
    }
    return NULL;
}
