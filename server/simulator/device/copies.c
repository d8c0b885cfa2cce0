/* DataCopy, DataCopyPad, and the atomic modes of copies to GM. */
#include "core/chip/support.h"
#include "core/simd/simd.h"
#include "simulator/device/core.h"

enum {
    MAX_BURSTS = 4095,
    PIECE_SIZE = 4096, /* bytes that are computed at a time, where a copy computes */
};

static Access bytes_of(Access start, int64_t skipped, uint64_t size)
{
    start.offset += skipped;
    start.size = size;
    return start;
}

static uint64_t elements_in(Access access)
{
    return divide_up(access.size, access.element_size);
}

/* Announces the copy, and gives its number of bursts. A copy of no bytes does nothing. */
static uint32_t begin(Core *core, const char *name, TsType type, Access to, Access from,
                      const TsBursts *bursts)
{
    if (bursts->count > MAX_BURSTS && core->chip->family->generation != GENERATION_950) {
        core_refuse(core, FAULT_ILLEGAL_ON_CHIP,
                    "The blockCount of %s is %u, but the most that the chip takes is %d.", name,
                    bursts->count, MAX_BURSTS);
    }
    if (bursts->length == 0 || bursts->count == 0) {
        return 0;
    }
    TsPipe pipe = from.space == SPACE_GM ? TS_PIPE_MTE2
                  : to.space == SPACE_GM ? TS_PIPE_MTE3
                                         : TS_PIPE_VECTOR;
    core_call(core, &(Call){name,
                            NO_OPCODE,
                            pipe,
                            (DType)type,
                            to,
                            {from},
                            COPY_UNIT,
                            COPY_UNIT,
                            .repeats = bursts->count});
    return bursts->count;
}

/* Joins `bytes`, which are those of `from` unless they are a constant. Each step shows the joined
 * bytes as those that it writes. */
static void accumulate(Core *core, Access to, Access from, const uint8_t *bytes)
{
    static const VectorOperation operations[TS_ATOMIC_COUNT] = {
        [TS_ATOMIC_ADD] = VECTOR_ADD, [TS_ATOMIC_MAX] = VECTOR_MAX, [TS_ATOMIC_MIN] = VECTOR_MIN};
    const Family *family = core->chip->family;
    DType dtype = (DType)core->pipes.atomic_type;
    ValueRules rules = support_value_rules(family->generation, family_saturates(family, false));
    const VectorSpec spec = {operations[core->pipes.atomic], dtype,
                             .saturate = value_rules_saturate(rules, dtype)};
    Primitive *join = simd_find(simd_best_isa(), &spec);
    to.element_size = from.element_size = dtype_size(dtype);
    for (uint64_t done = 0; done < to.size; done += PIECE_SIZE) {
        uint64_t size = smaller(PIECE_SIZE, to.size - done);
        _Alignas(uint64_t) uint8_t joined[PIECE_SIZE], added[PIECE_SIZE];
        const Step step = {
            FLOW_ACCUMULATE,
            size / to.element_size,
            bytes_of(to, (int64_t)done, size),
            {from.space == SPACE_NONE ? (Access){0} : bytes_of(from, (int64_t)done, size)},
            .written = core->has_values ? joined : NULL};
        if (!core->has_values) {
            core_step(core, &step);
            continue;
        }
        memcpy(added, bytes + done, size);
        gm_read(core, &step.to, joined);
        join(&spec, &(VectorData){joined, joined, added, .count = step.count});
        core_step(core, &step);
        gm_write(core, &step.to, joined);
    }
}

static void move(Core *core, Access to, Access from)
{
    Step step = {FLOW_COPY, elements_in(to), to, .from = {from}};
    if (to.space == SPACE_GM) {
        core_require_within_ub(core, &from);
        if (core->pipes.atomic != TS_ATOMIC_NONE) {
            accumulate(core, to, from, ub_bytes(core, &from));
            return;
        }
        step.written = core->has_values ? ub_bytes(core, &from) : NULL;
    }
    if (!core_step(core, &step)) {
        return;
    }
    if (to.space == SPACE_GM) {
        gm_write(core, &to, step.written);
    } else if (from.space == SPACE_GM) {
        gm_read(core, &from, ub_bytes(core, &to));
    } else {
        memmove(ub_bytes(core, &to), ub_bytes(core, &from), to.size);
    }
}

