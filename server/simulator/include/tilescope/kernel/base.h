// What every kernel header needs: the language extensions, the place of a call, and element types.
//
// The kernel headers include nothing that declares libc's functions, since kernels have names such
// as `div`. Each API function takes a last parameter `TsSite site = tilescope::here()`.
#pragma once

#include <cfloat>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>

#include "tilescope/abi/device.h"
#include "tilescope/kernel/half.h"

#define __aicore__
#define __global__
#define __gm__
#define __ubuf__
#define __cbuf__
#define __vector__
#define __host__
#define __host_aicore__
#define __simd_callee__
#define __sync_alias__
#define __in_pipe__(...)
#define __out_pipe__(...)
#define __inout_pipe__(...)
#define __forceinline__ inline
#define __BLOCK_LOCAL__
#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#define GM_ADDR __gm__ uint8_t *

namespace tilescope
{

// The kernel's entry sets this.
inline TsDevice *device;

inline TsSite here(const char *file = __builtin_FILE(), int line = __builtin_LINE())
{
    return {device, file, line};
}

// An argument that knows where it was written. Operators such as () take no default arguments.
template <typename T> struct Located {
    template <typename From, typename = std::enable_if_t<std::is_convertible_v<From, T>>>
    Located(const From &from, TsSite site = here()) : value(from), site(site)
    {
    }
    T value;
    TsSite site;
};

template <typename T> using IfNumber = std::enable_if_t<std::is_convertible_v<T, double>>;

template <typename T> constexpr TsType type_code()
{
    using Plain = std::remove_cv_t<T>;
    constexpr bool is_signed = std::is_signed_v<Plain>;
    if constexpr (std::is_same_v<Plain, half>) {
        return TS_FLOAT16;
    } else if constexpr (std::is_same_v<Plain, bfloat16_t>) {
        return TS_BFLOAT16;
    } else if constexpr (std::is_same_v<Plain, float>) {
        return TS_FLOAT32;
    } else if constexpr (std::is_same_v<Plain, bool>) {
        return TS_BOOL;
    } else if constexpr (!std::is_integral_v<Plain>) {
        return TS_OTHER_TYPE;
    } else if constexpr (sizeof(T) == 1) {
        return is_signed ? TS_INT8 : TS_UINT8;
    } else if constexpr (sizeof(T) == 2) {
        return is_signed ? TS_INT16 : TS_UINT16;
    } else if constexpr (sizeof(T) == 4) {
        return is_signed ? TS_INT32 : TS_UINT32;
    } else {
        return is_signed ? TS_INT64 : TS_UINT64;
    }
}

} // namespace tilescope

namespace AscendC
{

using ::bfloat16_t, ::half;

inline int64_t GetBlockIdx()
{
    return ts_block_index(tilescope::device);
}

inline int64_t GetBlockNum()
{
    return ts_block_count(tilescope::device);
}

} // namespace AscendC
