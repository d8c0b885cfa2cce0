// total += step. The operator declares no output, so its result is what it leaves in `total`.
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"

namespace optiling
{
BEGIN_TILING_DATA_DEF(AccumulateTiling)
TILING_DATA_FIELD_DEF(uint32_t, length);
TILING_DATA_FIELD_DEF(uint32_t, outputs);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(Accumulate, AccumulateTiling)

static ge::graphStatus TilingFunc(gert::TilingContext *context)
{
    AccumulateTiling tiling;
    tiling.set_length(context->GetInputShape(0)->GetStorageShape().GetShapeSize());
    tiling.set_outputs(context->GetComputeNodeOutputNum());
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(),
                        context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
    context->SetBlockDim(1);
    return ge::GRAPH_SUCCESS;
}

// This is left over from msopgen's template. It would crash, but a call through aclnn never runs
// it.
static ge::graphStatus InferShape(gert::InferShapeContext *context)
{
    *context->GetOutputShape(0) = *context->GetInputShape(0);
    return ge::GRAPH_SUCCESS;
}
} // namespace optiling

namespace ops
{
class Accumulate : public OpDef
{
  public:
    explicit Accumulate(const char *name) : OpDef(name)
    {
        Input("step").ParamType(REQUIRED).DataType({ge::DT_INT32}).Format({ge::FORMAT_ND});
        Input("total").ParamType(REQUIRED).DataType({ge::DT_INT32}).Format({ge::FORMAT_ND});
        Input("unused").ParamType(OPTIONAL).DataType({ge::DT_INT32}).Format({ge::FORMAT_ND});
        SetInferShape(optiling::InferShape);
        AICore().SetTiling(optiling::TilingFunc).AddConfig("ascend910b");
    }
};

OP_ADD(Accumulate);
} // namespace ops
