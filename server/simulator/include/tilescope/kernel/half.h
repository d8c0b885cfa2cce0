// half and bfloat16_t, which act as built-in types. They are classes, since g++ 11 has no _Float16.
#pragma once

#include <cstdint>
#include <type_traits>

namespace tilescope
{

// Whether a type is what `tensor(i)` gives.
template <typename T> constexpr bool is_element = false;

// A 16-bit float with this many bits of exponent.
template <int EXPONENT_BITS> class ShortFloat
{
  public:
    ShortFloat() = default;

    template <typename Number, typename = std::enable_if_t<std::is_convertible_v<Number, double> &&
                                                           !is_element<Number>>>
    constexpr ShortFloat(const Number &number) : bits(round(static_cast<double>(number)))
    {
    }

    constexpr operator float() const
    {
        int exponent = (bits & INFINITE) >> FRACTION_BITS;
        uint64_t fraction = bits & FRACTION;
        double magnitude = 0;
        if ((bits & INFINITE) == INFINITE) {
            magnitude = fraction ? __builtin_nan("") : __builtin_inf();
        } else if (exponent == 0) {
            magnitude = static_cast<double>(fraction) * power_of_two(1 - BIAS - FRACTION_BITS);
        } else {
            magnitude = static_cast<double>(fraction + FRACTION + 1) *
                        power_of_two(exponent - BIAS - FRACTION_BITS);
        }
        return static_cast<float>(bits & SIGN ? -magnitude : magnitude);
    }

    constexpr ShortFloat &operator++()
    {
        return *this = *this + 1.0F;
    }

    constexpr ShortFloat &operator--()
    {
        return *this = *this - 1.0F;
    }

    constexpr ShortFloat operator++(int)
    {
        const ShortFloat before = *this;
        ++*this;
        return before;
    }

    constexpr ShortFloat operator--(int)
    {
        const ShortFloat before = *this;
        --*this;
        return before;
    }

    uint16_t bits;

  private:
    static constexpr int FRACTION_BITS = 15 - EXPONENT_BITS, BIAS = (1 << (EXPONENT_BITS - 1)) - 1;
    static constexpr uint16_t SIGN = 0x8000, FRACTION = (1 << FRACTION_BITS) - 1;
    static constexpr uint16_t INFINITE = 0x7FFF & ~FRACTION;

    static constexpr double power_of_two(int exponent)
    {
        return __builtin_bit_cast(double, static_cast<uint64_t>(exponent + 1023) << 52);
    }

    // To the nearest value, and of two to the even one.
    static constexpr uint16_t round(double number)
    {
        uint64_t wide = __builtin_bit_cast(uint64_t, number);
        uint16_t sign = wide >> 48 & SIGN;
        int exponent = static_cast<int>(wide >> 52 & 0x7FF) - 1023;
        if (exponent > BIAS) {
            return number != number ? INFINITE | (FRACTION + 1) / 2 : sign | INFINITE;
        }
        exponent = exponent < 1 - BIAS ? 1 - BIAS : exponent;
        // Adding 2^52 leaves no bits for a fraction, so the processor does the rounding.
        double units = (sign ? -number : number) * power_of_two(FRACTION_BITS - exponent);
        auto rounded = static_cast<unsigned>((units + 0x1p52) - 0x1p52);
        return sign | (((exponent + BIAS - 1) << FRACTION_BITS) + rounded);
    }
};

template <typename T> constexpr bool is_short_float = false;
template <int BITS> constexpr bool is_short_float<ShortFloat<BITS>> = true;

template <typename A, typename B>
constexpr bool gives_short_float = is_short_float<A> &&
                                   (std::is_same_v<A, B> || std::is_integral_v<B>);

// With itself or an integer, a short float gives a short float. With a float, the built-in
// operators apply.
template <typename A, typename B>
using ShortResult = std::enable_if_t<gives_short_float<A, B> || gives_short_float<B, A>,
                                     std::conditional_t<is_short_float<A>, A, B>>;

#define TS_SHORT_FLOAT_OPERATOR(symbol)                                                            \
    template <typename A, typename B> constexpr ShortResult<A, B> operator symbol(A a, B b)        \
    {                                                                                              \
        return static_cast<float>(ShortResult<A, B>(a))                                            \
            symbol static_cast<float>(ShortResult<A, B>(b));                                       \
    }                                                                                              \
    template <int BITS, typename B>                                                                \
    constexpr ShortFloat<BITS> &operator symbol##=(ShortFloat<BITS> &a, const B &b)                \
    {                                                                                              \
        return a = a symbol b;                                                                     \
    }
TS_SHORT_FLOAT_OPERATOR(+)
TS_SHORT_FLOAT_OPERATOR(-)
TS_SHORT_FLOAT_OPERATOR(*)
TS_SHORT_FLOAT_OPERATOR(/)
#undef TS_SHORT_FLOAT_OPERATOR

template <int BITS> constexpr ShortFloat<BITS> operator+(ShortFloat<BITS> number)
{
    return number;
}

template <int BITS> constexpr ShortFloat<BITS> operator-(ShortFloat<BITS> number)
{
    return -static_cast<float>(number);
}

} // namespace tilescope

using half = tilescope::ShortFloat<5>;
using bfloat16_t = tilescope::ShortFloat<8>;
using float16_t = half;
using float32_t = float;
