#include "core/simd/chain.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "core/simd/bounds.h"

/* What a chain can hold, and how that is moved. */
static const struct {
    bool held;
    LinkKind load, store;
} moves[VIEW_UNUSED + 1] = {
    [DTYPE_FLOAT16] = {true, LINK_LOAD_FLOAT16, LINK_STORE_FLOAT16},
    [DTYPE_BFLOAT16] = {true, LINK_LOAD_BFLOAT16, LINK_STORE_BFLOAT16},
    [DTYPE_FLOAT32] = {true, LINK_LOAD_LANES, LINK_STORE_FLOAT32},
    [DTYPE_INT8] = {true, LINK_LOAD_INT8, LINK_STORE_INT8},
    [DTYPE_UINT8] = {true, LINK_LOAD_UINT8, LINK_STORE_UINT8},
    [DTYPE_INT16] = {true, LINK_LOAD_INT16, LINK_STORE_INT16},
    [VIEW_MASK] = {true, LINK_LOAD_MASK, LINK_STORE_MASK},
};

/* --- Which steps a chain can take ------------------------------------------------------------- */

static double scalar_of(const BoundStep *step)
{
    return value_to_double(step->spec.scalar, step->spec.dtype);
}

/* Fill and Select keep a NaN's own bits, and a chain does not. So they may move only what the chain
 * has computed, and numbers. */
static bool moves_no_raw_nan(const StepList *list, int first, int index)
{
    const BoundStep *step = &list->steps[index];
    return (step->a == NO_BUFFER || step_list_writes(list, step->a, first, index)) &&
           (step->b == NO_BUFFER ? !isnan(scalar_of(step))
                                 : step_list_writes(list, step->b, first, index));
}

static bool has_links_for_cast(const VectorSpec *spec)
{
    if (!dtype_is_float(spec->to)) {
        return spec->rounding != ROUND_TO_ODD;
    }
    return spec->to != spec->dtype &&
           (spec->rounding == ROUND_NEAREST_EVEN || dtype_holds(spec->to, spec->dtype));
}

static bool is_held(const StepList *list, int buffer)
{
    return buffer == NO_BUFFER || moves[list->views[buffer]].held;
}

static bool can_join(const StepList *list, int first, int index)
{
    const BoundStep *step = &list->steps[index];
    if (step->foreign || !is_held(list, step->dst) || !is_held(list, step->a) ||
        !is_held(list, step->b) || !is_held(list, step->mask)) {
        return false;
    }
    switch (step->spec.operation) {
    case VECTOR_ADD:
    case VECTOR_SUB:
    case VECTOR_MUL:
    case VECTOR_MAX:
    case VECTOR_MIN:
    case VECTOR_ABS:
    case VECTOR_RELU:
    case VECTOR_COMPARE:
        return dtype_is_float(step->spec.dtype);
    case VECTOR_FILL:
    case VECTOR_SELECT:
        return moves_no_raw_nan(list, first, index);
    case VECTOR_CAST:
        return has_links_for_cast(&step->spec);
    case VECTOR_TEST:
    case VECTOR_OPERATION_COUNT:
        break;
    }
    return false;
}

/* --- Where the values are --------------------------------------------------------------------- */

typedef struct {
    enum {
        IN_BUFFER,
        IN_CELL,
        IN_ACCUMULATOR_ONLY,
    } where;
    Place place;
    Bounds bounds;
} Value;

typedef struct {
    Chain *chain;
    const StepList *list;
    int index;                  /* of the step in hand */
    Value values[STEP_BUFFERS]; /* what each buffer would hold by now */
    int loaded;                 /* the buffer whose value the accumulator has, or NO_BUFFER */
    Bounds bounds;              /* of the accumulator, within a step */
} Builder;

static void add_link(Builder *builder, LinkKind kind, Place a)
{
    Chain *chain = builder->chain;
    assert(chain->link_count < CHAIN_LINKS);
    chain->links[chain->link_count++] = (Link){(uint8_t)kind, .a = a};
}

