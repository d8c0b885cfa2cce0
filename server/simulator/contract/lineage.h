/* Where each output element of a comparison came from, as the lineage observer answers.
 *
 * The answer is a LineageHeader, and then its terms, its places, and a Lineage for each element of
 * the output. The question is a Relays. */
#pragma once

#include "core/chip/opcode.h"
#include "core/tensor/operator.h"
#include "simulator/contract/finding.h"
#include "simulator/contract/observation.h"
#include "simulator/contract/signature.h"

enum {
    MAX_TERMS = 1 << 14,
    MAX_PLACES = 1024,
    TERM_OPERANDS = 3, /* a, b and a mask */
    TRACED_INPUTS = 2,
    MAX_RELAYS = 60,
};

/* A line of the source whose GetValue is itself an argument of SetValue or Duplicate, or whose two
 * GetValue are compared in such an argument. So the kernel can do nothing else with the values. */
typedef struct {
    SourceLine at;
    bool compares;
    Operator relation;
} Relay;

typedef struct {
    size_t count;
    Relay items[MAX_RELAYS];
} Relays;
_Static_assert(sizeof(Relays) <= MAX_QUESTION_BYTES, "The relays fit in a question");

/* The first terms are always these. */
enum {
    NO_TERM,   /* as an operand it is absent, and as a value it was never written */
    FULL_TERM, /* stands for any term that there was no room for */
};

typedef enum {
    TERM_GARBAGE,
    TERM_UNFOLLOWED, /* the result of a call that has no Opcode here */
    TERM_MIXED,      /* made from several elements of one input */
    TERM_INDEX,      /* made from CreateVecIndex and constants, so no input changes it */
    TERM_INPUT,      /* an element of the input whose number is `scalar` */
    TERM_STEP,       /* the result of an instruction. A constant is a Duplicate */
    TERM_KIND_COUNT,
} TermKind;

/* How a value is computed, whichever elements it is computed from. It has no padding, so it can be
 * compared as bytes. A Copy keeps the low bits of its operand, or adds zeros above them. */
typedef struct {
    Bits scalar;
    uint16_t operands[TERM_OPERANDS]; /* earlier terms */
    uint16_t place;
    uint16_t kind, opcode, dtype; /* TermKind, Opcode, and the DType of the result */
    uint16_t mode;                /* Cast's RoundMode, or the Operator of Compare or ScalarLoop */
} LineageTerm;

/* A call in the user's source. */
typedef struct {
    SourceLine line;
    char call[API_NAME_SIZE];
} Place;

/* One value. Zeroed, it is garbage. */
typedef struct {
    uint32_t term;
    uint32_t elements[TRACED_INPUTS]; /* of each input, counted from 1; 0 if it uses none */
} Lineage;

typedef struct {
    uint64_t term_count, place_count, element_count;
    uint64_t
        steering; /* 1 + a place at which the kernel's own code got a value; or 0 if it got none */
} LineageHeader;

static inline bool term_is_mask(const LineageTerm *term)
{
    return term->kind == TERM_STEP && term->opcode == OPCODE_COMPARE;
}

static inline bool term_is_constant(const LineageTerm *term)
{
    return term->kind == TERM_STEP && term->opcode == OPCODE_DUPLICATE;
}
