/* Compare, which makes masks of one bit per element, and Select, which uses them. */
#include "core/base/arithmetic.h"
#include "simulator/device/vector_lanes.h"
#include "simulator/device/vector_step.h"

/* SELMODE. */
enum {
    SELECT_BY_ONE_REPEAT,
    SELECT_TENSOR_OR_SCALAR,
    SELECT_TENSOR_OR_TENSOR,
};

/* In the order of CMPMODE. */
static const Operator relations[] = {OP_LESS,       OP_GREATER,       OP_EQUAL,
                                     OP_LESS_EQUAL, OP_GREATER_EQUAL, OP_NOT_EQUAL};

static Arithmetic arithmetic_of(Core *core, const TsVectorCall *call, VectorOperation operation)
{
    DType dtype = vector_dtype(core, call, &call->a);
    return (Arithmetic){.spec = {operation, dtype, .scalar_b = !operand_given(&call->b),
                                 .scalar = call->scalar, .to = dtype,
                                 .nan_is_unequal = vector_value_rules(core).nan_is_unequal},
                        .scalar_first = call->scalar_first};
}

/* The older chips compare whole repeats only, and take no notice of the mask. */
static Lanes compared_lanes(Core *core, TsVectorCall *call)
{
    unsigned size = call->a.tensor.element_size;
    if (!operand_given(&call->dst) || !support_compares_whole_repeats(vector_generation(core))) {
        return lanes_of(core, call, size);
    }
    const VectorState registers = core->vector;
    core->vector.counter_mode = false;
    if (call->extent.form != TS_FORM_COUNT) {
        call->extent = (TsExtent){TS_FORM_BITS, true, UINT64_MAX, UINT64_MAX, call->extent.repeats};
    }
    Lanes lanes = lanes_of(core, call, size);
    core->vector = registers;
    uint64_t left_out = lanes.total % lanes.per_repeat;
    if (left_out > 0) {
        vector_report(core, SEVERITY_WARNING,
                      "On %s, %s works on whole repeats of %ju elements, so the last %ju of these "
                      "%ju are not compared. Round the count up.",
                      core->chip->name, call->name, lanes.per_repeat, left_out, lanes.total);
    }
    return lanes_counted(lanes.total - left_out, size);
}

static DTypeSet comparable_types(Generation generation, const VectorSpec *spec)
{
    DTypeSet ordered = support_types(generation, OPCODE_COMPARE);
    DTypeSet equality_only = support_equality_types(generation) & ~ordered;
    return (spec->scalar_b ? support_scalar_compare_types(generation) : ordered) |
           (spec->relation == OP_EQUAL ? equality_only : 0);
}

static bool register_step(Core *core, const Step *step, const Meaning *meaning)
{
    core->call.meaning = meaning;
    bool has_values = core_step(core, step);
    core->call.meaning = NULL;
    return has_values;
}

static void compare_into_register(Core *core, const Arithmetic *arithmetic,
                                  const TsVectorCall *call, Lanes lanes)
{
    uint8_t *bits = (uint8_t *)core->vector.compare_mask;
    memset(bits, 0, sizeof core->vector.compare_mask);
    lanes.total = smaller(lanes.total, smaller(lanes.per_repeat, MASK_LANES));
    for (Run run = {0}; lanes_next(&lanes, &run);) {
        Bits a[REPEAT_BYTES / sizeof(Bits)], b[COUNT_OF(a)];
        uint8_t result[MASK_LANES / 8];
        const Step step = {
            FLOW_ELEMENTS, run.count,
            .from = {lanes_access(&lanes, &call->a, run), lanes_access(&lanes, &call->b, run)}};
        Meaning meaning = {step, arithmetic};
        meaning.step.to = register_bits(core, run.first, run.count);
        if (!register_step(core, &step, &meaning)) {
            continue;
        }
        memcpy(a, ub_bytes(core, &step.from[0]), step.from[0].size);
        memcpy(b, ub_bytes(core, &step.from[1]), step.from[1].size);
        vector_compute(&arithmetic->spec, &(VectorData){result, a, b, .count = run.count});
        copy_bits(bits, run.first, result, 0, run.count);
    }
}

/* The newer chips write 0 for the lanes of a repeat that they do not compare. */
static void clear_bits(Core *core, const TsLocal *mask, uint64_t first, uint64_t end)
{
    static const uint8_t zeros[REPEAT_BYTES / 8];
    while (first < end) {
        uint64_t count = smaller(end - first, REPEAT_BYTES);
        const Step step = {FLOW_ELEMENTS, count, .to = ub_mask_access(mask, first, count)};
        if (core_step(core, &step)) {
            copy_bits(ub_bytes(core, &step.to), step.to.first_bit, zeros, 0, count);
        }
        first += count;
    }
}

