// Reads an input whose values host code may know, such as a list of axes.
#pragma once

#include "tilescope/host/logging.h"

namespace Ops::Base
{

using namespace ge;

template <typename T>
bool GetValueToShape(const gert::Tensor *tensor, gert::Shape &shape, tilescope::Caller caller = {})
{
    const T *values = tensor->GetData<T>(caller);
    shape.SetDimNum(0);
    for (int64_t index = 0; index < tensor->GetShapeSize(); index++) {
        shape.AppendDim(values[index]);
    }
    return true;
}

template <typename Context>
bool GetConstIntToShape(Context *context, int64_t input, gert::Shape &shape,
                        tilescope::Caller caller = {})
{
    const gert::Tensor *tensor = context->GetInputTensor(input);
    switch (tensor ? tensor->GetDataType() : ge::DT_UNDEFINED) {
    case ge::DT_INT32:
        return GetValueToShape<int32_t>(tensor, shape, caller);
    case ge::DT_UINT32:
        return GetValueToShape<uint32_t>(tensor, shape, caller);
    case ge::DT_INT64:
    case ge::DT_UINT64:
        return GetValueToShape<int64_t>(tensor, shape, caller);
    default:
        return false;
    }
}

template <typename Context, typename T>
bool GetConstInt(Context *context, int64_t input, T &value, tilescope::Caller caller = {})
{
    gert::Shape values;
    if (!GetConstIntToShape(context, input, values, caller) || values.IsScalar()) {
        return false;
    }
    value = static_cast<T>(values[0]);
    return true;
}

} // namespace Ops::Base
