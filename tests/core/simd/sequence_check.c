#include "sequence_check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "core/base/random.h"
#include "core/simd/sequence.h"

enum {
    PROGRAMS = 6000,
    BUFFERS = 12, /* three of the program's own type, an int8, some of any type, and two masks */
    OWN_BUFFERS = 3,
    BYTE_BUFFER = OWN_BUFFERS,
    FIRST_MASK = BUFFERS - 2,
    LONGEST = 2 * LONGEST_STRIP + 9,
    RUNS = 2, /* since one may read what the last has left */
};

typedef struct {
    Random random;
    DType dtypes[BUFFERS];
    int output;
    Sequence portable, chained;
    uint8_t start[BUFFERS][LONGEST * sizeof(int32_t)];
    bool links_seen[LINK_END + 1];
} Trial;

static unsigned below(Trial *trial, size_t limit)
{
    return (unsigned)random_between(&trial->random, 0, limit - 1);
}

/* Any bits, or a number at which rounding, range or kind changes, or one with few digits. */
static Bits random_value(Trial *trial, DType dtype)
{
    static const double edges[] = {0,   0,   1,    1,    0.5,   1.5,     0x1p-24,  0x1p12, 0x1p-133,
                                   127, 255, 2047, 2049, 65504, 0x1p127, INFINITY, NAN};
    Bits bits = random_next(&trial->random);
    unsigned kind = below(trial, 5);
    if (kind == 0 || !dtype_is_float(dtype)) {
        return (kind < 3 ? bits : bits % 5 - 2) & value_mask(dtype);
    }
    double number = kind < 3 ? edges[below(trial, COUNT_OF(edges))]
                             : ldexp(below(trial, kind == 3 ? 8 : 512), (int)below(trial, 9) - 4);
    return value_round(bits & 1 ? number : -number, dtype, ROUND_NEAREST_EVEN);
}

/* Mostly the one that was written last, as in a real kernel. */
static int16_t random_source(Trial *trial, int last)
{
    return (int16_t)(last < FIRST_MASK && below(trial, 4) > 0 ? last
                                                              : (int)below(trial, FIRST_MASK));
}

static int16_t random_buffer_of(Trial *trial, DType dtype)
{
    unsigned buffer = below(trial, FIRST_MASK);
    while (trial->dtypes[buffer] != dtype) {
        buffer = below(trial, FIRST_MASK);
    }
    return (int16_t)buffer;
}

/* Now and then a mask lies in a buffer that also holds values. */
static int16_t random_mask(Trial *trial)
{
    return (int16_t)(below(trial, 40) == 0 ? FIRST_MASK - 1 : FIRST_MASK + below(trial, 2));
}

static BoundStep random_step(Trial *trial, int last, bool saturate)
{
    VectorOperation operation = below(trial, VECTOR_OPERATION_COUNT);
    operation = operation == VECTOR_TEST ? VECTOR_CAST : operation;
    int16_t a = random_source(trial, last);
    DType dtype = trial->dtypes[a];
    operation = !dtype_is_float(dtype) && below(trial, 4) > 0 ? VECTOR_CAST : operation;
    bool unary = operation == VECTOR_ABS || operation == VECTOR_RELU || operation == VECTOR_CAST;
    bool scalar = !unary && (operation == VECTOR_FILL || below(trial, 3) > 0);
    BoundStep step = {
        .dst = random_buffer_of(trial, dtype), .a = a, .b = NO_BUFFER, .mask = NO_BUFFER};
    step.spec = (VectorSpec){operation, dtype, saturate, scalar, .to = dtype};
    step.spec.scalar = random_value(trial, dtype);
    step.spec.relation = below(trial, OP_COMPARISON_COUNT);
    step.spec.nan_is_unequal = below(trial, 2);
    if (!unary && !scalar) {
        step.b = random_buffer_of(trial, dtype);
    }
    if (operation == VECTOR_FILL) {
        step.a = NO_BUFFER;
    } else if (operation == VECTOR_COMPARE) {
        step.dst = random_mask(trial);
    } else if (operation == VECTOR_SELECT) {
        step.mask = random_mask(trial);
        if (step.mask == step.dst) { /* which no primitive allows */
            step.mask = FIRST_MASK;
        }
    } else if (operation == VECTOR_CAST) {
        step.dst = (int16_t)below(trial, FIRST_MASK);
        step.spec.to = trial->dtypes[step.dst];
        bool any_way = !dtype_is_float(step.spec.to) || below(trial, 8) == 0;
        step.spec.rounding = any_way ? below(trial, ROUNDING_COUNT) : ROUND_NEAREST_EVEN;
    }
    step.run = simd_find(ISA_PORTABLE, &step.spec);
    return step;
}

/* Steps on a byte, with scalars of few digits. So much is known of their values that a chain leaves
 * out most roundings, and they often lie at the limit of what a type holds. */
