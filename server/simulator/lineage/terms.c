#include "simulator/lineage/terms.h"

#include <stdio.h>

#include "core/base/arithmetic.h"
#include "core/base/hash.h"

enum {
    HALF_ONE = 0x3C00
};

void terms_start(Terms *terms)
{
    terms->items[FULL_TERM].kind = TERM_UNFOLLOWED;
    terms->count = FULL_TERM + 1;
    terms->place_count = 1; /* The first place is unknown. */
}

void terms_move_to(Terms *terms, const TsSite *site, const char *call)
{
    uint16_t at = 1;
    while (at < terms->place_count &&
           (terms->places[at].line.line != site->line || terms->place_keys[at].file != site->file ||
            terms->place_keys[at].call != call)) {
        at++;
    }
    terms->place = at < MAX_PLACES ? at : 0;
    if (terms->place == terms->place_count) {
        terms->place_keys[at].file = site->file;
        terms->place_keys[at].call = call;
        terms->places[at].line = source_line(site->file, site->line);
        snprintf(terms->places[at].call, API_NAME_SIZE, "%s", call);
        terms->place_count++;
    }
}

static uint16_t find_or_add(Terms *terms, const LineageTerm *term)
{
    uint64_t words[sizeof *term / sizeof(uint64_t)], hash = 0;
    memcpy(words, term, sizeof words);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        hash = hash_number(hash, words[i]);
    }
    for (;; hash++) {
        uint16_t *bucket = &terms->buckets[hash % COUNT_OF(terms->buckets)];
        if (*bucket == NO_TERM && terms->count == MAX_TERMS) {
            return FULL_TERM;
        }
        if (*bucket == NO_TERM) {
            terms->items[terms->count] = *term;
            *bucket = terms->count++;
        }
        if (memcmp(&terms->items[*bucket], term, sizeof *term) == 0) {
            return *bucket;
        }
    }
}

static Lineage make(Terms *terms, LineageTerm term)
{
    term.place = term.kind == TERM_INPUT ? 0 : terms->place;
    if (memcmp(&terms->items[terms->latest], &term, sizeof term) != 0) {
        terms->latest = find_or_add(terms, &term);
    }
    return (Lineage){.term = terms->latest};
}

Lineage lineage_lost(Terms *terms, TermKind why)
{
    return make(terms, (LineageTerm){.kind = why});
}

Lineage lineage_input(Terms *terms, unsigned input, DType dtype)
{
    return make(terms, (LineageTerm){input, .kind = TERM_INPUT, .dtype = dtype});
}

Lineage lineage_constant(Terms *terms, Bits bits, DType dtype)
{
    return make(terms, (LineageTerm){bits & value_mask(dtype), .kind = TERM_STEP,
                                     .opcode = OPCODE_DUPLICATE, .dtype = dtype});
}

Lineage lineage_step(Terms *terms, LineageTerm step, const Lineage *a, const Lineage *b,
                     const Lineage *mask)
{
    const Lineage *operands[TERM_OPERANDS] = {a, b, mask};
    Lineage result = {0};
    bool mixes = false, has_index = false;
    for (size_t i = 0; i < TERM_OPERANDS; i++) {
        if (!operands[i]) {
            continue;
        }
        if (is_lost(terms, *operands[i])) {
            return *operands[i];
        }
        has_index |= !is_followed(terms, *operands[i]);
        step.operands[i] = (uint16_t)operands[i]->term;
        for (size_t input = 0; input < TRACED_INPUTS; input++) {
            uint32_t element = operands[i]->elements[input], *known = &result.elements[input];
            mixes |= element && *known && element != *known;
            *known = element ? element : *known;
        }
    }
    if (has_index) {
        return lineage_lost(terms, uses_input(result) ? TERM_UNFOLLOWED : TERM_INDEX);
    }
    step.kind = TERM_STEP;
    result.term = (mixes ? lineage_lost(terms, TERM_MIXED) : make(terms, step)).term;
    return result;
}

