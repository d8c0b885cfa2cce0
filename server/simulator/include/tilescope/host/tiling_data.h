// BEGIN_TILING_DATA_DEF and its kin. As on CANN, a field is aligned to the size of its type, and a
// struct's start and size to 8 bytes.
#pragma once

#ifdef TS_KERNEL_BUILD

// A kernel that includes the host's header sees plain structs with the same layout.
#include <cstdint>

#define BEGIN_TILING_DATA_DEF(Name) struct alignas(8) Name {
#define TILING_DATA_FIELD_DEF(Type, name) Type name;
#define TILING_DATA_FIELD_DEF_ARR(Type, count, name) Type name[count];
#define TILING_DATA_FIELD_DEF_STRUCT(Type, name) Type name;
#define END_TILING_DATA_DEF                                                                        \
    }                                                                                              \
    ;
#define REGISTER_TILING_DATA_CLASS(name, Type)

#else

#include <memory>
#include <type_traits>

#include "tilescope/host/definition.h"

namespace tilescope
{

inline Chain<TsStruct> registered_structs;

inline TsStruct *find_struct(const char *name)
{
    return registered_structs.find(
        [name](const TsStruct &item) { return std::strcmp(item.name, name) == 0; });
}

// The argument of a setter. It notes an integer that fits the field neither signed nor unsigned.
template <typename T> struct FieldValue {
    template <typename From, typename = std::enable_if_t<std::is_convertible_v<From, T>>>
    FieldValue(From from, Caller caller = {}) : value(from), caller(caller)
    {
        if constexpr (std::is_integral_v<From> && std::is_integral_v<T> &&
                      !std::is_same_v<T, bool> && sizeof(T) < sizeof(From)) {
            given = std::make_signed_t<From>(from);
            fits = given == std::make_signed_t<T>(from) || given == std::make_unsigned_t<T>(from);
        }
    }
    T checked(const char *field, const char *type_name) const
    {
        if (!fits && host_call->lost_bits.field == nullptr) {
            host_call->lost_bits = {field, type_name, caller.file, caller.line, given};
        }
        return value;
    }

    T value;
    Caller caller;
    int64_t given = 0;
    bool fits = true;
};

} // namespace tilescope

namespace optiling
{

class TilingDef
{
  public:
    size_t GetDataSize() const
    {
        return ts_size;
    }
    const char *GetTilingClassName() const
    {
        return ts_name;
    }
    void SaveToBuffer(void *buffer, size_t capacity) const
    {
        if (ts_size <= capacity) {
            std::memmove(buffer, ts_bytes, ts_size);
        }
        if (buffer == tilescope::host_call->tiling) {
            tilescope::host_call->struct_name = ts_name;
        }
    }
    // From now on, the fields are kept at `bytes`.
    void SetDataPtr(void *bytes)
    {
        ts_bytes = static_cast<uint8_t *>(bytes);
        for (const Nested &inner : ts_nested) {
            reinterpret_cast<TilingDef *>(reinterpret_cast<char *>(this) + inner.distance)
                ->SetDataPtr(ts_bytes + inner.offset);
        }
    }

  protected:
    template <typename T>
    uint32_t ts_add(const char *name, const char *type_name, bool is_array, uint32_t count)
    {
        return ts_place({name, type_name, false, is_array, std::is_floating_point_v<T>,
                         std::is_signed_v<T>, std::is_same_v<T, bool>, 0, sizeof(T), count},
                        sizeof(T));
    }
    uint32_t ts_add_struct(const char *name, TilingDef &inner)
    {
        uint32_t offset = ts_place(
            {name, inner.ts_name, true, false, false, false, false, 0, inner.ts_size, 1}, 8);
        ts_nested.push_back(
            {reinterpret_cast<char *>(&inner) - reinterpret_cast<char *>(this), offset});
        return offset;
    }
    void ts_finish(const char *name, void *bytes)
    {
        ts_name = name;
        ts_size = (ts_size + 7) / 8 * 8;
        if (tilescope::find_struct(name) == nullptr) {
            TsField *fields = tilescope::keep_array<TsField>(ts_fields.size());
            std::copy(ts_fields.begin(), ts_fields.end(), fields);
            tilescope::registered_structs.add({name, nullptr, ts_size, fields, ts_fields.size()});
        }
        ts_own_bytes.reset(std::calloc(ts_size + 1, 1), std::free);
        SetDataPtr(bytes ? bytes : ts_own_bytes.get());
    }