static Value constant(Builder *builder, double number)
{
    Chain *chain = builder->chain;
    assert(chain->cell_count < CHAIN_CELLS);
    chain->cells[chain->cell_count] = (float)number;
    return (Value){IN_CELL, {.index = (uint8_t)chain->cell_count++}, bounds_of_number(number)};
}

static Place place_of_buffer(const StepList *list, int buffer)
{
    return (Place){(uint8_t)buffer, (uint8_t)view_bits(list->views[buffer])};
}

/* Copies the accumulator's value to a new cell. */
static void set_aside(Builder *builder)
{
    Value *value = &builder->values[builder->loaded];
    value->where = IN_CELL;
    value->place = constant(builder, 0).place;
    add_link(builder, LINK_STORE_LANES, value->place);
}

/* Frees the accumulator. Its value is kept if a step from `from` on reads it. */
static void vacate(Builder *builder, int from)
{
    int buffer = builder->loaded;
    if (buffer != NO_BUFFER && builder->values[buffer].where == IN_ACCUMULATOR_ONLY &&
        step_list_reads(builder->list, buffer, from, builder->chain->end)) {
        set_aside(builder);
    }
    builder->loaded = NO_BUFFER;
}

static void load(Builder *builder, int buffer)
{
    const Value *value = &builder->values[buffer];
    if (builder->loaded != buffer) {
        vacate(builder, builder->index);
        assert(value->where != IN_ACCUMULATOR_ONLY);
        LinkKind from_buffer = moves[builder->list->views[buffer]].load;
        add_link(builder, value->where == IN_BUFFER ? from_buffer : LINK_LOAD_LANES, value->place);
        builder->loaded = buffer;
    }
}

/* Loads the value that the step in hand will turn into its result. */
static void start_from(Builder *builder, int buffer)
{
    load(builder, buffer);
    builder->bounds = builder->values[buffer].bounds;
    if (buffer != builder->list->steps[builder->index].dst) {
        vacate(builder, builder->index + 1);
    }
}

/* A buffer's value, or else the step's scalar, in a place where a link can read it. */
static Value operand(Builder *builder, int buffer)
{
    if (buffer == NO_BUFFER) {
        return constant(builder, scalar_of(&builder->list->steps[builder->index]));
    }
    const Value *value = &builder->values[buffer];
    bool as_lanes = value->where == IN_BUFFER && builder->list->views[buffer] == DTYPE_FLOAT32;
    if (value->where != IN_CELL && !as_lanes) {
        load(builder, buffer);
        set_aside(builder);
    }
    return *value;
}

/* --- The links of each step ------------------------------------------------------------------- */

static void apply(Builder *builder, LinkKind kind, Value other, Bounds (*result)(Bounds, Bounds))
{
    add_link(builder, kind, other.place);
    builder->bounds = result(builder->bounds, other.bounds);
}

static bool is_never_zero_or_nan(Bounds bounds)
{
    return !bounds.nan && (bounds.low > 0 || bounds.high < 0);
}

static void take_maximum(Builder *builder, Value other)
{
    LinkKind kind = is_never_zero_or_nan(other.bounds) ? LINK_AT_LEAST : LINK_MAXIMUM;
    apply(builder, kind, other, bounds_of_maximum);
}

static void take_minimum(Builder *builder, Value other)
{
    LinkKind kind = is_never_zero_or_nan(other.bounds) ? LINK_AT_MOST : LINK_MINIMUM;
    apply(builder, kind, other, bounds_of_minimum);
}

/* To the finite values of a type, with 0 for NaN. */
static void clamp(Builder *builder, DType dtype)
{
    double low = value_to_double(value_lowest(dtype), dtype);
    double high = value_to_double(value_highest(dtype), dtype);
    if (builder->bounds.nan) {
        add_link(builder, LINK_ZERO_FOR_NAN, (Place){0});
        builder->bounds = bounds_of_either(builder->bounds, bounds_of_number(0));
        builder->bounds.nan = false;
    }
    if (builder->bounds.low < low) {
        take_maximum(builder, constant(builder, low));
    }
    if (builder->bounds.high > high) {
        take_minimum(builder, constant(builder, high));
    }
}

/* Makes a result a value of a float type. If it is `exact`, it is one already, unless saturating.
 */