DType unsigned_of_size(unsigned size)
{
    static const DType types[] = {DTYPE_UINT8, DTYPE_UINT16, DTYPE_UINT32, DTYPE_UINT64};
    return types[__builtin_ctz(size)];
}

static Lineage retyped(Terms *terms, Lineage value, DType dtype)
{
    const LineageTerm *term = term_of(terms, value);
    if (term_is_constant(term) && term->dtype != dtype) {
        return lineage_constant(terms, term->scalar, dtype);
    }
    const LineageTerm copy = {.opcode = OPCODE_COPY, .dtype = dtype};
    return term->dtype == dtype ? value : lineage_step(terms, copy, &value, NULL, NULL);
}

static Lineage shifted(Terms *terms, Opcode opcode, Lineage value, unsigned bytes, DType dtype)
{
    value = retyped(terms, value, dtype);
    const LineageTerm shift = {(Bits)8 * bytes, .opcode = opcode, .dtype = dtype};
    return lineage_step(terms, shift, &value, NULL, NULL);
}

Lineage lineage_bytes(Terms *terms, Lineage value, unsigned first, DType dtype)
{
    const LineageTerm *term = term_of(terms, value);
    if (first > 0 && term_is_constant(term)) {
        return lineage_constant(terms, term->scalar >> 8 * first, dtype);
    }
    if (first > 0) {
        value = shifted(terms, OPCODE_SHIFT_RIGHT, value, first,
                        unsigned_of_size(dtype_size(term->dtype)));
    }
    return retyped(terms, value, dtype);
}

Lineage lineage_join(Terms *terms, Lineage low, Lineage high, unsigned size)
{
    DType dtype = unsigned_of_size(2 * size);
    const LineageTerm *below = term_of(terms, low), *above = term_of(terms, high);
    if (term_is_constant(below) && term_is_constant(above)) {
        return lineage_constant(terms, below->scalar | above->scalar << 8 * size, dtype);
    }
    low = retyped(terms, low, dtype);
    high = shifted(terms, OPCODE_SHIFT_LEFT, high, size, dtype);
    return lineage_step(terms, (LineageTerm){.opcode = OPCODE_OR, .dtype = dtype}, &low, &high,
                        NULL);
}

/* A program's masks come only from Compare. So logic on masks goes through the numbers 0 and 1. */
static Lineage number_is(Terms *terms, Lineage number, Bits wanted)
{
    const LineageTerm compare = {wanted, .opcode = OPCODE_COMPARE, .dtype = DTYPE_UINT8,
                                 .mode = OP_EQUAL};
    return lineage_step(terms, compare, &number, NULL, NULL);
}

static Lineage number_of(Terms *terms, const Lineage *bit)
{
    const Lineage one = lineage_constant(terms, HALF_ONE, DTYPE_FLOAT16);
    return lineage_step(terms, (LineageTerm){.opcode = OPCODE_SELECT, .dtype = DTYPE_FLOAT16}, &one,
                        NULL, bit);
}

Lineage lineage_truth(Terms *terms, bool truth)
{
    return number_is(terms, lineage_constant(terms, truth ? HALF_ONE : 0, DTYPE_FLOAT16), HALF_ONE);
}

Lineage lineage_logic(Terms *terms, Opcode opcode, const Lineage *a, const Lineage *b)
{
    const Lineage first = number_of(terms, a);
    if (opcode == OPCODE_NOT) {
        return number_is(terms, first, 0);
    }
    const Lineage second = number_of(terms, b);
    const LineageTerm join = {.opcode = opcode == OPCODE_AND ? OPCODE_MIN : OPCODE_MAX,
                              .dtype = DTYPE_FLOAT16};
    return number_is(terms, lineage_step(terms, join, &first, &second, NULL), HALF_ONE);
}
