// A stand-in for as much of the Ascend C kernel API as exported operators use, with the signatures
// of Huawei's reference. Each call does its work at once, and checks the chip's rules first.
#pragma once

#include <cstring>

#include "values.h"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): Ascend C's own words
#define __aicore__
#define __global__
#define __gm__
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define GM_ADDR uint8_t *
#define GET_TILING_DATA(name, bytes)                                                               \
    optiling::StandinTiling name;                                                                  \
    std::memcpy(&(name), bytes, sizeof(name))

using half = standin::Float16<5>;
using bfloat16_t = standin::Float16<8>;
enum pipe_t {
    PIPE_V,
    PIPE_ALL
};

namespace AscendC
{
enum class TPosition {
    VECIN,
    VECOUT,
    VECCALC
};
enum class RoundMode {
    CAST_NONE,
    CAST_RINT,
    CAST_FLOOR,
    CAST_CEIL,
    CAST_ROUND,
    CAST_TRUNC
};
enum class CMPMODE {
    LT,
    GT,
    EQ,
    LE,
    GE,
    NE
};
enum class SELMODE {
    VSEL_TENSOR_SCALAR_MODE,
    VSEL_TENSOR_TENSOR_MODE
};

inline int64_t GetBlockIdx()
{
    return standin::blockIndex;
}

template <pipe_t pipe> void PipeBarrier()
{
    standin::barrier(pipe == PIPE_ALL);
}

template <typename T> struct GlobalTensor {
    T *data;

    void SetGlobalBuffer(T *start)
    {
        data = start;
    }
    const T *GetPhyAddr() const
    {
        return data;
    }
    GlobalTensor operator[](uint64_t offset) const
    {
        return {data + offset};
    }
    T GetValue(uint64_t index) const
    {
        standin::checkGlobal(data + index, sizeof(T));
        return data[index];
    }
};

// There is no operator[], so a tensor always starts where its buffer does: on 32 B.
template <typename T> struct LocalTensor {
    standin::Buffer *buffer;

    T &at(uint32_t index) const
    {
        return reinterpret_cast<T *>(buffer->bytes)[index];
    }
    template <typename U> LocalTensor<U> ReinterpretCast() const
    {
        return {buffer};
    }
    T GetValue(uint32_t index) const
    {
        standin::touchByScalar(buffer, (index + 1) * sizeof(T));
        return at(index);
    }
    void SetValue(uint32_t index, T value) const
    {
        standin::touchByScalar(buffer, (index + 1) * sizeof(T));
        at(index) = value;
    }
};

template <TPosition position> struct TBuf {
    standin::Buffer *buffer;

    template <typename T> LocalTensor<T> Get()
    {
        return {buffer};
    }
};

template <TPosition position, int32_t depth> struct TQue {
    using State = standin::State;
    standin::Buffer *buffers[depth];
    unsigned allocated = 0, dequeued = 0;

    template <typename T> LocalTensor<T> AllocTensor()
    {
        standin::advance(buffers[allocated % depth], State::Free, State::Allocated);
        return {buffers[allocated++ % depth]};
    }
    template <typename T> void EnQue(const LocalTensor<T> &tensor)
    {
        standin::advance(tensor.buffer, State::Allocated, State::Enqueued);
    }
    template <typename T> LocalTensor<T> DeQue()
    {
        standin::advance(buffers[dequeued % depth], State::Enqueued, State::Dequeued);
        return {buffers[dequeued++ % depth]};
    }
    template <typename T> void FreeTensor(LocalTensor<T> &tensor)
    {
        standin::advance(tensor.buffer, State::Dequeued, State::Free);
    }
};

struct TPipe {
    template <TPosition position, int32_t depth>
    void InitBuffer(TQue<position, depth> &queue, uint8_t count, uint32_t size)
    {
        standin::require(count == depth, "a queue has as many buffers as its depth");
        for (auto *&buffer : queue.buffers) {
            buffer = standin::allocate(size, position == TPosition::VECIN ? standin::Position::In
                                                                          : standin::Position::Out);
        }
    }
    template <TPosition position> void InitBuffer(TBuf<position> &scratch, uint32_t size)
    {
        scratch.buffer = standin::allocate(size, standin::Position::Temporary);
    }
};

struct DataCopyExtParams {
    uint16_t blockCount;
    uint32_t blockLen, srcStride, dstStride, rsv;
};

template <typename T> struct DataCopyPadExtParams {
    bool isPad;
    uint8_t leftPadding, rightPadding;
    T paddingValue;
};

// DataCopy rounds its bytes down, and says nothing.
template <typename T> size_t plainBytes(const GlobalTensor<T> &global, uint32_t count)
{
    standin::require(reinterpret_cast<uintptr_t>(global.data) % 32 == 0,
                     "DataCopy starts off a 32 B boundary");
    return count * sizeof(T) / 32 * 32;
}

inline size_t paddedBytes(const DataCopyExtParams &params)
{
    standin::require(standin::chip.hasCopyPad, "this chip has no DataCopyPad");
    standin::require(params.blockCount == 1 && params.blockLen <= 2097151, "a copy is too long");
    return params.blockLen;
}

template <typename T>
void DataCopy(const LocalTensor<T> &dst, const GlobalTensor<T> &src, uint32_t count)
{
    standin::copy(dst.buffer, src.data, plainBytes(src, count), standin::Position::In);
}

template <typename T>
void DataCopy(const GlobalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count)
{
    standin::copy(src.buffer, dst.data, plainBytes(dst, count), standin::Position::Out);
}

template <typename T>
void DataCopyPad(const LocalTensor<T> &dst, const GlobalTensor<T> &src,
                 const DataCopyExtParams &params, const DataCopyPadExtParams<T> & /* padding */)
{
    standin::copy(dst.buffer, src.data, paddedBytes(params), standin::Position::In);
}

template <typename T>
void DataCopyPad(const GlobalTensor<T> &dst, const LocalTensor<T> &src,
                 const DataCopyExtParams &params)
{
    standin::copy(src.buffer, dst.data, paddedBytes(params), standin::Position::Out);
}
} // namespace AscendC

#include "instructions.h"
