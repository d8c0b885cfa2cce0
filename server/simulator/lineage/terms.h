/* Makes the terms of one launch. Equal terms are kept once, so their number does not grow with the
 * size of the tensors. */
#pragma once

#include "simulator/contract/lineage.h"
#include "simulator/include/tilescope/abi/device.h"

typedef struct {
    uint16_t count, place_count;
    uint16_t place;  /* of the terms that are made now */
    uint16_t latest; /* Neighbouring elements nearly always ask for the same term. */
    LineageTerm items[MAX_TERMS];
    uint16_t buckets[2 * MAX_TERMS];
    Place places[MAX_PLACES];
    struct {
        const char *file, *call;
    } place_keys[MAX_PLACES];
} Terms;

/* They must be zeroed first. */
void terms_start(Terms *terms);

void terms_move_to(Terms *terms, const TsSite *site, const char *call);

static inline const LineageTerm *term_of(const Terms *terms, Lineage value)
{
    return &terms->items[value.term];
}

static inline bool is_followed(const Terms *terms, Lineage value)
{
    return term_of(terms, value)->kind >= TERM_INPUT;
}

/* Nothing is known of it, not even that it is the same for all inputs. */
static inline bool is_lost(const Terms *terms, Lineage value)
{
    return term_of(terms, value)->kind < TERM_INDEX;
}

static inline bool uses_input(Lineage value)
{
    return value.elements[0] || value.elements[1];
}

Lineage lineage_lost(Terms *terms, TermKind why);
Lineage lineage_input(Terms *terms, unsigned input, DType dtype);
Lineage lineage_constant(Terms *terms, Bits bits, DType dtype);

/* `step` gives the opcode, the type, the mode and the scalar. An absent operand is NULL. If an
 * operand is lost, that operand is the result. */
Lineage lineage_step(Terms *terms, LineageTerm step, const Lineage *a, const Lineage *b,
                     const Lineage *mask);

/* The bits of `value` from its byte `first` on, read as another type. */
Lineage lineage_bytes(Terms *terms, Lineage value, unsigned first, DType dtype);

/* The value whose low half is `low`. Both halves have `size` bytes. */
Lineage lineage_join(Terms *terms, Lineage low, Lineage high, unsigned size);

/* A bit of a mask that is constant, and And, Or or Not on such bits. `b` is NULL for Not. */
Lineage lineage_truth(Terms *terms, bool truth);
Lineage lineage_logic(Terms *terms, Opcode opcode, const Lineage *a, const Lineage *b);

DType unsigned_of_size(unsigned size);
