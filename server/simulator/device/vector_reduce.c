/* Sums, maxima and minima. A sum adds neighbours in pairs, and rounds after each addition. */
#include "core/base/arithmetic.h"
#include "simulator/device/vector_lanes.h"
#include "simulator/device/vector_step.h"

/* ReduceOrder. */
enum {
    VALUE_THEN_INDEX,
    INDEX_THEN_VALUE,
    ONLY_VALUE,
    ONLY_INDEX,
};

typedef struct {
    Core *core;
    TsReduction reduction;
    TsVectorCall call;
    Lanes lanes;
    VectorSpec spec;
    unsigned size;
} Reducer;

typedef struct {
    bool found; /* false if there was no active lane */
    Bits value;
    uint64_t index;
} Reduced;

static Reducer reducer_of(const TsSite *site, TsReduction reduction, const TsVectorCall *call)
{
    static const VectorOperation operations[] = {
        [TS_REDUCE_SUM] = VECTOR_ADD, [TS_REDUCE_MAX] = VECTOR_MAX, [TS_REDUCE_MIN] = VECTOR_MIN};
    Core *core = core_enter(site);
    DType dtype = vector_dtype(core, call, &call->a);
    bool saturate = value_rules_saturate(vector_value_rules(core), dtype);
    return (Reducer){
        core, reduction, *call,
        .spec = {.operation = operations[reduction], .dtype = dtype, .saturate = saturate},
        .size = dtype_size(dtype)};
}

/* Joins neighbours until one element is left. `count` is a power of two, or 1. An extreme
 * saturates only at the end, so a NaN anywhere makes it 0. */
static Bits fold(const Reducer *reducer, void *elements, uint64_t count)
{
    Bits odd[REPEAT_BYTES / sizeof(Bits)];
    unsigned size = reducer->size;
    VectorSpec spec = reducer->spec;
    for (count /= 2; count > 0; count /= 2) {
        for (uint64_t i = 0; i < count; i++) {
            value_store(odd, i, size, value_load(elements, 2 * i + 1, size));
            value_store(elements, i, size, value_load(elements, 2 * i, size));
        }
        spec.saturate =
            reducer->spec.saturate && (reducer->reduction == TS_REDUCE_SUM || count == 1);
        vector_compute(&spec, &(VectorData){elements, elements, odd, .count = count});
    }
    return value_load(elements, 0, size);
}

/* Of equal extremes, the earlier one is kept. */
static Reduced join(const Reducer *reducer, Reduced earlier, Reduced later)
{
    if (!earlier.found || !later.found) {
        return earlier.found ? earlier : later;
    }
    Bits pair[2] = {0};
    value_store(pair, 0, reducer->size, earlier.value);
    value_store(pair, 1, reducer->size, later.value);
    Bits value = fold(reducer, pair, 2);
    return (Reduced){true, value, value == earlier.value ? earlier.index : later.index};
}

/* The lanes from `first` up to `end`, for lanes_next. */
static Run start_range(Lanes *lanes, uint64_t first, uint64_t end)
{
    lanes->total = smaller(lanes->total, end);
    return (Run){smaller(first, lanes->total), 0};
}

/* Announces that `to` comes from these lanes of the source. False if none is active. */
static bool announce_range(const Reducer *reducer, Access to, uint64_t first, uint64_t end)
{
    Lanes lanes = reducer->lanes;
    Access so_far = {0};
    for (Run run = start_range(&lanes, first, end); lanes_next(&lanes, &run); so_far = to) {
        core_step(reducer->core,
                  &(Step){FLOW_REDUCE, run.count, to,
                          .from = {lanes_access(&lanes, &reducer->call.a, run), so_far}});
    }
    return so_far.space != SPACE_NONE;
}

