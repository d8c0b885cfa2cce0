// For the source that the builder generates: the call of a kernel, and records of its layout.
#pragma once

#include <utility>

#include "tilescope/abi/layout.h"
#include "tilescope/kernel/base.h"

namespace tilescope
{

// DTYPE_X is this for a ge::DataType that kernels have no type for.
struct UnknownType;

template <typename Parameter> Parameter kernel_argument(void *argument)
{
    if constexpr (std::is_pointer_v<Parameter>) {
        return static_cast<Parameter>(argument);
    } else {
        return *static_cast<std::remove_reference_t<Parameter> *>(argument);
    }
}

template <typename... Parameters, size_t... INDEX>
void call_kernel(void (*kernel)(Parameters...), void *const *arguments,
                 std::index_sequence<INDEX...>)
{
    kernel(kernel_argument<Parameters>(arguments[INDEX])...);
}

template <typename... Parameters>
void call_kernel(void (*kernel)(Parameters...), void *const *arguments)
{
    call_kernel(kernel, arguments, std::index_sequence_for<Parameters...>());
}

template <size_t INDEX, typename Function> struct ParameterOf;
template <typename First, typename... Rest> struct ParameterOf<0, void (*)(First, Rest...)> {
    using Type = std::decay_t<First>;
};
template <size_t INDEX, typename First, typename... Rest>
struct ParameterOf<INDEX, void (*)(First, Rest...)> : ParameterOf<INDEX - 1, void (*)(Rest...)> {
};

template <typename T> constexpr TsType layout_type()
{
    if constexpr (std::is_enum_v<T>) {
        return type_code<std::underlying_type_t<T>>();
    } else {
        return type_code<T>();
    }
}

template <typename T>
constexpr TsLayoutRecord layout_record(uint32_t argument, const char *name, uint32_t offset,
                                       uint32_t whole_size)
{
    using Element = std::remove_all_extents_t<T>;
    TsLayoutRecord record = {TS_LAYOUT_MARK,
                             argument,
                             std::is_array_v<T> ? TS_LAYOUT_ARRAY : TS_LAYOUT_VALUE,
                             layout_type<Element>(),
                             offset,
                             sizeof(Element),
                             sizeof(T) / sizeof(Element),
                             whole_size,
                             {}};
    for (size_t i = 0; name[i] && i < TS_LAYOUT_NAME_SIZE - 1; i++) {
        record.name[i] = name[i];
    }
    return record;
}

template <typename T> constexpr TsLayoutRecord whole_record(uint32_t argument, const char *name)
{
    using Target = std::remove_pointer_t<T>;
    using Sized = std::conditional_t<std::is_void_v<Target>, uint8_t, Target>;
    TsLayoutRecord record = layout_record<Sized>(argument, name, 0, sizeof(Sized));
    record.kind = std::is_pointer_v<T> ? TS_LAYOUT_POINTER : TS_LAYOUT_VALUE;
    return record;
}

} // namespace tilescope

#define TS_DEFINE_ENTRY(...)                                                                       \
    using TsKernel = std::decay_t<decltype(__VA_ARGS__)>;                                          \
    TS_EXPORT void ts_kernel_entry(TsDevice *ts_device, void *const *ts_arguments)                 \
    {                                                                                              \
        ::tilescope::device = ts_device;                                                           \
        ::tilescope::call_kernel(static_cast<TsKernel>(__VA_ARGS__), ts_arguments);                \
    }

// The last record has no mark. It is there so that the array is never empty.
#define TS_BEGIN_RECORDS(name) __attribute__((used)) static constexpr TsLayoutRecord name[] = {
#define TS_END_RECORDS                                                                             \
    TsLayoutRecord()                                                                               \
    }                                                                                              \
    ;

#define TS_DESCRIBE_WHOLE(argument, Type, name) ::tilescope::whole_record<Type>(argument, #name),
#define TS_DESCRIBE_FIELD(argument, Type, path)                                                    \
    ::tilescope::layout_record<decltype(std::declval<Type>().path)>(                               \
        argument, #path, __builtin_offsetof(Type, path), sizeof(Type)),
