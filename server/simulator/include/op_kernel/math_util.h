// The kernel's side of Ops::Base. Unlike the host's, it does not guard against a divisor of 0.
#pragma once

#include "kernel_operator.h"

namespace Ops::Base
{

template <typename T> T FloorDiv(T value, T divisor)
{
    return value / divisor;
}

template <typename T> T FloorAlign(T value, T unit)
{
    return value - value % unit;
}

template <typename T> T CeilDiv(T value, T divisor)
{
    return static_cast<T>(FloorDiv<uint64_t>(uint64_t(value) + divisor - 1, divisor));
}

template <typename T> T CeilAlign(T value, T unit)
{
    return static_cast<T>(uint64_t(CeilDiv(value, unit)) * unit);
}

} // namespace Ops::Base
