// The helpers that ops-math and its sister projects share.
#pragma once

#include <algorithm>
#include <string>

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

template <typename T> T CeilAlign(T value, T unit)
{
    return CeilDiv(value, unit) * unit;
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

inline ge::graphStatus InferShape4Broadcast(gert::InferShapeContext *context, size_t input_count)
{
    gert::Shape result;
    for (size_t index = 0; index < input_count; index++) {
        const gert::Shape *input = context->GetInputShape(index);
        if (input == nullptr || !BroadcastShape(&result, input, &result)) {
            return ge::GRAPH_FAILED;
        }
    }
    *context->GetOutputShape(0) = result;
    return ge::GRAPH_SUCCESS;
}

inline ge::graphStatus InferShape4Broadcast(gert::InferShapeContext *context)
{
    return InferShape4Broadcast(context, 2);
}

inline ge::graphStatus InferShape4Elewise(gert::InferShapeContext *context)
{
    for (size_t index = 0; index < context->GetComputeNodeOutputNum(); index++) {
        *context->GetOutputShape(index) = *context->GetInputShape(0);
    }
    return ge::GRAPH_SUCCESS;
}

} // namespace Ops::Base
