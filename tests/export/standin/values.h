// The stand-in's element types and arithmetic. It shares no code with the emulator.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

#include "device.h"

namespace standin
{
// It holds every 64-bit integer.
using Number = long double;
__extension__ using Wide = __int128;

template <int ExponentBits> class Float16
{
  public:
    Float16() = default;
    Float16(Number number) : bits(narrow(number, ExponentBits))
    {
    }
    explicit operator Number() const
    {
        return widen(bits, ExponentBits);
    }
    Float16 finite() const
    {
        Float16 result = std::isnan(Number(*this)) ? Float16(0) : *this;
        result.bits -= std::isinf(Number(result));
        return result;
    }

  private:
    uint16_t bits = 0;
};

template <typename T, typename From> T clamped(From number)
{
    using Limits = std::numeric_limits<T>;
    return number < From(Limits::min())   ? Limits::min()
           : number > From(Limits::max()) ? Limits::max()
                                          : static_cast<T>(number);
}

template <typename T> T rounded(Number number)
{
    if constexpr (std::is_class_v<T>) {
        return chip.saturates ? T(number).finite() : T(number);
    } else {
        return static_cast<T>(number);
    }
}

// Applies an operation that is written once for exact integers and for floats.
template <typename T, typename Operation> T compute(T a, T b, Operation operation)
{
    if constexpr (std::is_integral_v<T>) {
        Wide exact = operation(Wide(a), Wide(b));
        return chip.clampsIntegers ? clamped<T>(exact) : static_cast<T>(exact);
    } else {
        return rounded<T>(operation(Number(a), Number(b)));
    }
}

template <typename N> N maximum(N a, N b)
{
    bool firstWins = std::isnan(Number(a)) || a > b || (a == b && !std::signbit(Number(a)));
    return firstWins ? a : b;
}
} // namespace standin
