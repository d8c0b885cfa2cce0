#include "simulator/device/library.h"

#include <math.h>

#include "core/base/arithmetic.h"
#include "core/chip/support.h"

static Access start_of(const TsLocal *tensor)
{
    return tensor ? ub_access(tensor, 0, 0) : (Access){0};
}

void library_require_type(Core *core, const char *name, const TsLocal *to)
{
    if (to && (to->type == TS_OTHER_TYPE || to->element_size > sizeof(float))) {
        core_refuse(core, FAULT_NOT_MODELLED, "Tilescope does not model %s for this type.", name);
    }
}

Core *library_enter(const TsSite *site, const char *name, const TsLocal *to, const TsLocal *a,
                    const TsLocal *b, LibraryWork work)
{
    Core *core = core_enter(site);
    core_require_number(core, name, to->element_size);
    if (work != LIBRARY_MOVES) {
        library_require_type(core, name, to);
    }
    core_call(core,
              &(Call){.name = name,
                      .opcode = NO_OPCODE,
                      .pipe = TS_PIPE_VECTOR,
                      .dtype = (DType)to->type,
                      .to = start_of(to),
                      .from = {start_of(a), start_of(b)},
                      .to_alignment = work == LIBRARY_SUMS_ROWS ? to->element_size : COPY_UNIT,
                      .from_alignment = COPY_UNIT,
                      .is_high_level = true});
    return core;
}

double library_load(const Core *core, const Access *access, TsType type, uint64_t index)
{
    return value_to_double(value_load(ub_bytes(core, access), index, access->element_size),
                           (DType)type);
}

static Bits to_bits(const Core *core, double value, DType dtype)
{
    double lowest = value_to_double(value_lowest(dtype), dtype);
    double highest = value_to_double(value_highest(dtype), dtype);
    double clamped = isnan(value) ? 0 : fmin(fmax(value, lowest), highest);
    if (!dtype_is_float(dtype)) {
        return (Bits)(int64_t)clamped & value_mask(dtype);
    }
    ValueRules rules = support_value_rules(core->chip->family->generation, false);
    bool saturates = dtype != DTYPE_FLOAT32 && value_rules_saturate(rules, dtype);
    return value_round(saturates ? clamped : value, dtype, ROUND_NEAREST_EVEN);
}

void library_store(const Core *core, const Access *access, TsType type, uint64_t index,
                   double value)
{
    value_store(ub_bytes(core, access), index, access->element_size,
                to_bits(core, value, (DType)type));
}
