// Sums the rows of x, in the style of ops-math. The attribute `type` gives the type of y. Type
// inference reads it if `infers` is set, and otherwise the tiling function declines other types.
#include "../op_kernel/row_total_tiling_data.h"
#include "infershape_reduce_util.h"
#include "register/op_def_registry.h"
#include "torch_extension/tiling_utils_math.h"
#include "util/platform_util.h"

static ge::DataType asked_type(const gert::RuntimeAttrs *attributes)
{
    return static_cast<ge::DataType>(*attributes->GetInt(0));
}

static ge::graphStatus infer_shape(gert::InferShapeContext *context)
{
    const int64_t last = -1;
    return Ops::Base::ReduceDimsWithKeepDims(context->GetInputShape(0), &last, 1,
                                             context->GetOutputShape(0));
}

static ge::graphStatus infer_type(gert::InferDataTypeContext *context)
{
    bool infers = *context->GetAttrs()->GetBool(1);
    return infers ? context->SetOutputDataType(0, asked_type(context->GetAttrs()))
                  : ge::GRAPH_SUCCESS;
}

static ge::graphStatus tile(gert::TilingContext *context)
{
    if (!*context->GetAttrs()->GetBool(1) &&
        asked_type(context->GetAttrs()) != context->GetOutputDesc(0)->GetDataType()) {
        OP_LOGE_WITH_INVALID_ATTR(context, "type", "another type", "that of y");
        return ge::GRAPH_FAILED;
    }
    const gert::Shape &shape = context->GetInputShape(0)->GetStorageShape();
    *context->GetTilingData<RowTotalTiling>() = {TilingUtils::GetDim(shape, 0),
                                                 TilingUtils::GetDim(shape, 1),
                                                 Ops::Base::CeilAlign<int8_t>(100, 64)};
    return context->SetBlockDim(1);
}

IMPL_OP_OPTILING(RowTotal).Tiling(tile);
IMPL_OP_INFERSHAPE(RowTotal).InferShape(infer_shape).InferDataType(infer_type);

struct RowTotal : ops::OpDef {
    explicit RowTotal(const char *name) : OpDef(name)
    {
        Input("x").DataType({ge::DT_INT32, ge::DT_INT32, ge::DT_INT32});
        Output("y").DataType({ge::DT_INT32, ge::DT_INT16, ge::DT_INT64});
        Attr("type").Int();
        Attr("infers").AttrType(ops::OPTIONAL).Bool(false);
        AICore().AddConfig("ascend910b");
    }
};
OP_ADD(RowTotal);