static void copy(Core *core, TsType type, Access to, Access from, const TsBursts *bursts)
{
    int64_t count = begin(core, "DataCopy", type, to, from, bursts);
    uint64_t size = (uint64_t)bursts->length * COPY_UNIT;
    for (int64_t i = 0; i < count; i++) {
        move(core, bytes_of(to, i * (bursts->length + bursts->to_gap) * COPY_UNIT, size),
             bytes_of(from, i * (bursts->length + bursts->from_gap) * COPY_UNIT, size));
    }
}

void ts_copy_in(const TsSite *site, const TsLocal *to, const TsGlobal *from, const TsBursts *bursts)
{
    Core *core = core_enter(site);
    copy(core, to->type, ub_access(to, 0, 0), gm_access(core, from, 0, 0), bursts);
}

void ts_copy_out(const TsSite *site, const TsGlobal *to, const TsLocal *from,
                 const TsBursts *bursts)
{
    Core *core = core_enter(site);
    copy(core, from->type, gm_access(core, to, 0, 0), ub_access(from, 0, 0), bursts);
}

void ts_copy_within(const TsSite *site, const TsLocal *to, const TsLocal *from,
                    const TsBursts *bursts)
{
    copy(core_enter(site), to->type, ub_access(to, 0, 0), ub_access(from, 0, 0), bursts);
}

static uint32_t begin_padded(Core *core, TsType type, Access to, Access from,
                             const TsBursts *bursts)
{
    if (!core->chip->family->has_copy_pad) {
        core_refuse(core, FAULT_ILLEGAL_ON_CHIP,
                    "%s has no DataCopyPad. Use DataCopy, in whole blocks of 32 B.",
                    core->chip->name);
    }
    if (support_copy_pad_missing_types(core->chip->family->generation) & DTYPE_BIT(type)) {
        core_refuse(core, FAULT_ILLEGAL_ON_CHIP, "%s has no %s for this type.", core->chip->name,
                    "DataCopyPad");
    }
    if (bursts->length > MAX_PAD_COPY) {
        core_refuse(
            core, FAULT_ILLEGAL_ON_CHIP,
            "The blockLen of DataCopyPad is %u B, but the most that the chip takes is %d B.",
            bursts->length, MAX_PAD_COPY);
    }
    return begin(core, "DataCopyPad", type, to, from, bursts);
}

static void repeat_element(uint8_t *bytes, uint64_t size, const void *element, uint32_t width)
{
    for (uint64_t i = 0; i < size; i++) {
        bytes[i] = ((const uint8_t *)element)[i % width];
    }
}

/* Fills one side of a burst with an element, or with unknown values if that is NULL. */
static void pad(Core *core, Access to, const void *element)
{
    if (to.size == 0) {
        return;
    }
    if (!element) {
        core_spoil(core, to);
    } else if (core_step(core, &(Step){FLOW_ELEMENTS, elements_in(to), .to = to})) {
        repeat_element(ub_bytes(core, &to), to.size, element, to.element_size);
    }
}

void ts_copy_pad_in(const TsSite *site, const TsLocal *to, const TsGlobal *from,
                    const TsBursts *bursts, const TsPadding *padding)
{
    Core *core = core_enter(site);
    Access ub = ub_access(to, 0, 0), gm = gm_access(core, from, 0, 0);
    uint64_t left = (uint64_t)padding->left * to->element_size;
    uint64_t right = (uint64_t)padding->right * to->element_size;
    int64_t count = begin_padded(core, to->type, ub, gm, bursts);
    if (count > 0 && larger(left, right) > COPY_UNIT) {
        core_refuse(core, FAULT_ILLEGAL_ON_CHIP,
                    "DataCopyPad is asked for %ju B of padding on one side, but the most is 32 B.",
                    larger(left, right));
    }
    if (padding->has_value) {
        ts_set_pad_value(site, padding->value);
    }
    const void *value = core->pipes.has_pad_value ? &core->pipes.pad_value : NULL;
    if (value && left + right > 0) {
        core_require_number(core, "DataCopyPad", to->element_size);
    }
    uint64_t end = left + bursts->length, size = round_up(end + right, COPY_UNIT);
    for (int64_t i = 0; i < count; i++) {
        Access row = bytes_of(ub, i * ((int64_t)size + bursts->to_gap * COPY_UNIT), left);
        pad(core, row, value);
        move(core, bytes_of(row, (int64_t)left, bursts->length),
             bytes_of(gm, i * (bursts->length + bursts->from_gap), bursts->length));
        /* With no padding asked for, the chip repeats the burst's first element. */
        pad(core, bytes_of(row, (int64_t)end, size - end),
            left + right == 0 ? ub_bytes(core, &row) : value);
    }
}

