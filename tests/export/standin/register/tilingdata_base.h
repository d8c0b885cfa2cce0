// Stands in for CANN's tiling data macros. The kernel gets the same struct, as StandinTiling.
#pragma once

#include <cstdint>
#include <cstring>

#define BEGIN_TILING_DATA_DEF(Name)                                                                \
    struct Name {                                                                                  \
        size_t GetDataSize() const                                                                 \
        {                                                                                          \
            return sizeof *this;                                                                   \
        }                                                                                          \
        void SaveToBuffer(void *buffer, size_t capacity) const                                     \
        {                                                                                          \
            std::memcpy(buffer, this, capacity < sizeof *this ? capacity : sizeof *this);          \
        }

#define TILING_DATA_FIELD_DEF(Type, name)                                                          \
    void set_##name(Type value)                                                                    \
    {                                                                                              \
        (name) = value;                                                                            \
    }                                                                                              \
    Type name

#define END_TILING_DATA_DEF }
#define REGISTER_TILING_DATA_CLASS(Operator, Name) using StandinTiling = Name;
