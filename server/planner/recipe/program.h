/* A kernel's computation on one tile: its UB buffers, and typed instructions over them.
 *
 * A Program owns nothing. Once lowered it holds only what its chip can run, and the planner, the
 * emulator and every other reader take it as it is. A kernel described by its operands alone is a
 * Program with no instructions. */
#pragma once

#include "core/base/arithmetic.h"
#include "core/chip/family.h"
#include "core/tensor/dtype.h"
#include "planner/recipe/instruction.h"
#include "planner/recipe/skipped.h"

enum {
    MAX_BUFFERS = 96,
    MAX_INSTRUCTIONS = 256,
    BUFFER_NAME_SIZE = 48
};

/* The slots of the operands, in a program that has instructions. */
enum {
    SLOT_X1,
    SLOT_X2,
    SLOT_Y,
    FIRST_TEMPORARY
};

/* "x1", "x2" and "y", by slot. */
extern const char *const operand_names[FIRST_TEMPORARY];

typedef enum {
    ROLE_INPUT,
    ROLE_OUTPUT,
    ROLE_TEMPORARY,
} Role;

typedef struct {
    char name[BUFFER_NAME_SIZE];
    Role role;
    DType dtype;
    bool mask_only;   /* it only ever holds Compare's result, a bit per element */
    bool retyped;     /* an operand whose truth values a user declared int8, not uint8 */
    uint16_t granule; /* Compare runs over it in whole multiples of this many elements; else 1 */
} Buffer;

typedef struct {
    int buffer_count, instruction_count;
    Buffer buffers[MAX_BUFFERS];
    Instruction instructions[MAX_INSTRUCTIONS];
    Skipped skipped; /* in the text that it was read from */
} Program;

/* Empties a program, and gives it the operands x1, x2 and y. */
void program_start(Program *program, DType input, DType output);

/* These two fail when the program is full. Errors name `field`. */
bool program_add_buffer(Program *program, const char *name, Role role, DType dtype,
                        const char *field, Slot *slot, Error *error);
bool program_add_instruction(Program *program, const Instruction *instruction, const char *field,
                             Error *error);

/* Ends an error that may come from not knowing which tensor is which operand. */
void program_ask_for_names(Error *error);

Slot program_find_buffer(const Program *program, const char *name);
bool program_uses(const Program *program, Opcode opcode);
bool program_writes(const Program *program, Slot slot);

/* The type that an instruction works in: that of its first source, or else of its destination. */
DType program_work_type(const Program *program, const Instruction *instruction);

/* The multiple to which Compare's count must be padded; 1 if there is no Compare. */
uint64_t program_compare_granule(const Program *program);

/* The bytes per element that an instruction works on: the wider of its source and its result. */
uint64_t program_element_bytes(const Program *program, const Instruction *instruction);

/* The sum of those bytes over all the instructions that run on the vector unit. */
uint64_t program_vector_bytes(const Program *program);

/* The UB bytes of one copy of a buffer, for tiles of this many elements. */
static inline uint64_t buffer_bytes(const Buffer *buffer, uint64_t tile_length)
{
    uint64_t length = buffer->granule > 1 ? round_up(tile_length, buffer->granule) : tile_length;
    return round_up(buffer->mask_only ? length / 8 : length * dtype_size(buffer->dtype), COPY_UNIT);
}
