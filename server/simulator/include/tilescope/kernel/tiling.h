// How a kernel reads its tiling. The builder defines TILING_KEY_VAR, and TS_TILING_STRUCT as the
// struct that is registered for that key.
#pragma once

#include "tilescope/kernel/base.h"

namespace tilescope
{

template <typename Value> void copy_tiling(Value &value, const void *tiling, size_t offset = 0)
{
    __builtin_memcpy((void *)&value, static_cast<const char *>(tiling) + offset, sizeof value);
}

template <typename... Keys> constexpr bool key_among(uint64_t key, Keys... keys)
{
    return ((key == static_cast<uint64_t>(keys)) || ...);
}

} // namespace tilescope

#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))
#define TILING_KEY_LIST(...) (::tilescope::key_among(TILING_KEY_VAR, __VA_ARGS__))

// The builder reads these two from the source.
#define REGISTER_TILING_DEFAULT(...)
#define REGISTER_TILING_FOR_TILINGKEY(...)
#define REGISTER_NONE_TILING

#define GET_TILING_DATA_WITH_STRUCT(Struct, name, tiling)                                          \
    Struct name;                                                                                   \
    ::tilescope::copy_tiling(name, (const void *)(tiling));

#define GET_TILING_DATA(name, tiling) GET_TILING_DATA_WITH_STRUCT(TS_TILING_STRUCT, name, tiling)

#define GET_TILING_DATA_MEMBER(Struct, member, name, tiling)                                       \
    decltype(Struct::member) name;                                                                 \
    ::tilescope::copy_tiling(name, (const void *)(tiling), __builtin_offsetof(Struct, member));

#define GET_TILING_DATA_PTR_WITH_STRUCT(Struct, name, tiling) Struct *name = (Struct *)(tiling);

#define COPY_TILING_WITH_STRUCT(Struct, from, name)                                                \
    GET_TILING_DATA_WITH_STRUCT(Struct, ts_copy_of_##name, from)                                   \
    const Struct *name = &ts_copy_of_##name;

#define COPY_TILING_WITH_ARRAY(Element, count, from, name)                                         \
    Element ts_copy_of_##name[count];                                                              \
    ::tilescope::copy_tiling(ts_copy_of_##name, (const void *)(from));                             \
    const Element(*name)[count] = &ts_copy_of_##name;