static BoundStep bounded_step(Trial *trial, int16_t last, bool saturate)
{
    static const VectorOperation operations[] = {VECTOR_ADD, VECTOR_ADD, VECTOR_SUB,
                                                 VECTOR_MUL, VECTOR_MUL, VECTOR_MUL,
                                                 VECTOR_MAX, VECTOR_MIN, VECTOR_CAST};
    static const int exponents[] = {0, 0, 0, 1, -1, 2, -3, -4, 4, 9, -9, -13, -24, 100, -100};
    DType dtype = trial->dtypes[last];
    VectorOperation operation =
        last == BYTE_BUFFER ? VECTOR_CAST : operations[below(trial, COUNT_OF(operations))];
    BoundStep step = {.dst = last, .a = last, .b = NO_BUFFER, .mask = NO_BUFFER};
    step.spec = (VectorSpec){operation, dtype, saturate, operation != VECTOR_CAST, .to = dtype};
    if (operation == VECTOR_CAST) {
        step.dst = last == BYTE_BUFFER ? 0 : BYTE_BUFFER;
        step.spec.to = trial->dtypes[step.dst];
    } else {
        double digits = below(trial, 2) ? 1 : below(trial, 32);
        double number = ldexp(digits, exponents[below(trial, COUNT_OF(exponents))]);
        step.spec.scalar =
            value_round(below(trial, 2) ? number : -number, dtype, ROUND_NEAREST_EVEN);
    }
    step.run = simd_find(ISA_PORTABLE, &step.spec);
    return step;
}

static void make_program(Trial *trial)
{
    static const DType dtypes[] = {DTYPE_FLOAT16, DTYPE_FLOAT16, DTYPE_BFLOAT16, DTYPE_FLOAT32,
                                   DTYPE_INT8,    DTYPE_UINT8,   DTYPE_INT16,    DTYPE_INT32};
    DType own = dtypes[below(trial, 4)];
    for (int buffer = 0; buffer < BUFFERS; buffer++) {
        DType dtype = buffer < OWN_BUFFERS ? own : dtypes[below(trial, COUNT_OF(dtypes))];
        dtype = buffer == BYTE_BUFFER ? DTYPE_INT8 : dtype;
        trial->dtypes[buffer] = dtype;
        for (size_t i = 0; i < LONGEST; i++) {
            value_store(trial->start[buffer], i, dtype_size(dtype), random_value(trial, dtype));
        }
    }
    bool saturate = below(trial, 2), bounded = below(trial, 2);
    trial->portable.step_count = 2 + (int)below(trial, below(trial, 8) ? 8 : 2 * CHAIN_STEPS);
    trial->output = bounded ? BYTE_BUFFER : 0;
    for (int i = 0; i < trial->portable.step_count; i++) {
        trial->portable.steps[i] = bounded ? bounded_step(trial, (int16_t)trial->output, saturate)
                                           : random_step(trial, trial->output, saturate);
        trial->output = trial->portable.steps[i].dst;
    }
}

static void chain_program(Trial *trial, Isa isa)
{
    Sequence *chained = &trial->chained;
    chained->step_count = trial->portable.step_count;
    for (int i = 0; i < chained->step_count; i++) {
        chained->steps[i] = trial->portable.steps[i];
        chained->steps[i].run = simd_find(isa, &chained->steps[i].spec);
    }
    sequence_join(chained, isa, trial->output);
    for (const Chain *chain = chained->chains; chain < chained->chains + chained->chain_count;
         chain++) {
        for (int i = 0; i < chain->link_count; i++) {
            trial->links_seen[chain->links[i].kind] = true;
        }
    }
}

/* Gives the output of each run. Buffers have no spare room, so a sanitizer sees any overrun. */
static void run(const Trial *trial, const Sequence *sequence, size_t count,
                uint8_t outputs[RUNS][sizeof trial->start[0]])
{
    uint8_t *buffers[BUFFERS];
    for (int buffer = 0; buffer < BUFFERS; buffer++) {
        size_t bytes = count * dtype_size(trial->dtypes[buffer]);
        buffers[buffer] = malloc(bytes);
        if (!buffers[buffer]) {
            abort();
        }
        memcpy(buffers[buffer], trial->start[buffer], bytes);
    }
    for (int i = 0; i < RUNS; i++) {
        sequence_run(sequence, buffers, count);
        memcpy(outputs[i], buffers[trial->output],
               count * dtype_size(trial->dtypes[trial->output]));
    }
    for (int buffer = 0; buffer < BUFFERS; buffer++) {
        free(buffers[buffer]);
    }
}

static unsigned check_program(Trial *trial, unsigned seed)
{
    /* Below, at and above the strip of each instruction set. */
    static const size_t counts[] = {31, 32, 33, 63, 64, 65, 127, 128, 129, 256, LONGEST};
    size_t count = counts[seed % COUNT_OF(counts)];
    uint8_t expected[RUNS][sizeof trial->start[0]] = {0};
    trial->random.state = seed;
    make_program(trial);
    run(trial, &trial->portable, count, expected);
    unsigned failures = 0;
    for (Isa isa = ISA_BASELINE; isa < ISA_COUNT; isa++) {
        if (!simd_has_isa(isa)) {
            continue;
        }
        uint8_t got[RUNS][sizeof trial->start[0]] = {0};
        chain_program(trial, isa);
        run(trial, &trial->chained, count, got);
        if (memcmp(got, expected, sizeof got) != 0) {
            printf("%s differs in the chains of program %u\n", simd_isa_name(isa), seed);
            failures++;
        }
    }
    return failures;
}

unsigned check_sequences(void)
{
    static Trial trial;
    unsigned failures = 0;
    for (unsigned seed = 0; seed < PROGRAMS && failures < 20; seed++) {
        failures += check_program(&trial, seed);
    }
    for (int kind = 0; kind <= LINK_END; kind++) {
        if (!trial.links_seen[kind]) {
            printf("No program has a link of kind %d\n", kind);
            failures++;
        }
    }
    return failures;
}