/* Reduces `width` lanes of one repeat, which must have been announced. */
static Reduced reduce_group(const Reducer *reducer, uint64_t first, uint64_t width)
{
    Bits given[REPEAT_BYTES / sizeof(Bits)] = {0}, folded[COUNT_OF(given)];
    bool active[REPEAT_BYTES] = {false};
    unsigned size = reducer->size;
    Reduced result = {0};
    Lanes lanes = reducer->lanes;
    for (Run run = start_range(&lanes, first, first + width); lanes_next(&lanes, &run);) {
        Access from = lanes_access(&lanes, &reducer->call.a, run);
        memcpy((char *)given + (run.first - first) * size, ub_bytes(reducer->core, &from),
               from.size);
        memset(active + (run.first - first), true, run.count);
        result = result.found ? result : (Reduced){true, .index = run.first};
    }
    if (!result.found || reducer->reduction == TS_REDUCE_SUM) {
        result.value = fold(reducer, given, width);
        return result;
    }
    /* An inactive lane repeats the first active one, which changes no extreme. */
    for (uint64_t i = 0; i < width; i++) {
        value_store(folded, i, size, value_load(given, active[i] ? i : result.index - first, size));
    }
    result.value = fold(reducer, folded, width);
    for (uint64_t i = width; i-- > 0;) {
        if (active[i] && value_load(given, i, size) == result.value) {
            result.index = first + i;
        }
    }
    return result;
}

static void store(const Reducer *reducer, const Access *to, int order, Reduced result)
{
    uint8_t *bytes = ub_bytes(reducer->core, to);
    if (order == ONLY_INDEX) {
        value_store(bytes, 0, sizeof(uint32_t), result.index);
        return;
    }
    value_store(bytes, order == INDEX_THEN_VALUE, reducer->size, result.value);
    if (order != ONLY_VALUE) {
        value_store(bytes, order == VALUE_THEN_INDEX, reducer->size, result.index);
    }
}

static void remember(const Reducer *reducer, Reduced result)
{
    reducer->core->vector.reduced_value = result.value;
    reducer->core->vector.reduced_index = result.index;
}

void ts_get_reduced(const TsSite *site, uint64_t *value, uint64_t *index)
{
    Core *core = core_enter(site);
    core_note_read(core);
    core_steer(core);
    *value = core->vector.reduced_value;
    *index = core->vector.reduced_index;
}

/* The elements of dst that one result takes. */
static uint64_t result_length(const Reducer *reducer, int order)
{
    if (order == ONLY_INDEX) {
        return divide_up(sizeof(uint32_t), reducer->size);
    }
    return order == ONLY_VALUE ? 1 : 2;
}

static Opcode group_opcode(TsReduction reduction, TsReduceGroup group, const char *name)
{
    if (group != TS_EACH_REPEAT) {
        return group == TS_EACH_PAIR ? OPCODE_PAIR_SUM : OPCODE_BLOCK_REDUCE;
    }
    if (strcmp(name, opcode_info(OPCODE_REPEAT_SUM)->name) == 0) {
        return OPCODE_REPEAT_SUM;
    }
    return reduction == TS_REDUCE_SUM ? OPCODE_WHOLE_SUM : OPCODE_WHOLE_EXTREME;
}

void ts_reduce_groups(const TsSite *site, TsReduction reduction, TsReduceGroup group,
                      const TsVectorCall *given)
{
    Reducer reducer = reducer_of(site, reduction, given);
    const TsVectorCall *call = &reducer.call;
    Lanes *lanes = &reducer.lanes;
    *lanes = lanes_of(reducer.core, &reducer.call, reducer.size);
    lanes_follow(lanes, &call->a);
    const uint64_t widths[] = {[TS_EACH_PAIR] = 2,
                               [TS_EACH_BLOCK] = COPY_UNIT / reducer.size,
                               [TS_EACH_REPEAT] = lanes->per_repeat};
    uint64_t width = widths[group], groups = lanes->per_repeat / width;
    uint64_t length = result_length(&reducer, call->mode), bytes = length * reducer.size;
    Call described = vector_describe(call, group_opcode(reduction, group, call->name),
                                     reducer.spec.dtype, lanes);
    described.to_alignment = (uint32_t)smaller(COPY_UNIT, groups * bytes);
    vector_announce(reducer.core, &described);

    Reduced overall = {0};
    for (uint64_t first = 0; first < lanes->total; first += width) {
        uint64_t place =
            first / lanes->per_repeat * call->dst.repeat_stride * groups + first / width % groups;
        Access to = ub_access(&call->dst.tensor, (int64_t)(place * bytes), length);
        if (announce_range(&reducer, to, first, first + width) && reducer.core->has_values) {
            Reduced result = reduce_group(&reducer, first, width);
            overall = join(&reducer, overall, result);
            result.index -= first;
            store(&reducer, &to, call->mode, result);
        }
    }
    remember(&reducer, overall);
}

