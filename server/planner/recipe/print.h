/* Programs as text, in the notation that the parser reads. */
#pragma once

#include "core/base/text.h"
#include "planner/recipe/program.h"

/* One call, without its count or a semicolon. */
void print_instruction(const Program *program, const Instruction *instruction, Text *out);

/* The same up to where the count would go, with constants as the caller spells them. */
typedef void ScalarPrinter(Bits bits, DType dtype, Text *out);
void print_open_call(const Program *program, const Instruction *instruction,
                     ScalarPrinter *print_constant, Text *out);

/* The declarations, then a call per line. Parsing it gives the same program again. */
void print_program(const Program *program, Text *out);
