// LocalTensor and GlobalTensor.
#pragma once

#include "tilescope/kernel/base.h"

namespace tilescope
{

// An unevaluated expression such as `a * b`, which is computed when it is assigned to a tensor.
struct TensorExpression {
};

} // namespace tilescope

namespace AscendC
{

template <typename T> class LocalTensor
{
  public:
    using PrimType = T;

    LocalTensor() = default;

    // For Tilescope's own headers. `bytes` is what GetSize counts.
    LocalTensor(int32_t buffer, int64_t offset, uint32_t bytes)
        : ts_local{offset, buffer, tilescope::type_code<T>(), sizeof(T)}, ts_bytes(bytes)
    {
    }

    template <typename Expression, typename = std::enable_if_t<
                                       std::is_base_of_v<tilescope::TensorExpression, Expression>>>
    LocalTensor &operator=(const Expression &expression)
    {
        expression.assign_to(*this);
        return *this;
    }

    LocalTensor operator[](uint32_t index) const
    {
        return {ts_local.buffer, ts_local.offset + static_cast<int64_t>(index * sizeof(T)),
                static_cast<uint32_t>(ts_bytes - index * sizeof(T))};
    }

    T GetValue(uint32_t index, TsSite site = tilescope::here()) const
    {
        T value;
        const LocalTensor element = (*this)[index];
        ts_get_local(&site, &element.ts_local, &value);
        return value;
    }

    template <typename Value>
    void SetValue(uint32_t index, Value value, TsSite site = tilescope::here()) const
    {
        const T converted = static_cast<T>(value);
        const LocalTensor element = (*this)[index];
        ts_set_local(&site, &element.ts_local, &converted);
    }

    template <typename To> LocalTensor<To> ReinterpretCast() const
    {
        return {ts_local.buffer, ts_local.offset, ts_bytes};
    }

    uint32_t GetSize() const
    {
        return ts_bytes / sizeof(T);
    }

    void SetSize(uint32_t size)
    {
        ts_bytes = size * sizeof(T);
    }

    TsLocal ts_local = {0, TS_NO_BUFFER, tilescope::type_code<T>(), sizeof(T)};
    uint32_t ts_bytes = 0;
};

template <typename T> class GlobalTensor
{
  public:
    using PrimType = T;

    void SetGlobalBuffer(T *buffer, uint64_t size = 0)
    {
        address_ = buffer;
        bufferSize_ = size;
    }

    GlobalTensor operator[](uint64_t index) const
    {
        GlobalTensor rest;
        rest.SetGlobalBuffer(address_ + index, bufferSize_ - index);
        return rest;
    }

    T GetValue(uint64_t index, TsSite site = tilescope::here()) const
    {
        std::remove_const_t<T> value;
        const TsGlobal element = (*this)[index].ts_global();
        ts_get_global(&site, &element, &value);
        return value;
    }

    void SetValue(uint64_t index, T value, TsSite site = tilescope::here()) const
    {
        const TsGlobal element = (*this)[index].ts_global();
        ts_set_global(&site, &element, &value);
    }

    uint64_t GetSize() const
    {
        return bufferSize_;
    }

    TsGlobal ts_global() const
    {
        return {reinterpret_cast<uintptr_t>(address_), tilescope::type_code<T>(), sizeof(T)};
    }

    T *address_ = nullptr;
    uint64_t bufferSize_ = 0;
};

} // namespace AscendC
