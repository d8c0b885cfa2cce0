// Stands in for CANN's platform API.
#pragma once

#include "device.h"

namespace platform_ascendc
{
enum class CoreMemType {
    UB
};

struct PlatformAscendC {
    const standin::Chip *chip;

    explicit PlatformAscendC(const standin::Chip *platformInfo) : chip(platformInfo)
    {
    }
    uint32_t GetCoreNumAiv() const
    {
        return static_cast<uint32_t>(chip->cores);
    }
    void GetCoreMemSize(CoreMemType /* type */, uint64_t &size) const
    {
        size = chip->ubFromApi;
    }
};
} // namespace platform_ascendc