void ts_copy_pad_out(const TsSite *site, const TsGlobal *to, const TsLocal *from,
                     const TsBursts *bursts)
{
    Core *core = core_enter(site);
    Access gm = gm_access(core, to, 0, 0), ub = ub_access(from, 0, 0);
    int64_t count = begin_padded(core, from->type, gm, ub, bursts);
    int64_t row = (int64_t)round_up(bursts->length, COPY_UNIT) + bursts->from_gap * COPY_UNIT;
    for (int64_t i = 0; i < count; i++) {
        move(core, bytes_of(gm, i * (bursts->length + bursts->to_gap), bursts->length),
             bytes_of(ub, i * row, bursts->length));
    }
}

void ts_set_pad_value(const TsSite *site, uint64_t bits)
{
    PipeState *pipes = &core_enter(site)->pipes;
    pipes->has_pad_value = true;
    pipes->pad_value = bits;
}

void ts_fill_global(const TsSite *site, const TsGlobal *to, uint64_t count, uint64_t bits)
{
    Core *core = core_enter(site);
    core_require_number(core, "InitGlobalMemory", to->element_size);
    Access all = gm_access(core, to, 0, count);
    uint8_t piece[PIECE_SIZE];
    repeat_element(piece, sizeof piece, &bits, to->element_size);
    core_call(core, &(Call){"InitGlobalMemory", NO_OPCODE, TS_PIPE_MTE3, (DType)to->type,
                            bytes_of(all, 0, 0), .repeats = 1});
    for (uint64_t done = 0; done < all.size; done += PIECE_SIZE) {
        Access part = bytes_of(all, (int64_t)done, smaller(PIECE_SIZE, all.size - done));
        if (core->pipes.atomic != TS_ATOMIC_NONE) {
            accumulate(core, part, (Access){0}, piece);
        } else if (core_step(core,
                             &(Step){FLOW_ELEMENTS, elements_in(part), part, .written = piece})) {
            gm_write(core, &part, piece);
        }
    }
}

void ts_init_output(const TsSite *site, const TsGlobal *to, uint64_t count, uint64_t bits)
{
    Core *core = core_enter(site);
    if (core->chip->family->generation >= GENERATION_A2) {
        ts_fill_global(site, to, count, bits);
        return;
    }
    char message[MESSAGE_SIZE];
    message_format(
        message, sizeof message,
        "On %s, InitOutput compiles but writes nothing. Use Duplicate and DataCopy instead.",
        core->chip->name);
    core_report(core, &(Fault){FAULT_ILLEGAL_ON_CHIP, SEVERITY_WARNING, .message = message});
}

static void require_atomic(Core *core, const char *name, TsAtomic operation, TsType type)
{
    Generation generation = core->chip->family->generation;
    DTypeSet types = operation == TS_ATOMIC_ADD ? support_atomic_add_types(generation)
                                                : support_atomic_extreme_types(generation);
    if (!(types & DTYPE_BIT(type))) {
        core_refuse(core, FAULT_ILLEGAL_ON_CHIP, "%s has no %s for this type.", core->chip->name,
                    name);
    }
    core->pipes.atomic_type = type;
}

void ts_set_atomic(const TsSite *site, TsAtomic operation, TsType type)
{
    static const char *const names[TS_ATOMIC_COUNT] = {[TS_ATOMIC_ADD] = "SetAtomicAdd",
                                                       [TS_ATOMIC_MAX] = "SetAtomicMax",
                                                       [TS_ATOMIC_MIN] = "SetAtomicMin"};
    Core *core = core_enter(site);
    if (operation != TS_ATOMIC_NONE) {
        require_atomic(core, names[operation], operation, type);
    }
    core->pipes.atomic = operation;
}

void ts_set_atomic_type(const TsSite *site, TsType type)
{
    require_atomic(core_enter(site), "SetAtomicType", TS_ATOMIC_ADD, type);
}
