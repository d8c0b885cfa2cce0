// Shape inference for reductions.
#pragma once

#include "op_common/op_host/util/const_util.h"

namespace tilescope
{

// A scalar counts as having one axis.
template <typename Axis>
ge::graphStatus reduce_shape(gert::Shape input, const Axis *axes, int32_t count, bool keep_axes,
                             gert::Shape *output)
{
    const int64_t rank = std::max<int64_t>(input.GetDimNum(), 1);
    std::set<size_t> reduced;
    for (int32_t index = 0; index < count; index++) {
        int64_t axis = axes[index];
        if (axis < -rank || axis >= rank) {
            return ge::GRAPH_FAILED;
        }
        reduced.insert((axis + rank) % rank);
    }
    output->SetDimNum(0);
    for (size_t axis = 0; axis < input.GetDimNum(); axis++) {
        if (keep_axes || reduced.count(axis) == 0) {
            output->AppendDim(reduced.count(axis) == 0 ? input[axis] : 1);
        }
    }
    return ge::GRAPH_SUCCESS;
}

} // namespace tilescope

namespace Ops::Base
{

template <typename Axis>
ge::graphStatus ReduceDimsWithKeepDims(const gert::Shape *input, const Axis *axes, int32_t count,
                                       gert::Shape *output)
{
    return tilescope::reduce_shape(*input, axes, count, true, output);
}

template <typename Axis>
ge::graphStatus ReduceDimsWithoutKeepDims(const gert::Shape *input, const Axis *axes, int32_t count,
                                          gert::Shape *output)
{
    return tilescope::reduce_shape(*input, axes, count, false, output);
}

// The second input lists the axes, and the first attribute says whether they are kept.
inline ge::graphStatus InferShape4Reduce(gert::InferShapeContext *context)
{
    const bool *keep_axes = context->GetAttrs()->GetBool(0);
    gert::Shape axes;
    if (keep_axes == nullptr || !GetConstIntToShape(context, 1, axes)) {
        return ge::GRAPH_FAILED;
    }
    return tilescope::reduce_shape(*context->GetInputShape(0), axes.ts_axes, axes.GetDimNum(),
                                   *keep_axes, context->GetOutputShape(0));
}

} // namespace Ops::Base