void ts_compare(const TsSite *site, const TsVectorCall *given)
{
    Core *core = core_enter(site);
    TsVectorCall call = *given;
    if ((unsigned)call.mode >= COUNT_OF(relations)) {
        core_refuse(core, FAULT_ILLEGAL_ON_CHIP, "%s has no mode %d.", call.name, call.mode);
    }
    Arithmetic arithmetic = arithmetic_of(core, &call, VECTOR_COMPARE);
    arithmetic.spec.relation = relations[call.mode];
    Lanes lanes = compared_lanes(core, &call);
    lanes_follow(&lanes, &call.a);
    lanes_follow(&lanes, &call.b);
    Call described = vector_describe(&call, OPCODE_COMPARE, arithmetic.spec.dtype, &lanes);
    described.to.element_size = 0;
    core_call(core, &described);
    vector_require_type(core, comparable_types(vector_generation(core), &arithmetic.spec));
    if (!operand_given(&call.dst)) {
        compare_into_register(core, &arithmetic, &call, lanes);
        return;
    }
    uint64_t done = 0;
    for (Run run = {0}; lanes_next(&lanes, &run); done = run.first + run.count) {
        vector_step(core, &arithmetic,
                    &(Step){FLOW_ELEMENTS, run.count,
                            ub_mask_access(&call.dst.tensor, run.first, run.count),
                            .from = {lanes_access(&lanes, &call.a, run),
                                     lanes_access(&lanes, &call.b, run)},
                            .repeat = lanes_repeat(&lanes, run)});
        clear_bits(core, &call.dst.tensor, done, run.first);
    }
    clear_bits(core, &call.dst.tensor, done, lanes.repeats * lanes.per_repeat);
}

static Access register_access(const TsLocal *tensor)
{
    return ub_mask_access(tensor, 0, MASK_LANES);
}

void ts_get_compare_mask(const TsSite *site, const TsLocal *to)
{
    Core *core = core_enter(site);
    const Step step = {FLOW_ELEMENTS, MASK_LANES, .to = register_access(to)};
    core_call(core,
              &(Call){"GetCmpMask", NO_OPCODE, TS_PIPE_VECTOR, DTYPE_UINT8,
                      ub_mask_access(to, 0, 0), .to_alignment = MASK_LANES / 8, .repeats = 1});
    const Step copy = {FLOW_COPY, MASK_LANES, step.to,
                       .from = {register_bits(core, 0, MASK_LANES)}};
    if (register_step(core, &step, &(Meaning){.step = copy})) {
        memcpy(ub_bytes(core, &step.to), core->vector.compare_mask, step.to.size);
    }
}

void ts_set_compare_mask(const TsSite *site, const TsLocal *from)
{
    Core *core = core_enter(site);
    const Step step = {FLOW_ELEMENTS, MASK_LANES, .from = {register_access(from)}};
    core_call(core, &(Call){"SetCmpMask", NO_OPCODE, TS_PIPE_VECTOR, DTYPE_UINT8,
                            .from = {ub_mask_access(from, 0, 0)}, .from_alignment = MASK_LANES / 8,
                            .repeats = 1});
    const Step copy = {FLOW_COPY, MASK_LANES, register_bits(core, 0, MASK_LANES),
                       .from = {step.from[0]}};
    if (register_step(core, &step, &(Meaning){.step = copy})) {
        memcpy(core->vector.compare_mask, ub_bytes(core, &step.from[0]), step.from[0].size);
    }
}

/* Copies from `source` the lanes whose bits in the compare register differ from `skipped`. */
static void select_by_register(Core *core, const TsVectorCall *call, Lanes lanes,
                               const TsOperand *source, uint64_t skipped)
{
    DType dtype = core->call.dtype;
    const Arithmetic copy = {
        .spec = {.dtype = dtype, .to = dtype}, .is_formula = true, .formula = FORMULA_COPY};
    lanes.mask[0] &= core->vector.compare_mask[0] ^ skipped;
    lanes.mask[1] &= core->vector.compare_mask[1] ^ skipped;
    const Arithmetic select = arithmetic_of(core, call, VECTOR_SELECT);
    uint64_t period = smaller(lanes.per_repeat, MASK_LANES);
    lanes_split(&lanes, period);
    for (Run run = {0}; lanes_next(&lanes, &run);) {
        const Meaning meaning = {
            {FLOW_SELECT, run.count, lanes_access(&lanes, &call->dst, run),
             .from = {lanes_access(&lanes, &call->a, run), lanes_access(&lanes, &call->b, run),
                      register_bits(core, run.first % period, run.count)}},
            &select};
        core->call.meaning = &meaning;
        vector_step(core, &copy,
                    &(Step){FLOW_COPY, run.count, lanes_access(&lanes, &call->dst, run),
                            .from = {lanes_access(&lanes, source, run)}});
        core->call.meaning = NULL;
    }
}

