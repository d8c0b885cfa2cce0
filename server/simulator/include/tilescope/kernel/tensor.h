// LocalTensor and GlobalTensor.
#pragma once

#include "tilescope/abi/pipes.h"
#include "tilescope/kernel/base.h"

namespace tilescope
{

// An unevaluated expression such as `a * b`, which is computed when it is assigned to a tensor.
struct TensorExpression {
};

} // namespace tilescope

namespace AscendC
{

// clang-format off
enum class TPosition : uint8_t {
    GM, A1, A2, B1, B2, C1, C2, CO1, CO2, VECIN, VECOUT, VECCALC, LCM = VECCALC, SPM, SHM = SPM,
    TSCM, C2PIPE2GM, C2PIPE2LOCAL, MAX,
};
enum class Hardware : uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS, FIXBUF, MAX };
// clang-format on
using QuePosition = TPosition;

inline void ts_require_ub(TPosition position, const TsSite &site)
{
    static const char *const names[] = {"TPosition::GM",
                                        "TPosition::A1",
                                        "TPosition::A2",
                                        "TPosition::B1",
                                        "TPosition::B2",
                                        "TPosition::C1",
                                        "TPosition::C2",
                                        "TPosition::CO1",
                                        "TPosition::CO2",
                                        nullptr,
                                        nullptr,
                                        nullptr,
                                        "TPosition::SPM",
                                        "TPosition::TSCM",
                                        "TPosition::C2PIPE2GM",
                                        "TPosition::C2PIPE2LOCAL",
                                        "TPosition::MAX"};
    if (const char *name = names[static_cast<int>(position)]) {
        ts_not_modelled(&site, name);
    }
}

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

    LocalTensor(TsSpan span, TPosition position) : LocalTensor(span.buffer, span.offset, span.size)
    {
        ts_position = position;
    }

    LocalTensor(TPosition position, uint32_t address, uint32_t count,
                TsSite site = tilescope::here())
    {
        ts_require_ub(position, site);
        *this = {ts_place_buffer(&site, address, count * sizeof(T)), position};
        SetSize(count);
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
        // Addresses in UB have 32 bits, so a negative index steps back.
        const auto bytes = static_cast<uint32_t>(index * sizeof(T));
        return {TsSpan{ts_local.buffer, static_cast<int32_t>(ts_local.offset + bytes),
                       ts_bytes - bytes},
                ts_position};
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
        return {TsSpan{ts_local.buffer, ts_local.offset, ts_bytes}, ts_position};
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
    TPosition ts_position = TPosition::VECCALC;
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
