// The stand-in's vector instructions. Part of kernel_operator.h.
#pragma once

namespace AscendC
{
// A source is a tensor, or a scalar that stands for one.
template <typename T> struct Source {
    LocalTensor<T> tensor{};
    T scalar{};

    Source(const LocalTensor<T> &from, uint32_t count) : tensor(from)
    {
        standin::readVector(from.buffer, count * sizeof(T));
    }
    Source(T value, uint32_t /* count */) : scalar(value)
    {
    }
    T operator[](uint32_t index) const
    {
        return tensor.buffer ? tensor.at(index) : scalar;
    }
};

template <typename T, typename Element>
void fill(const LocalTensor<T> &dst, uint32_t count, Element element)
{
    standin::writeVector(dst.buffer, count * sizeof(T));
    for (uint32_t i = 0; i < count; i++) {
        dst.at(i) = element(i);
    }
}

template <typename T, typename B, typename Operation>
void apply(const LocalTensor<T> &dst, const LocalTensor<T> &src, const B &other, uint32_t count,
           Operation operation)
{
    Source<T> a(src, count), b(other, count);
    fill(dst, count, [&](uint32_t i) { return standin::compute(a[i], b[i], operation); });
}

#define STANDIN_BINARY(Name, Second, expression)                                                   \
    template <typename T>                                                                          \
    void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src, const Second &other,           \
              int32_t count)                                                                       \
    {                                                                                              \
        apply(dst, src, other, count, [](auto a, auto b) { return expression; });                  \
    }
// clang-format off
STANDIN_BINARY(Add, LocalTensor<T>, a + b)
STANDIN_BINARY(Sub, LocalTensor<T>, a - b)
STANDIN_BINARY(Mul, LocalTensor<T>, a * b)
STANDIN_BINARY(Max, LocalTensor<T>, standin::maximum(a, b))
STANDIN_BINARY(Min, LocalTensor<T>, -standin::maximum(-a, -b))
STANDIN_BINARY(Adds, T, a + b)
STANDIN_BINARY(Muls, T, a * b)
STANDIN_BINARY(Maxs, T, standin::maximum(a, b))
STANDIN_BINARY(Mins, T, -standin::maximum(-a, -b))
// clang-format on

template <typename T> void Abs(const LocalTensor<T> &dst, const LocalTensor<T> &src, int32_t count)
{
    apply(dst, src, T(0), count, [](auto a, auto /* b */) { return standin::maximum(a, -a); });
}

template <typename T> void Relu(const LocalTensor<T> &dst, const LocalTensor<T> &src, int32_t count)
{
    Maxs(dst, src, T(0), count);
}

template <typename T> void Duplicate(const LocalTensor<T> &dst, const T &scalar, int32_t count)
{
    fill(dst, count, [&](uint32_t /* i */) { return scalar; });
}

inline standin::Number whole(standin::Number number, RoundMode mode)
{
    return mode == RoundMode::CAST_FLOOR   ? std::floor(number)
           : mode == RoundMode::CAST_CEIL  ? std::ceil(number)
           : mode == RoundMode::CAST_ROUND ? std::round(number)
           : mode == RoundMode::CAST_TRUNC ? std::trunc(number)
                                           : std::nearbyint(number);
}

template <typename T, typename U>
void Cast(const LocalTensor<T> &dst, const LocalTensor<U> &src, const RoundMode &mode,
          uint32_t count)
{
    Source<U> a(src, count);
    fill(dst, count, [&](uint32_t i) {
        auto number = standin::Number(a[i]);
        if constexpr (std::is_integral_v<T>) {
            return std::isnan(number) ? T(0) : standin::clamped<T>(whole(number, mode));
        } else {
            standin::require(mode <= RoundMode::CAST_RINT, "the stand-in lacks this rounding");
            return standin::rounded<T>(number);
        }
    });
}

// Only whole multiples of 256 B are compared. The rest of the mask is left as it was.
template <typename T, typename U, typename B>
void compareWith(const LocalTensor<U> &dst, const LocalTensor<T> &src, const B &other, CMPMODE mode,
                 uint32_t count)
{
    count -= count % (256 / sizeof(T));
    Source<T> a(src, count), b(other, count);
    fill(dst, count / 8, [&](uint32_t byte) {
        unsigned bits = 0;
        for (uint32_t bit = 0; bit < 8; bit++) {
            auto x = standin::Number(a[8 * byte + bit]), y = standin::Number(b[8 * byte + bit]);
            const bool holds[] = {(x < y), (x > y), x == y, x <= y, x >= y, x < y || x > y};
            bits |= static_cast<unsigned>(holds[static_cast<int>(mode)]) << bit;
        }
        return static_cast<U>(bits);
    });
}

template <typename T, typename U>
void Compare(const LocalTensor<U> &dst, const LocalTensor<T> &a, const LocalTensor<T> &b,
             CMPMODE mode, uint32_t count)
{
    compareWith(dst, a, b, mode, count);
}

template <typename T, typename U>
void CompareScalar(const LocalTensor<U> &dst, const LocalTensor<T> &a, T b, CMPMODE mode,
                   uint32_t count)
{
    compareWith(dst, a, b, mode, count);
}

template <typename T, typename U, typename B>
void Select(const LocalTensor<T> &dst, const LocalTensor<U> &selMask, const LocalTensor<T> &src,
            const B &other, SELMODE mode, uint32_t count)
{
    standin::require(standin::ubUsed() <= standin::chip.ubWithSelect, "Select needs the top of UB");
    standin::require(std::is_same_v<B, T> == (mode == SELMODE::VSEL_TENSOR_SCALAR_MODE),
                     "Select's mode does not suit its operands");
    Source<U> mask(selMask, (count + 7) / 8);
    Source<T> a(src, count), b(other, count);
    fill(dst, count, [&](uint32_t i) { return mask[i / 8] >> i % 8 & 1 ? a[i] : b[i]; });
}
} // namespace AscendC