    uint8_t *ts_bytes = nullptr;

  private:
    struct Nested {
        ptrdiff_t distance; // of the member from this object
        uint32_t offset;
    };

    uint32_t ts_place(TsField field, uint32_t alignment)
    {
        field.offset = (ts_size + alignment - 1) / alignment * alignment;
        ts_size = field.offset + field.element_size * field.count;
        ts_fields.push_back(field);
        return field.offset;
    }

    const char *ts_name = nullptr;
    uint32_t ts_size = 0;
    std::vector<TsField> ts_fields;
    std::vector<Nested> ts_nested;
    std::shared_ptr<void> ts_own_bytes;
};

} // namespace optiling

namespace tilescope
{

// A struct that is registered under several names keeps the shortest, which is the operator's.
inline bool register_struct(const char *name, const optiling::TilingDef &sample)
{
    const char *&known = find_struct(sample.GetTilingClassName())->registered_for;
    if (known == nullptr || std::strlen(name) < std::strlen(known)) {
        known = name;
    }
    return true;
}

} // namespace tilescope

#define BEGIN_TILING_DATA_DEF(Name)                                                                \
    class Name : public ::optiling::TilingDef                                                      \
    {                                                                                              \
      public:                                                                                      \
        Name()                                                                                     \
        {                                                                                          \
            ts_finish(#Name, nullptr);                                                             \
        }                                                                                          \
        explicit Name(void *ts_at)                                                                 \
        {                                                                                          \
            ts_finish(#Name, ts_at);                                                               \
        }

#define TILING_DATA_FIELD_DEF(Type, name)                                                          \
    uint32_t ts_offset_##name = ts_add<Type>(#name, #Type, false, 1);                              \
    void set_##name(tilescope::FieldValue<Type> ts_value)                                          \
    {                                                                                              \
        *reinterpret_cast<Type *>(ts_bytes + ts_offset_##name) = ts_value.checked(#name, #Type);   \
    }                                                                                              \
    Type get_##name() const                                                                        \
    {                                                                                              \
        return *reinterpret_cast<Type *>(ts_bytes + ts_offset_##name);                             \
    }

#define TILING_DATA_FIELD_DEF_ARR(Type, count, name)                                               \
    uint32_t ts_offset_##name = ts_add<Type>(#name, #Type, true, count);                           \
    void set_##name(const Type *ts_values)                                                         \
    {                                                                                              \
        if (ts_values != nullptr) {                                                                \
            std::memmove(get_##name(), ts_values, (count) * sizeof(Type));                         \
        }                                                                                          \
    }                                                                                              \
    Type *get_##name() const                                                                       \
    {                                                                                              \
        return reinterpret_cast<Type *>(ts_bytes + ts_offset_##name);                              \
    }

#define TILING_DATA_FIELD_DEF_STRUCT(Type, name)                                                   \
    Type name;                                                                                     \
    uint32_t ts_offset_##name = ts_add_struct(#name, name);                                        \
    void ts_semicolon_may_follow_##name()                                                          \
    {                                                                                              \
    }

#define END_TILING_DATA_DEF                                                                        \
    }                                                                                              \
    ;

#define REGISTER_TILING_DATA_CLASS(name, Type)                                                     \
    [[maybe_unused]] static bool TS_UNIQUE_NAME = tilescope::register_struct(#name, Type());

#endif
