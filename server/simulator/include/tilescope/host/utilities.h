// The helpers that ops-math and its sister projects share.
#pragma once

#include <algorithm>
#include <limits>
#include <string>
#include <vector>

#include "tilescope/host/context.h"

namespace Ops::Base
{

// A divisor of 0 gives the dividend, and an alignment of 0 gives 0.
template <typename T> T FloorDiv(T value, T divisor)
{
    return divisor == 0 ? value : value / divisor;
}

template <typename T> T CeilDiv(T value, T divisor)
{
    if (divisor == 0) {
        return value;
    }
    return value / divisor + (value % divisor != 0 && (value > 0) == (divisor > 0));
}

// A result that does not fit becomes the type's largest value.
template <typename T> T CeilAlign(T value, T unit)
{
    T aligned;
    bool overflows = __builtin_mul_overflow(CeilDiv(value, unit), unit, &aligned);
    return overflows ? std::numeric_limits<T>::max() : aligned;
}

template <typename T> T FloorAlign(T value, T unit)
{
    return FloorDiv(value, unit) * unit;
}

template <typename Context> uint32_t GetUbBlockSize(Context *)
{
    return 32;
}

template <typename Context> uint32_t GetVRegSize(Context *)
{
    return 256;
}

template <typename Context> uint32_t GetAivCoreNum(Context *)
{
    return tilescope::host_chip().cores;
}

template <typename Context> uint32_t GetAicCoreNum(Context *)
{
    return tilescope::host_chip().cube_cores;
}

inline std::string ToString(ge::DataType type)
{
    return ge::TypeUtils::DataTypeToSerialString(type);
}

inline std::string ToString(ge::Format format)
{
    return ge::TypeUtils::FormatToSerialString(format);
}

inline std::string ToString(const gert::Shape &shape)
{
    std::string text = "[";
    for (size_t axis = 0; axis < shape.GetDimNum(); axis++) {
        text += (axis == 0 ? "" : ", ") + std::to_string(shape.GetDim(axis));
    }
    return text + "]";
}

inline bool IsUnknownRank(const gert::Shape &shape)
{
    return shape.GetDimNum() == 1 && shape.GetDim(0) == ge::UNKNOWN_DIM_NUM;
}

inline void SetUnknownRank(gert::Shape &shape)
{
    shape = {ge::UNKNOWN_DIM_NUM};
}

inline bool IsUnknownShape(const gert::Shape &shape)
{
    return std::count(shape.ts_axes, shape.ts_axes + shape.GetDimNum(), ge::UNKNOWN_DIM) > 0;
}

inline void SetUnknownShape(int64_t rank, gert::Shape &shape)
{
    shape.SetDimNum(0);
    for (int64_t axis = 0; axis < rank; axis++) {
        shape.AppendDim(ge::UNKNOWN_DIM);
    }
}

inline bool BroadcastShape(const gert::Shape *a, const gert::Shape *b, gert::Shape *result)
{
    bool a_is_longer = a->GetDimNum() >= b->GetDimNum();
    gert::Shape longer = a_is_longer ? *a : *b, shorter = a_is_longer ? *b : *a;
    size_t lead = longer.GetDimNum() - shorter.GetDimNum();
    for (size_t axis = 0; axis < shorter.GetDimNum(); axis++) {
        if (longer[lead + axis] == 1) {
            longer[lead + axis] = shorter[axis];
        } else if (shorter[axis] != 1 && shorter[axis] != longer[lead + axis]) {
            return false;
        }
    }
    *result = longer;
    return true;
}

inline bool BroadcastShape(const std::vector<const gert::Shape *> &shapes, gert::Shape *result)
{
    gert::Shape whole;
    for (const gert::Shape *shape : shapes) {
        if (shape == nullptr || !BroadcastShape(&whole, shape, &whole)) {
            return false;
        }
    }
    *result = whole;
    return !shapes.empty();
}

inline ge::graphStatus InferShape4Broadcast(gert::InferShapeContext *context, size_t input_count)
{
    std::vector<const gert::Shape *> inputs;
    for (size_t index = 0; index < input_count; index++) {
        inputs.push_back(context->GetInputShape(index));
    }
    return BroadcastShape(inputs, context->GetOutputShape(0)) ? ge::GRAPH_SUCCESS
                                                              : ge::GRAPH_FAILED;
}

inline ge::graphStatus InferShape4Broadcast(gert::InferShapeContext *context)
{
    return InferShape4Broadcast(context, 2);
}

inline ge::graphStatus InferShape4Elewise(gert::InferShapeContext *context)
{
    *context->GetOutputShape(0) = *context->GetInputShape(0);
    return ge::GRAPH_SUCCESS;
}

} // namespace Ops::Base