static void finish_float(Builder *builder, DType dtype, bool saturate, bool exact)
{
    if (dtype != DTYPE_FLOAT32 && saturate) {
        clamp(builder, dtype);
    }
    if (dtype != DTYPE_FLOAT32 && !exact && !bounds_fit(builder->bounds, dtype)) {
        add_link(builder, dtype == DTYPE_FLOAT16 ? LINK_ROUND_TO_FLOAT16 : LINK_ROUND_TO_BFLOAT16,
                 (Place){0});
    }
    builder->bounds = bounds_rounded(builder->bounds, dtype);
}

static void finish_integer(Builder *builder, DType dtype, Rounding rounding)
{
    static const LinkKind kinds[ROUNDING_COUNT] = {
        [ROUND_NEAREST_EVEN] = LINK_WHOLE_NEAREST_EVEN,
        [ROUND_NEAREST_AWAY] = LINK_WHOLE_NEAREST_AWAY,
        [ROUND_DOWN] = LINK_WHOLE_DOWN,
        [ROUND_UP] = LINK_WHOLE_UP,
        [ROUND_TO_ZERO] = LINK_WHOLE_TO_ZERO,
    };
    clamp(builder, dtype);
    if (builder->bounds.grain < 1) {
        add_link(builder, kinds[rounding], (Place){0});
        builder->bounds = bounds_made_whole(builder->bounds);
    }
}

static void link_cast(Builder *builder, const BoundStep *step)
{
    const VectorSpec *spec = &step->spec;
    bool computed = step_list_writes(builder->list, step->a, builder->chain->first, builder->index);
    start_from(builder, step->a);
    if (!dtype_is_float(spec->to)) {
        finish_integer(builder, spec->to, spec->rounding);
        return;
    }
    if (computed && !dtype_is_float(spec->dtype)) {
        /* An integer's 0 may be held as -0, and adding 0 drops that sign. */
        apply(builder, LINK_ADD, constant(builder, 0), bounds_of_sum);
    }
    finish_float(builder, spec->to, spec->saturate, dtype_holds(spec->to, spec->dtype));
}

static Bounds bounds_of_reversed_difference(Bounds subtracted, Bounds from)
{
    return bounds_of_difference(from, subtracted);
}

/* The accumulator stands for b if it has that value already, and otherwise for a. */
static void link_binary(Builder *builder, const BoundStep *step)
{
    VectorOperation operation = step->spec.operation;
    bool reversed = step->b != NO_BUFFER && step->b == builder->loaded;
    Value other = operand(builder, reversed ? step->a : step->b);
    start_from(builder, reversed ? step->b : step->a);
    if (operation == VECTOR_ADD) {
        apply(builder, LINK_ADD, other, bounds_of_sum);
    } else if (operation == VECTOR_SUB) {
        apply(builder, reversed ? LINK_SUBTRACT_FROM : LINK_SUBTRACT, other,
              reversed ? bounds_of_reversed_difference : bounds_of_difference);
    } else if (operation == VECTOR_MUL) {
        bool halves = step->spec.dtype == DTYPE_FLOAT16;
        apply(builder, halves ? LINK_MULTIPLY : LINK_MULTIPLY_SUBNORMALS, other, bounds_of_product);
    } else if (operation == VECTOR_MAX) {
        take_maximum(builder, other);
    } else {
        take_minimum(builder, other);
    }
    finish_float(builder, step->spec.dtype, step->spec.saturate,
                 operation == VECTOR_MAX || operation == VECTOR_MIN);
}

static void link_unary(Builder *builder, const BoundStep *step)
{
    start_from(builder, step->a);
    if (step->spec.operation == VECTOR_RELU) {
        take_maximum(builder, constant(builder, 0));
    } else {
        add_link(builder, LINK_MAGNITUDE, (Place){0});
        builder->bounds = bounds_of_magnitude(builder->bounds);
    }
    finish_float(builder, step->spec.dtype, step->spec.saturate, true);
}

