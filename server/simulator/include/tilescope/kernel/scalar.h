// Constants, type traits and arithmetic on single values.
#pragma once

#include "tilescope/abi/system.h"
#include "tilescope/kernel/vector_base.h"

// The values of ORIG_DTYPE_X and the like. They are macros, since kernels test them with #if.
#define DT_FLOAT 0
#define DT_FLOAT16 1
#define DT_INT8 2
#define DT_INT32 3
#define DT_UINT8 4
#define DT_INT16 6
#define DT_UINT16 7
#define DT_UINT32 8
#define DT_INT64 9
#define DT_UINT64 10
#define DT_DOUBLE 11
#define DT_BOOL 12
#define DT_COMPLEX64 16
#define DT_COMPLEX128 17
#define DT_BF16 27
#define DT_UNDEFINED 28
#define DT_INT4 29
#define DT_COMPLEX32 33

// The compiler's built-in functions. They are templates, so that a kernel may have their names.
template <typename A, typename B, typename = tilescope::IfNumber<A>,
          typename = tilescope::IfNumber<B>>
constexpr auto min(A a, B b)
{
    using Common = std::conditional_t<std::is_same_v<A, B>, A, decltype(a + b)>;
    return static_cast<Common>(b) < static_cast<Common>(a) ? static_cast<Common>(b)
                                                           : static_cast<Common>(a);
}

template <typename A, typename B, typename = tilescope::IfNumber<A>,
          typename = tilescope::IfNumber<B>>
constexpr auto max(A a, B b)
{
    using Common = std::conditional_t<std::is_same_v<A, B>, A, decltype(a + b)>;
    return static_cast<Common>(a) < static_cast<Common>(b) ? static_cast<Common>(b)
                                                           : static_cast<Common>(a);
}

template <typename T, typename = tilescope::IfNumber<T>> constexpr auto abs(T value)
{
    return value <= 0 ? 0 - value : 0 + value;
}

template <typename T, typename = tilescope::IfNumber<T>> T sqrt(T value)
{
    return static_cast<T>(__builtin_sqrt(static_cast<double>(value)));
}

namespace AscendC
{

constexpr uint16_t ONE_BLK_SIZE = 32, ONE_REPEAT_BYTE_SIZE = 256;
constexpr uint8_t MAX_REPEAT_TIMES = 255, ONE_BYTE_BIT_SIZE = 8;
constexpr int32_t DEFAULT_BLK_NUM = 8, DEFAULT_BLK_STRIDE = 1, DEFAULT_C0_SIZE = 32;
constexpr uint8_t DEFAULT_REPEAT_STRIDE = 8, HALF_DEFAULT_REPEAT_STRIDE = 4;
constexpr int32_t BLOCK_CUBE = 16, B32_DATA_NUM_PER_REPEAT = 64;
constexpr uint8_t B32_BYTE_SIZE = 4, B32_DATA_NUM_PER_BLOCK = 8, DEFAULT_DATA_COPY_STRIDE = 0;
constexpr uint32_t ONE_BLK_FLOAT_NUM = 8, BRCB_BROADCAST_NUMBER = 8;
constexpr uint64_t FULL_MASK = UINT64_MAX;

namespace Std
{

using ::abs, ::max, ::min, ::sqrt;
using std::bool_constant, std::false_type, std::integral_constant, std::true_type;
using std::conditional, std::conditional_t, std::enable_if, std::enable_if_t;
using std::is_base_of, std::is_base_of_v, std::is_convertible, std::is_convertible_v;
using std::is_const, std::is_const_v, std::is_pointer, std::is_pointer_v;
using std::is_floating_point, std::is_floating_point_v, std::is_integral, std::is_integral_v;
using std::is_same, std::is_same_v;
using std::remove_const, std::remove_const_t, std::remove_cv, std::remove_cv_t;
using std::remove_reference, std::remove_reference_t;

} // namespace Std

template <typename A, typename B> struct IsSameType : std::is_same<A, B> {
};

template <bool condition, typename A, typename B>
struct Conditional : std::conditional<condition, A, B> {
};

template <typename T> using PrimT = T;

template <typename T, typename... Listed> constexpr bool SupportType()
{
    return (std::is_same_v<T, Listed> || ...);
}

constexpr uint32_t DivCeil(uint32_t value, uint32_t divisor)
{
    return (value + divisor - 1) / divisor;
}

constexpr uint32_t AlignUp(uint32_t value, uint32_t multiple)
{
    return DivCeil(value, multiple) * multiple;
}

constexpr uint32_t Ceil(uint32_t value, uint32_t divisor)
{
    return DivCeil(value, divisor);
}

constexpr int32_t CeilDivision(int32_t value, int32_t divisor)
{
    return divisor == 0 ? 0 : (value + divisor - 1) / divisor;
}

template <typename T> constexpr float ToFloat(const T &value)
{
    return static_cast<float>(value);
}

constexpr bfloat16_t ToBfloat16(float value)
{
    return value;
}

template <typename From, typename To, RoundMode mode>
To ScalarCast(From value, TsSite site = tilescope::here())
{
    if (!std::is_same_v<From, float> || !SupportType<To, half, int32_t>() ||
        mode == RoundMode::CAST_HYBRID) {
        ts_not_modelled(&site, "ScalarCast");
    }
    To result{};
    ts_scalar_cast(&site, static_cast<float>(value), tilescope::type_code<To>(),
                   static_cast<int>(mode), &result);
    return result;
}

template <int bit> constexpr int64_t ScalarGetCountOfValue(uint64_t value)
{
    return __builtin_popcountll(bit ? value : ~value);
}

template <int bit> constexpr int64_t ScalarGetSFFValue(uint64_t value)
{
    return __builtin_ffsll(static_cast<long long>(bit ? value : ~value)) - 1;
}

constexpr int64_t ScalarCountLeadingZero(uint64_t value)
{
    return value == 0 ? 64 : __builtin_clzll(value);
}

constexpr int16_t GetDataBlockSizeInBytes()
{
    return ONE_BLK_SIZE;
}

} // namespace AscendC
