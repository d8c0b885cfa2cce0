#include "simulator/proof/traced.h"

#include <stdio.h>

#include "planner/emulate/bit_steps.h"

enum {
    OPERAND_A,
    OPERAND_B,
    OPERAND_MASK,
};

static bool is_number(const LineageTerm *term)
{
    return term->kind >= TERM_INPUT && !term_is_mask(term);
}

static bool operands_fit(const LineageTerm *step, const LineageTerm *terms)
{
    OperandLayout layout = opcode_info(step->opcode)->layout;
    const uint16_t *given = step->operands;
    const LineageTerm *a = &terms[given[OPERAND_A]], *b = &terms[given[OPERAND_B]];
    bool needs_b = layout == LAYOUT_BINARY || layout == LAYOUT_LOOP;
    bool may_have_b = needs_b || layout == LAYOUT_COMPARE || layout == LAYOUT_SELECT;
    return (layout == LAYOUT_FILL ? !given[OPERAND_A] : is_number(a)) &&
           (given[OPERAND_B] ? may_have_b && is_number(b) && b->dtype == a->dtype : !needs_b) &&
           (layout == LAYOUT_SELECT ? term_is_mask(&terms[given[OPERAND_MASK]])
                                    : !given[OPERAND_MASK]);
}

static bool step_is_sound(const LineageTerm *step, const LineageTerm *terms)
{
    bool on_bits = step->opcode < OPCODE_COUNT && bit_step_of(step->opcode);
    if (!(on_bits || step->opcode < RECIPE_OPCODE_COUNT) || !operands_fit(step, terms)) {
        return false;
    }
    DType to = step->dtype;
    DType from = step->operands[OPERAND_A] ? terms[step->operands[OPERAND_A]].dtype : to;
    if (step->scalar > value_mask(from)) {
        return false;
    }
    switch (step->opcode) {
    case OPCODE_COPY:
        return true;
    case OPCODE_COMPARE:
    case OPCODE_SCALAR_LOOP:
        return to == DTYPE_UINT8 && step->mode < OP_COMPARISON_COUNT;
    case OPCODE_CAST:
        return step->mode < ROUND_MODE_COUNT &&
               (step->mode != CAST_ODD || (from == DTYPE_FLOAT32 && to == DTYPE_FLOAT16));
    default:
        return from == to &&
               (!on_bits || (!dtype_is_float(to) && step->scalar < 8 * (Bits)dtype_size(to)));
    }
}

static bool term_is_sound(const Traced *traced, size_t index, DType dtype)
{
    const LineageTerm *term = &traced->terms[index];
    for (size_t i = 0; i < TERM_OPERANDS; i++) {
        if (term->operands[i] != NO_TERM &&
            (term->operands[i] >= index || term->kind != TERM_STEP)) {
            return false;
        }
    }
    if (term->kind >= TERM_KIND_COUNT || term->place >= traced->counts.place_count ||
        term->dtype >= DTYPE_COUNT || term->dtype == DTYPE_BOOL) {
        return false;
    }
    return term->kind == TERM_INPUT ? term->scalar < TRACED_INPUTS && term->dtype == dtype
                                    : term->kind != TERM_STEP || step_is_sound(term, traced->terms);
}

static bool place_is_sound(const Place *place)
{
    return memchr(place->call, '\0', sizeof place->call) && place->line.line >= 0 &&
           memchr(place->line.file, '\0', sizeof place->line.file);
}

bool traced_read(const Text *answer, DType dtype, uint64_t element_count, Traced *traced)
{
    LineageHeader *counts = &traced->counts;
    if (answer->length < sizeof *counts) {
        return false;
    }
    memcpy(counts, answer->data, sizeof *counts);
    if (counts->term_count == 0 || counts->term_count > MAX_TERMS ||
        counts->place_count > MAX_PLACES || counts->steering > counts->place_count ||
        counts->element_count != element_count ||
        answer->length != sizeof *counts + counts->term_count * sizeof(LineageTerm) +
                              counts->place_count * sizeof(Place) +
                              element_count * sizeof(Lineage)) {
        return false;
    }
    traced->terms = (const LineageTerm *)(answer->data + sizeof *counts);
    traced->places = (const Place *)(traced->terms + counts->term_count);
    traced->elements = (const Lineage *)(traced->places + counts->place_count);
    bool sound = traced->terms[NO_TERM].kind == TERM_GARBAGE;
    for (size_t i = 0; sound && i < counts->term_count; i++) {
        sound = term_is_sound(traced, i, dtype);
    }
    for (size_t i = 0; sound && i < counts->place_count; i++) {
        sound = place_is_sound(&traced->places[i]);
    }
    for (size_t i = 0; sound && i < element_count; i++) {
        sound = traced->elements[i].term < counts->term_count;
    }
    return sound;
}

static void add_instruction(const LineageTerm *term, const Slot *slots, Slot dst, int line,
                            Program *program)
{
    Instruction instruction = instruction_make(term->opcode, dst, slots[term->operands[OPERAND_A]],
                                               slots[term->operands[OPERAND_B]]);
    instruction.mask = slots[term->operands[OPERAND_MASK]];
    instruction.scalar = term->scalar;
    instruction.round_mode = term->opcode == OPCODE_CAST ? term->mode : CAST_NONE;
    bool compares = term->opcode == OPCODE_COMPARE || term->opcode == OPCODE_SCALAR_LOOP;
    instruction.op = compares ? term->mode : OP_EQUAL;
    instruction.line = line;
    program->instructions[program->instruction_count++] = instruction;
}

/* Each step gets a buffer of its own, and the last one's is y. */
bool traced_program(const Traced *traced, uint32_t term, DType dtype, Program *program,
                    SourceLine lines[MAX_BUFFERS])
{
    const LineageTerm *last = &traced->terms[term];
    program_start(program, dtype, last->dtype);
    if (!is_number(last) || dtype_size(last->dtype) != 1) {
        return false;
    }
    bool needed[MAX_TERMS] = {0};
    needed[term] = true;
    for (uint32_t at = term; at > NO_TERM; at--) {
        for (size_t i = 0; needed[at] && i < TERM_OPERANDS; i++) {
            needed[traced->terms[at].operands[i]] = true;
        }
    }
    Slot slots[MAX_TERMS] = {[NO_TERM] = NO_SLOT};
    for (uint32_t at = NO_TERM + 1; at <= term; at++) {
        const LineageTerm *step = &traced->terms[at];
        slots[at] = (Slot)(step->kind == TERM_INPUT ? SLOT_X1 + step->scalar : SLOT_Y);
        if (!needed[at] || step->kind == TERM_INPUT) {
            continue;
        }
        char name[BUFFER_NAME_SIZE];
        snprintf(name, sizeof name, "t%d", program->instruction_count + 1);
        if (at < term && !program_add_buffer(program, name, ROLE_TEMPORARY, step->dtype, NULL,
                                             &slots[at], &(Error){0})) {
            program->instruction_count = 0;
            return false;
        }
        const SourceLine *line = &traced->places[step->place].line;
        lines[program->instruction_count] = *line;
        add_instruction(step, slots, slots[at], line->line, program);
    }
    if (last->kind == TERM_INPUT) {
        lines[0] = (SourceLine){0};
        add_instruction(&(LineageTerm){.opcode = OPCODE_COPY, .operands = {(uint16_t)term}}, slots,
                        SLOT_Y, 0, program);
    }
    return true;
}
