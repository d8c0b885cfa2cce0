/* The workspace and traps. */
#include "simulator/include/tilescope/abi/system.h"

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

void ts_trap(const TsSite *site, const char *condition)
{
    Core *core = core_enter(site);
    if (condition) {
        core_refuse(core, FAULT_KERNEL_CRASH, "The kernel stops, because this is false: %.200s",
                    condition);
    }
    core_refuse(core, FAULT_KERNEL_CRASH, "The kernel calls Trap, which stops it with an error.");
}
