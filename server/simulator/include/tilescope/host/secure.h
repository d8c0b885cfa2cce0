// The functions of securec.h that check their sizes.
#pragma once

#include <cerrno>
#include <cstring>

#define EOK 0
using errno_t = int;

inline errno_t memset_s(void *to, size_t capacity, int value, size_t size)
{
    if (to == nullptr) {
        return EINVAL;
    }
    std::memset(to, value, size < capacity ? size : capacity);
    return size > capacity ? ERANGE : EOK;
}

inline errno_t memmove_s(void *to, size_t capacity, const void *from, size_t size)
{
    if (to == nullptr || from == nullptr) {
        return EINVAL;
    }
    if (capacity == 0 || size > capacity) {
        std::memset(to, 0, capacity);
        return ERANGE;
    }
    std::memmove(to, from, size);
    return EOK;
}

inline errno_t memcpy_s(void *to, size_t capacity, const void *from, size_t size)
{
    return memmove_s(to, capacity, from, size);
}