static void check_select_mode(Core *core, const TsVectorCall *call)
{
    if (call->mode != SELECT_BY_ONE_REPEAT && !support_select_by_element(vector_generation(core))) {
        vector_report(core, SEVERITY_ERROR, "On %s, Select has only the mode VSEL_CMPMASK_SPR.",
                      core->chip->name);
    } else if (operand_given(&call->b) == (call->mode == SELECT_TENSOR_OR_SCALAR)) {
        /* The 310B takes no notice of the mode that comes with a scalar. */
        vector_report(core, operand_given(&call->b) ? SEVERITY_ERROR : SEVERITY_WARNING,
                      "The mode of Select does not match its operands. Use VSEL_TENSOR_SCALAR_MODE "
                      "with a scalar, and VSEL_TENSOR_TENSOR_MODE with two tensors.");
    }
}

/* The mask whose address is in the compare register. Kernels store the low 32 bits of a pointer
 * from GetPhyAddr, or an offset in UB. */
static TsLocal addressed_mask(const Core *core)
{
    uint32_t address = (uint32_t)core->vector.compare_mask[0];
    uint32_t offset = address - (uint32_t)(uintptr_t)core->ub;
    return (TsLocal){.buffer = TS_NO_BUFFER,
                     .offset = offset < core->ub_size ? offset : address,
                     .type = TS_UINT8,
                     .element_size = 1};
}

void ts_select(const TsSite *site, const TsVectorCall *given, const TsLocal *mask)
{
    Core *core = core_enter(site);
    TsVectorCall call = *given;
    Arithmetic arithmetic = arithmetic_of(core, &call, VECTOR_SELECT);
    if (call.scalar_first || (!mask && call.mode == SELECT_TENSOR_OR_SCALAR)) {
        core_refuse(core, FAULT_NOT_MODELLED,
                    "Tilescope does not model this form of %s, so it cannot tell whether the "
                    "operator is right.",
                    call.name);
    }
    if (!mask) {
        core_steer(core);
        if (call.mode != SELECT_BY_ONE_REPEAT || !operand_given(&call.b)) {
            core_note_read(core);
        }
    }
    const TsLocal addressed = addressed_mask(core);
    if (!mask && call.mode == SELECT_TENSOR_OR_TENSOR) {
        mask = &addressed;
    }
    Lanes lanes = lanes_of(core, &call, dtype_size(arithmetic.spec.dtype));
    lanes_follow(&lanes, &call.dst);
    lanes_follow(&lanes, &call.a);
    lanes_follow(&lanes, &call.b);
    Call described = vector_describe(&call, OPCODE_SELECT, arithmetic.spec.dtype, &lanes);
    described.from[2] = mask ? ub_mask_access(mask, 0, 0) : (Access){0};
    vector_announce(core, &described);
    check_select_mode(core, &call);
    if (!mask) {
        select_by_register(core, &call, lanes, &call.a, 0);
        select_by_register(core, &call, lanes, &call.b, UINT64_MAX);
        return;
    }
    bool reuses_mask = call.mode == SELECT_BY_ONE_REPEAT && operand_given(&call.b);
    if (reuses_mask) {
        lanes_split(&lanes, lanes.per_repeat);
    }
    for (Run run = {0}; lanes_next(&lanes, &run);) {
        uint64_t bit = reuses_mask ? run.first % lanes.per_repeat : run.first;
        vector_step(
            core, &arithmetic,
            &(Step){FLOW_SELECT, run.count, lanes_access(&lanes, &call.dst, run),
                    .from = {lanes_access(&lanes, &call.a, run), lanes_access(&lanes, &call.b, run),
                             ub_mask_access(mask, bit, run.count)},
                    .repeat = lanes_repeat(&lanes, run)});
    }
}

uint64_t ts_compare_mask_scalar(const TsSite *site, unsigned size)
{
    Core *core = core_enter(site);
    core_note_read(core);
    core_steer(core);
    return value_load(core->vector.compare_mask, 0, smaller(size, sizeof(Bits)));
}
