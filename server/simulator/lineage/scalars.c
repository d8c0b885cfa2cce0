#include "simulator/lineage/scalars.h"

#include "simulator/device/vector_step.h"

static bool is_same_site(const TsSite *a, const TsSite *b)
{
    return a->line == b->line && a->file == b->file;
}

static const Relay *relay_at(const Relays *relays, const TsSite *site)
{
    for (const Relay *relay = relays->items; relay < relays->items + relays->count; relay++) {
        if (relay->at.line == site->line && strcmp(relay->at.file, site->file) == 0) {
            return relay;
        }
    }
    return NULL;
}

static size_t values_of(const Relay *relay)
{
    return relay->compares ? 2 : 1;
}

/* Only for these does C++ itself say what a comparison means. A kernel may overload it for half. */
static bool is_built_in(DType dtype)
{
    return dtype < DTYPE_COUNT && (!dtype_is_float(dtype) || dtype == DTYPE_FLOAT32);
}

static bool is_integer(DType dtype)
{
    return dtype < DTYPE_COUNT && !dtype_is_float(dtype) && dtype != DTYPE_BOOL;
}

static bool keeps_bits(DType from, DType to)
{
    return from == to ? from < DTYPE_COUNT
                      : is_integer(from) && is_integer(to) && dtype_size(from) == dtype_size(to);
}

static Access held_access(const Scalars *scalars, const Core *core, size_t index)
{
    return shadow_held(core, index, dtype_size(scalars->held[index].dtype));
}

/* Whether this call writes the held values with no conversion that could change them. */
static bool takes_held(const Scalars *scalars, const Call *call)
{
    if (scalars->count != values_of(scalars->relay)) {
        return false;
    }
    DType from = scalars->held[0].dtype;
    bool sets = strcmp(call->name, "SetValue") == 0;
    if (!scalars->relay->compares) {
        return (sets || call->opcode == OPCODE_DUPLICATE) && keeps_bits(from, call->dtype);
    }
    return sets && is_built_in(from) && from == scalars->held[1].dtype &&
           call->to.element_size == 1 && is_built_in(call->dtype);
}

static void note_read(Shadow *shadow, const Access *from, const TsSite *site)
{
    if (!shadow->steering && !shadow_is_fixed(shadow, from)) {
        shadow_steer(shadow, site);
    }
}

static void release(Scalars *scalars, Shadow *shadow, const Core *core)
{
    for (size_t i = 0; !scalars->is_writing && i < scalars->count; i++) {
        const Access held = held_access(scalars, core, i);
        note_read(shadow, &held, &scalars->site);
    }
    scalars->count = 0;
    scalars->is_writing = false;
}

/* Nothing may come between a relay's reads and its write. */
static void hear_other(Scalars *scalars, Shadow *shadow, const Event *event)
{
    bool goes_on = event->kind == EVENT_CALL && !scalars->is_writing &&
                   is_same_site(event->site, &scalars->site);
    if (goes_on && takes_held(scalars, event->call)) {
        scalars->is_writing = true;
    } else if (!goes_on || strcmp(event->call->name, "GetValue") != 0) {
        release(scalars, shadow, event->core);
    }
}

static void hear_read(Scalars *scalars, Shadow *shadow, const Event *event)
{
    const Access *from = &event->step->from[0];
    if (!is_same_site(event->site, &scalars->site)) {
        scalars->site = *event->site;
        scalars->relay = relay_at(scalars->relays, event->site);
    }
    if (!scalars->relay || scalars->count == values_of(scalars->relay) ||
        event->call->dtype >= DTYPE_COUNT || strcmp(event->call->name, "GetValue") != 0) {
        note_read(shadow, from, event->site);
        return;
    }
    size_t index = scalars->count++;
    Bits *bits = &scalars->held[index].bits;
    *bits = 0;
    if (from->space == SPACE_UB) {
        memcpy(bits, ub_bytes(event->core, from), from->size);
    } else {
        gm_read(event->core, from, bits);
    }
    scalars->held[index].dtype = event->call->dtype;
    const Access held = held_access(scalars, event->core, index);
    shadow_copy(shadow, &held, from);
}

static DType compared_type(const Scalars *scalars)
{
    return scalars->held[0].dtype == DTYPE_BOOL ? DTYPE_UINT8 : scalars->held[0].dtype;
}

/* C++ may read the two sides of a comparison in either order. This also shows that it read the left
 * one first. */
static bool writes_expected_bits(const Scalars *scalars, const Call *call, const Step *step)
{
    Bits expected = scalars->held[0].bits;
    if (scalars->relay->compares) {
        expected = 0;
        vector_compute(
            &(VectorSpec){VECTOR_TEST, compared_type(scalars),
                          .relation = scalars->relay->relation},
            &(VectorData){&expected, &scalars->held[0].bits, &scalars->held[1].bits, .count = 1});
    }
    return step->written ? value_load(step->written, 0, step->to.element_size) == expected
                         : call->arithmetic && call->arithmetic->spec.scalar == expected;
}

static void write_comparison(const Scalars *scalars, Shadow *shadow, const Event *event)
{
    Lineage sides[MAX_HELD];
    for (size_t i = 0; i < MAX_HELD; i++) {
        const Access held = held_access(scalars, event->core, i);
        sides[i] = shadow_read(shadow, &held, 0, compared_type(scalars));
    }
    const LineageTerm test = {
        .opcode = OPCODE_SCALAR_LOOP, .dtype = DTYPE_UINT8, .mode = scalars->relay->relation};
    const Lineage result = lineage_step(&shadow->terms, test, &sides[0], &sides[1], NULL);
    shadow_write(shadow, &event->step->to, 0, &result, 1);
}

static bool hear_write(const Scalars *scalars, Shadow *shadow, const Event *event)
{
    if (!writes_expected_bits(scalars, event->call, event->step)) {
        shadow_steer(shadow, event->site);
        return false;
    }
    terms_move_to(&shadow->terms, event->site, event->call->name);
    if (scalars->relay->compares) {
        write_comparison(scalars, shadow, event);
    } else {
        const Access held = held_access(scalars, event->core, 0);
        shadow_fill(shadow, &event->step->to, &held);
    }
    return true;
}

bool scalars_hear(Scalars *scalars, Shadow *shadow, const Event *event)
{
    if (event->kind != EVENT_STEP) {
        if (scalars->count > 0 && event->kind != EVENT_FAULT) {
            hear_other(scalars, shadow, event);
        }
        return false;
    }
    if (event->step->flow == FLOW_TO_SCALAR) {
        hear_read(scalars, shadow, event);
        return true;
    }
    if (event->step->flow == FLOW_STEER) {
        note_read(shadow, &event->step->from[0], event->site);
        return true;
    }
    return scalars->is_writing && hear_write(scalars, shadow, event);
}
