// What the ops-math family of projects asks about the chip, besides what the prelude answers.
#pragma once

#include "tilescope/host/logging.h"

namespace Ops::Base
{

template <typename Context> uint32_t GetUbSize(Context *context)
{
    uint64_t size = 0;
    platform_ascendc::PlatformAscendC(context->GetPlatformInfo())
        .GetCoreMemSize(platform_ascendc::CoreMemType::UB, size);
    return size;
}

template <typename Context> uint32_t GetWorkspaceSize(Context *)
{
    return tilescope::host_chip().library_workspace;
}

template <typename Context> uint32_t GetCacheLineSize(Context *)
{
    return 256;
}

template <typename Context> uint32_t GetSectorCacheLineSize(Context *)
{
    return 128;
}

} // namespace Ops::Base
