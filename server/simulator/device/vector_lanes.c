#include "simulator/device/vector_lanes.h"

#include "core/base/arithmetic.h"

DType vector_dtype(Core *core, const TsVectorCall *call, const TsOperand *operand)
{
    if (operand->tensor.type == TS_OTHER_TYPE) {
        core_refuse(core, FAULT_NOT_MODELLED,
                    "Tilescope does not model %s on this element type, so it cannot tell whether "
                    "the operator is right.",
                    call->name);
    }
    return operand->tensor.type == TS_BOOL ? DTYPE_UINT8 : (DType)operand->tensor.type;
}

Generation vector_generation(const Core *core)
{
    return core->chip->family->generation;
}

ValueRules vector_value_rules(const Core *core)
{
    return support_value_rules(vector_generation(core),
                               family_saturates(core->chip->family, false));
}

void vector_report(Core *core, Severity severity, const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    message_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    core_report(core, &(Fault){FAULT_ILLEGAL_ON_CHIP, severity, .message = message});
}

void vector_require_type(Core *core, DTypeSet types)
{
    const Call *call = &core->call;
    if (types == 0) {
        vector_report(core, SEVERITY_ERROR, "%s does not have %s.", core->chip->name, call->name);
    } else if (!(types & DTYPE_BIT(call->dtype))) {
        vector_report(core, SEVERITY_ERROR,
                      "On %s, %s does not take %s. Cast to a type that it takes first.",
                      core->chip->name, call->name, dtype_c_name(call->dtype));
    }
}

/* --- The mask register ------------------------------------------------------------------------ */