static void link_compare(Builder *builder, const BoundStep *step)
{
    static_assert(OP_COMPARISON_COUNT == 6, "Each comparison needs a row here.");
    static const LinkKind kinds[OP_COMPARISON_COUNT] = {
        [OP_LESS_EQUAL] = LINK_LESS_EQUAL,
        [OP_GREATER_EQUAL] = LINK_GREATER_EQUAL,
        [OP_LESS] = LINK_LESS,
        [OP_GREATER] = LINK_GREATER,
        [OP_EQUAL] = LINK_EQUAL,
        [OP_NOT_EQUAL] = LINK_LESS_OR_GREATER,
    };
    bool holds_on_nan = step->spec.relation == OP_NOT_EQUAL && step->spec.nan_is_unequal;
    Value b = operand(builder, step->b);
    start_from(builder, step->a);
    add_link(builder, holds_on_nan ? LINK_NOT_EQUAL : kinds[step->spec.relation], b.place);
}

static void link_select(Builder *builder, const BoundStep *step)
{
    Value a = operand(builder, step->a), b = operand(builder, step->b);
    start_from(builder, step->mask);
    add_link(builder, LINK_SELECT, a.place);
    builder->chain->links[builder->chain->link_count - 1].b = b.place;
    builder->bounds = bounds_of_either(a.bounds, b.bounds);
}

static void link_step(Builder *builder, const BoundStep *step)
{
    switch (step->spec.operation) {
    case VECTOR_ADD:
    case VECTOR_SUB:
    case VECTOR_MUL:
    case VECTOR_MAX:
    case VECTOR_MIN:
        link_binary(builder, step);
        break;
    case VECTOR_ABS:
    case VECTOR_RELU:
        link_unary(builder, step);
        break;
    case VECTOR_CAST:
        link_cast(builder, step);
        break;
    case VECTOR_COMPARE:
        link_compare(builder, step);
        break;
    case VECTOR_SELECT:
        link_select(builder, step);
        break;
    case VECTOR_FILL: /* It takes no link, and leaves the accumulator to its owner. */
        builder->values[step->dst] = operand(builder, NO_BUFFER);
        builder->loaded = builder->loaded == step->dst ? NO_BUFFER : builder->loaded;
        return;
    case VECTOR_TEST:
    case VECTOR_OPERATION_COUNT:
        abort(); /* can_join refuses them. */
    }
    builder->values[step->dst] = (Value){IN_ACCUMULATOR_ONLY, .bounds = builder->bounds};
    builder->loaded = step->dst;
}

/* --- A whole chain ---------------------------------------------------------------------------- */

static void find_sources(Builder *builder)
{
    Chain *chain = builder->chain;
    const StepList *list = builder->list;
    for (int buffer = 0; buffer < STEP_BUFFERS; buffer++) {
        if (step_list_reads(list, buffer, chain->first, chain->end)) {
            View view = list->views[buffer];
            Value *value = &builder->values[buffer];
            *value = (Value){IN_BUFFER, .place = place_of_buffer(list, buffer)};
            value->bounds = bounds_of_type(view == VIEW_MASK ? DTYPE_BOOL : (DType)view);
            chain->sources[chain->source_count++] = value->place;
        }
    }
}

/* A buffer is stored once, with its last value, and only if that is read outside the chain. */
static void store_if_needed(Builder *builder, int buffer)
{
    const StepList *list = builder->list;
    int end = builder->chain->end;
    if (!step_list_writes(list, buffer, builder->index, end) &&
        step_list_needs(list, buffer, end)) {
        load(builder, buffer);
        add_link(builder, moves[list->views[buffer]].store, place_of_buffer(list, buffer));
    }
}

bool chain_build(Chain *chain, const StepList *list, int first)
{
    int end = first;
    while (end < list->count && end < first + CHAIN_STEPS && can_join(list, first, end)) {
        end++;
    }
    if (end - first < 2) {
        return false;
    }
    *chain = (Chain){.first = first, .end = end};
    Builder builder = {.chain = chain, .list = list, .index = first, .loaded = NO_BUFFER};
    find_sources(&builder);
    while (builder.index < end) {
        const BoundStep *step = &list->steps[builder.index];
        link_step(&builder, step);
        builder.index++;
        store_if_needed(&builder, step->dst);
    }
    add_link(&builder, LINK_END, (Place){0});
    return true;
}
