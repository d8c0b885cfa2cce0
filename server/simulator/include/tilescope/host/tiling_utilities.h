// Tiling helpers that each of the ops-math family of projects has in a namespace of its own. They
// are not in the prelude, because many operators define the same names themselves.
#pragma once

#include "tilescope/host/logging.h"

namespace Ops::Base
{

inline const gert::Shape &EnsureNotScalar(const gert::Shape &shape)
{
    static const gert::Shape one_element = {1};
    return shape.IsScalar() ? one_element : shape;
}

template <typename Context> bool IsRegbaseSocVersion(const Context *)
{
    return NpuArch(tilescope::host_chip().architecture) == NpuArch::DAV_3510;
}

} // namespace Ops::Base

#define TS_SHARE_TILING_UTILITIES(Project)                                                         \
    namespace Ops::Project::OpTiling                                                               \
    {                                                                                              \
    using Base::EnsureNotScalar;                                                                   \
    using Base::IsRegbaseSocVersion;                                                               \
    }
TS_SHARE_TILING_UTILITIES(Math)
TS_SHARE_TILING_UTILITIES(NN)
TS_SHARE_TILING_UTILITIES(Cv)
