/* Programs and claims in SMT-LIB, over floating point and bit vectors, as Z3 reads it.
 *
 * This states again what core/simd/simd.h defines, and the tests check that the two agree. SMT-LIB
 * has one NaN, which loses nothing: only a traced program's Copy looks at a NaN's payload.
 *
 * The text for a claim has one question for each class of inputs, where `unsat` means exact. */
#pragma once

#include "core/base/text.h"
#include "planner/prove/claim.h"

/* Declares the inputs' bits as x1_bits and x2_bits, and defines x1, x2, each instruction's result
 * as step1, step2..., and y. Compare's result is a Bool. */
void smt_write_program(const Program *program, ValueRules rules, Text *out);

/* A script whose answer is unsat if and only if the claim holds in that class; CLASS_COUNT asks
 * about every pair at once. */
void smt_write_question(const Claim *claim, InputClass input_class, Text *out);

/* The question for each of the claim's classes in turn. Where integer overflow is uncertain, the
 * questions are asked again with integers that clamp. */
void smt_write_questions(const Claim *claim, Text *out);
