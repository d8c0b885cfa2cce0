// LocalTensor and GlobalTensor.
#pragma once

#include "tilescope/abi/pipes.h"
#include "tilescope/kernel/base.h"

namespace tilescope
{

// An unevaluated expression such as `a * b`, which is computed when it is assigned to a tensor.
struct TensorExpression {
};

// What `tensor(i)` gives, in place of a reference. Used at once, it reads or writes the tensor.
// Kept in an `auto` variable, it is a copy of the value, as it would be on the chip.
template <typename Tensor> class Element
{
  public:
    using T = std::remove_const_t<typename Tensor::PrimType>;
    using Number = std::conditional_t<is_short_float<T>, float, T>;

    Element(const Tensor &tensor, TsSite site)
        : tensor(tensor), site(site), copy(tensor.ts_peek(site))
    {
    }

    Element(const Element &) = default;

    // `condition ? tensor(i) : 0` would have the type int, and lose the element's fraction. With
    // this constructor it does not compile.
    template <typename Integer, typename = std::enable_if_t<std::is_integral_v<Integer> &&
                                                            std::is_floating_point_v<Number>>>
    Element(Integer) = delete;

    T peek() const
    {
        return copy;
    }

    operator Number() const
    {
        return read();
    }

    template <int BITS> operator ShortFloat<BITS>() const
    {
        return read();
    }

    template <typename Value> T operator=(const Value &value) &&
    {
        tensor.SetValue(0, static_cast<T>(value), site);
        return static_cast<T>(value);
    }

    T operator=(const Element &other) &&
    {
        return static_cast<Element &&>(*this) = other.read();
    }

    template <typename Value> T operator=(const Value &value) &
    {
        assigned = true;
        return copy = static_cast<T>(value);
    }

    T operator=(const Element &other) &
    {
        return *this = other.read();
    }

#define TS_UPDATE(symbol)                                                                          \
    template <typename Value> T operator symbol##=(const Value &value) &&                          \
    {                                                                                              \
        return static_cast<Element &&>(*this) = read() symbol value;                               \
    }                                                                                              \
    template <typename Value> T operator symbol##=(const Value &value) &                           \
    {                                                                                              \
        return *this = read() symbol value;                                                        \
    }
    // clang-format off
    TS_UPDATE(+) TS_UPDATE(-) TS_UPDATE(*) TS_UPDATE(/) TS_UPDATE(|) TS_UPDATE(&) TS_UPDATE(^)
    // clang-format on
#undef TS_UPDATE

        private :
        // The checkers hear of the read only while the tensor still holds the value.
        T read() const
    {
        const T now = tensor.ts_peek(site);
        return assigned || __builtin_memcmp(&now, &copy, sizeof now) != 0
                   ? copy
                   : tensor.GetValue(0, site);
    }

    Tensor tensor;
    TsSite site;
    T copy;
    bool assigned = false;
};

template <typename Tensor> constexpr bool is_element<Element<Tensor>> = true;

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

enum class DataFormat : uint8_t {
    ND,
    NZ,
    NCHW,
    NC1HWC0,
    NHWC
};
enum class CacheMode {
    CACHE_MODE_DISABLE,
    CACHE_MODE_NORMAL,
    CACHE_MODE_LAST,
    CACHE_MODE_PERSISTENT = 4
};
enum class CacheRwMode {
    READ = 1,
    WRITE,
    RW
};

struct ShapeInfo {
    ShapeInfo() = default;

    ShapeInfo(uint8_t rank, const uint32_t *sizes, uint8_t original_rank,
              const uint32_t *original_sizes, DataFormat format)
        : shapeDim(rank), originalShapeDim(original_rank), dataFormat(format)
    {
        for (uint8_t i = 0; i < 8; i++) {
            shape[i] = i < rank ? sizes[i] : 0;
            originalShape[i] = i < original_rank ? original_sizes[i] : 0;
        }
    }

    ShapeInfo(uint8_t rank, const uint32_t *sizes, DataFormat format = DataFormat::ND)
        : ShapeInfo(rank, sizes, rank, sizes, format)
    {
    }

    uint8_t shapeDim = 0, originalShapeDim = 0;
    uint32_t shape[8] = {}, originalShape[8] = {};
    DataFormat dataFormat = DataFormat::ND;
};

inline int GetShapeSize(const ShapeInfo &info)
{
    uint32_t size = 1;
    for (uint8_t i = 0; i < info.shapeDim; i++) {
        size *= info.shape[i];
    }
    return static_cast<int>(size);
}

// The shape that a kernel may note on a tensor.
class TsShaped
{
  public:
    void SetShapeInfo(const ShapeInfo &info)
    {
        shape_info = info;
    }

    ShapeInfo GetShapeInfo() const
    {
        return shape_info;
    }

  private:
    ShapeInfo shape_info;
};

template <typename T> class LocalTensor : public TsShaped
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

    uint32_t GetLength() const
    {
        return ts_bytes;
    }

    void SetBufferLen(uint32_t bytes)
    {
        ts_bytes = bytes;
    }

    int32_t GetPosition() const
    {
        return static_cast<int32_t>(ts_position);
    }

    template <typename Other>
    void SetAddrWithOffset(const LocalTensor<Other> &other, uint32_t index)
    {
        *this = other[index].template ReinterpretCast<T>();
    }

    uint64_t GetPhyAddr(uint32_t index = 0, TsSite site = tilescope::here()) const
    {
        const LocalTensor element = (*this)[index];
        return reinterpret_cast<uintptr_t>(ts_local_pointer(&site, &element.ts_local));
    }

    tilescope::Element<LocalTensor> operator()(tilescope::Located<uint32_t> index) const
    {
        return {(*this)[index.value], index.site};
    }

    T ts_peek(const TsSite &site) const
    {
        T value{};
        ts_peek_local(&site, &ts_local, &value);
        return value;
    }

    TsLocal ts_local = {0, TS_NO_BUFFER, tilescope::type_code<T>(), sizeof(T)};
    uint32_t ts_bytes = 0;
    TPosition ts_position = TPosition::VECCALC;
};

template <typename T> class GlobalTensor : public TsShaped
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

    T *GetPhyAddr(uint64_t index = 0) const
    {
        return address_ + index;
    }

    template <typename To> GlobalTensor<To> ReinterpretCast() const
    {
        GlobalTensor<To> other;
        other.SetGlobalBuffer(reinterpret_cast<To *>(address_),
                              bufferSize_ * sizeof(T) / sizeof(To));
        return other;
    }

    template <CacheRwMode = CacheRwMode::RW> void SetL2CacheHint(CacheMode)
    {
    }

    tilescope::Element<GlobalTensor> operator()(tilescope::Located<uint64_t> index) const
    {
        return {(*this)[index.value], index.site};
    }

    std::remove_const_t<T> ts_peek(const TsSite &site) const
    {
        std::remove_const_t<T> value;
        const TsGlobal element = ts_global();
        ts_peek_global(&site, &element, &value);
        return value;
    }

    TsGlobal ts_global() const
    {
        return {reinterpret_cast<uintptr_t>(address_), tilescope::type_code<T>(), sizeof(T)};
    }

    T *address_ = nullptr;
    uint64_t bufferSize_ = 0;
};

} // namespace AscendC