/* Joins the results of these repeats as a tree of pairs. */
static Reduced reduce_tree(const Reducer *reducer, uint64_t first, uint64_t count)
{
    uint64_t width = reducer->lanes.per_repeat;
    Reduced pending[64];
    size_t depth = 0;
    for (uint64_t i = 0; i < count; i++) {
        Reduced result = reduce_group(reducer, (first + i) * width, width);
        for (uint64_t carry = i; carry & 1; carry >>= 1) {
            result = join(reducer, pending[--depth], result);
        }
        pending[depth++] = result;
    }
    Reduced result = {0};
    while (depth > 0) {
        result = join(reducer, pending[--depth], result);
    }
    return result;
}

static Reduced reduce_in_order(const Reducer *reducer)
{
    Reduced result = {0};
    for (uint64_t repeat = 0; repeat < reducer->lanes.repeats; repeat++) {
        result = join(reducer, result, reduce_tree(reducer, repeat, 1));
    }
    return result;
}

/* A count form on the older chips adds its last, short repeat to the sum of all the others. */
static Reduced reduce_through_work(const Reducer *reducer)
{
    const Lanes *lanes = &reducer->lanes;
    uint64_t whole = vector_generation(reducer->core) <= GENERATION_310B
                         ? lanes->total / lanes->per_repeat
                         : lanes->repeats;
    return join(reducer, reduce_tree(reducer, 0, whole),
                reduce_tree(reducer, whole, lanes->repeats - whole));
}

/* The chip leaves partial results in the work buffer, which may hold the result too. */
static void spoil_work(const Reducer *reducer, const Access *result)
{
    uint64_t length = reducer->lanes.repeats * (reducer->reduction == TS_REDUCE_SUM ? 1 : 2);
    const Access work = ub_access(&reducer->call.b.tensor, 0, length);
    int64_t end = work.offset + (int64_t)work.size,
            result_end = result->offset + (int64_t)result->size;
    const int64_t parts[2][2] = {{work.offset, end < result->offset ? end : result->offset},
                                 {work.offset > result_end ? work.offset : result_end, end}};
    for (int i = 0; i < 2; i++) {
        if (parts[i][0] < parts[i][1]) {
            Access part = work;
            part.offset = parts[i][0];
            part.size = (uint64_t)(parts[i][1] - parts[i][0]);
            core_spoil(reducer->core, part);
        }
    }
}

/* An index counts the elements that the repeat stride skips too. */
static uint64_t index_in_source(const Reducer *reducer, uint64_t lane)
{
    uint64_t stride = (uint64_t)reducer->call.a.repeat_stride * COPY_UNIT / reducer->size;
    return lane / reducer->lanes.per_repeat * stride + lane % reducer->lanes.per_repeat;
}

void ts_reduce_all(const TsSite *site, TsReduction reduction, const TsVectorCall *given)
{
    Reducer reducer = reducer_of(site, reduction, given);
    Core *core = reducer.core;
    TsVectorCall *call = &reducer.call;
    bool sums = reduction == TS_REDUCE_SUM, counted = call->extent.form == TS_FORM_COUNT;
    bool in_order = sums && counted && support_counts_in_mask(vector_generation(core));
    /* These calls take any number of repeats, and split them themselves. */
    uint64_t repeats = (uint32_t)call->extent.repeats;
    call->extent.repeats = 1;
    reducer.lanes = lanes_of(core, call, reducer.size);
    if (!counted && !core->vector.counter_mode) {
        reducer.lanes.repeats = repeats;
        reducer.lanes.total = repeats * reducer.lanes.per_repeat;
    }
    lanes_follow(&reducer.lanes, &call->a);
    Call described = vector_describe(call, sums ? OPCODE_REDUCE_SUM : OPCODE_REDUCE_EXTREME,
                                     reducer.spec.dtype, &reducer.lanes);
    described.to_alignment = reducer.size;
    described.from[1] = (Access){0};
    vector_announce(core, &described);

    int order = call->mode ? VALUE_THEN_INDEX : ONLY_VALUE;
    const Access to = ub_access(&call->dst.tensor, 0, result_length(&reducer, order));
    if (!announce_range(&reducer, to, 0, reducer.lanes.total)) {
        return;
    }
    if (core->has_values) {
        Reduced result = in_order ? reduce_in_order(&reducer) : reduce_through_work(&reducer);
        result.index = index_in_source(&reducer, result.index);
        store(&reducer, &to, order, result);
        remember(&reducer, result);
    }
    if (!in_order) {
        spoil_work(&reducer, &to);
    }
}