static uint64_t low_bits(uint64_t count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static void set_mask(VectorState *state, const TsExtent *mask)
{
    bool as_given = mask->form != TS_FORM_LANES || state->counter_mode;
    state->inverted_mask[0] = ~(as_given ? mask->low : low_bits(mask->low));
    state->inverted_mask[1] = ~(as_given ? mask->high : low_bits(excess(mask->low, 64)));
}

void ts_set_vector_mask(const TsSite *site, const TsExtent *mask)
{
    set_mask(&core_enter(site)->vector, mask);
}

void ts_set_counter_mode(const TsSite *site, bool counter_mode)
{
    core_enter(site)->vector.counter_mode = counter_mode;
}

/* --- Lanes ------------------------------------------------------------------------------------ */

Lanes lanes_counted(uint64_t total, unsigned lane_size)
{
    uint64_t per_repeat = REPEAT_BYTES / lane_size;
    return (Lanes){per_repeat, divide_up(total, per_repeat), total, {UINT64_MAX, UINT64_MAX}, 0, 0};
}

static Lanes lanes_in_register(Core *core, const TsVectorCall *call, uint64_t repeats,
                               unsigned lane_size)
{
    const VectorState *state = &core->vector;
    if (state->counter_mode) {
        return lanes_counted((uint32_t)~state->inverted_mask[0], lane_size);
    }
    Lanes lanes = lanes_counted(repeats * (REPEAT_BYTES / lane_size), lane_size);
    const TsExtent *extent = &call->extent;
    bool counts_lanes = extent->form == TS_FORM_LANES && extent->sets_mask;
    if (counts_lanes && extent->low > lanes.per_repeat) {
        vector_report(core, SEVERITY_WARNING,
                      "The mask of %s is %jd, but a repeat has only %ju elements of this type. No "
                      "more than those are computed.",
                      call->name, (int64_t)extent->low, lanes.per_repeat);
    }
    if (counts_lanes && lanes.per_repeat > MASK_LANES &&
        vector_generation(core) == GENERATION_950) {
        /* This chip takes the number from the call, so it can reach all 256 lanes. */
        lanes.unused = excess(lanes.per_repeat, extent->low);
        return lanes;
    }
    lanes.mask[0] = ~state->inverted_mask[0];
    lanes.mask[1] = ~state->inverted_mask[1];
    bool is_partial = !lanes_are_full(&lanes) || (counts_lanes && extent->low < lanes.per_repeat);
    if (lanes.per_repeat > MASK_LANES && is_partial) {
        core_refuse(core, FAULT_NOT_MODELLED,
                    "Tilescope does not model %s with a partial mask on 8-bit elements, so it "
                    "cannot tell whether the operator is right.",
                    call->name);
    }
    return lanes;
}

Lanes lanes_of(Core *core, TsVectorCall *call, unsigned lane_size)
{
    const TsExtent *extent = &call->extent;
    VectorState *state = &core->vector;
    if (extent->form == TS_FORM_COUNT) {
        TsOperand *operands[] = {&call->dst, &call->a, &call->b};
        for (size_t i = 0; i < COUNT_OF(operands); i++) {
            operands[i]->block_stride = 1;
            operands[i]->repeat_stride =
                REPEAT_BYTES / COPY_UNIT * operands[i]->tensor.element_size / lane_size;
        }
        if (support_counts_in_mask(vector_generation(core))) {
            if (!extent->sets_mask) {
                return lanes_in_register(core, call, 1, lane_size);
            }
            state->counter_mode = false;
            state->inverted_mask[0] = state->inverted_mask[1] = 0;
        }
        return lanes_counted(extent->low, lane_size);
    }
    if (extent->sets_mask) {
        set_mask(state, extent);
    }
    if (!state->counter_mode && (uint64_t)extent->repeats > MAX_REPEATS) {
        vector_report(
            core, SEVERITY_ERROR,
            "%s is given %jd repeats, but it takes at most %d, and the chip runs only %d. "
            "Split the call.",
            call->name, extent->repeats, MAX_REPEATS, (uint8_t)extent->repeats);
    }
    return lanes_in_register(core, call, (uint8_t)extent->repeats, lane_size);
}

void lanes_split(Lanes *lanes, uint64_t piece)
{
    lanes->piece = lanes->piece == 0 ? piece : smaller(lanes->piece, piece);
}

void lanes_follow(Lanes *lanes, const TsOperand *operand)
{
    uint64_t size = operand->tensor.element_size;
    if (size > 0 && operand->block_stride != 1) {
        lanes_split(lanes, COPY_UNIT / size);
    } else if (size > 0 &&
               (uint64_t)operand->repeat_stride * COPY_UNIT != lanes->per_repeat * size) {
        lanes_split(lanes, lanes->per_repeat);
    }
}

bool lanes_are_full(const Lanes *lanes)
{
    return lanes->unused == 0 && (~lanes->mask[0] & low_bits(lanes->per_repeat)) == 0 &&
           (~lanes->mask[1] & low_bits(excess(lanes->per_repeat, 64))) == 0;
}

static bool is_active(const Lanes *lanes, uint64_t index)
{
    uint64_t lane = index & (lanes->per_repeat - 1);
    return lane < lanes->per_repeat - lanes->unused &&
           lanes->mask[lane % MASK_LANES / 64] >> lane % 64 & 1;
}

bool lanes_next(const Lanes *lanes, Run *run)
{
    uint64_t start = run->first + run->count, first = start;
    while (first < lanes->total && !is_active(lanes, first)) {
        /* Every repeat has the same mask, so after an idle repeat nothing follows. */
        first = first - start < lanes->per_repeat ? first + 1 : lanes->total;
    }
    uint64_t limit =
        lanes->piece ? smaller(lanes->total, round_up(first + 1, lanes->piece)) : lanes->total;
    uint64_t end = lanes_are_full(lanes) ? limit : first;
    while (end < limit && is_active(lanes, end)) {
        end++;
    }
    *run = (Run){first, end - first};
    return run->count > 0;
}

Access lanes_access(const Lanes *lanes, const TsOperand *operand, Run run)
{
    if (!operand_given(operand)) {
        return (Access){0};
    }
    uint64_t byte = run.first % lanes->per_repeat * operand->tensor.element_size;
    uint64_t block = run.first / lanes->per_repeat * operand->repeat_stride +
                     byte / COPY_UNIT * operand->block_stride;
    return ub_access(&operand->tensor, (int64_t)(block * COPY_UNIT + byte % COPY_UNIT), run.count);
}

Call vector_describe(const TsVectorCall *call, Opcode opcode, DType dtype, const Lanes *lanes)
{
    const Run start = {0};
    return (Call){
        call->name,
        opcode,
        TS_PIPE_VECTOR,
        dtype,
        .to = lanes_access(lanes, &call->dst, start),
        .from = {lanes_access(lanes, &call->a, start), lanes_access(lanes, &call->b, start)},
        .to_alignment = COPY_UNIT,
        .from_alignment = COPY_UNIT,
        .repeats = lanes->repeats};
}

void vector_announce(Core *core, const Call *call)
{
    core_call(core, call);
    vector_require_type(core, support_types(vector_generation(core), call->opcode));
}
