/* The workspace, traps and ScalarCast. */
#include "simulator/include/tilescope/abi/system.h"

#include "core/simd/simd.h"
#include "simulator/device/core.h"

uint8_t *ts_user_workspace(TsDevice *device, uint8_t *fallback)
{
    size_t count = 0;
    const Region *regions = device_regions(device, &count);
    for (size_t i = 0; i < count; i++) {
        if (regions[i].role == REGION_WORKSPACE) {
            return regions[i].kernel_address;
        }
    }
    return fallback;
}

void ts_scalar_cast(const TsSite *site, float value, TsType to, int mode, void *result)
{
    Core *core = core_enter(site);
    Generation generation = core->chip->family->generation;
    if (generation == GENERATION_910 || generation == GENERATION_310B) {
        core_refuse(core, FAULT_ILLEGAL_ON_CHIP, "%s has no %s for this type.", core->chip->name,
                    "ScalarCast");
    }
    const VectorSpec spec = {VECTOR_CAST, DTYPE_FLOAT32, .to = (DType)to,
                             .rounding = round_mode_rounding((RoundMode)mode)};
    simd_find(ISA_PORTABLE, &spec)(&spec, &(VectorData){result, &value, .count = 1});
}

/* CANN 8.1's headers do not declare it for the first 910. */
void ts_clean_cache(const TsSite *site)
{
    Core *core = core_enter(site);
    if (core->chip->family->generation == GENERATION_910) {
        core_refuse(core, FAULT_ILLEGAL_ON_CHIP, "%s has no DataCacheCleanAndInvalid.",
                    core->chip->name);
    }
}

void ts_trap(const TsSite *site, const char *condition)
{
    Core *core = core_enter(site);
    if (condition) {
        core_refuse(core, FAULT_KERNEL_CRASH, "The kernel stops, because this is false: %.200s",
                    condition);
    }
    core_refuse(core, FAULT_KERNEL_CRASH, "The kernel calls Trap, which stops it with an error.");
}
