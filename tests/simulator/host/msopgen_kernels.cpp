// An operator's host code, in the style that msopgen generates.
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
#include "tilescope/host/entry.cpp"

namespace optiling
{
// clang-format off
BEGIN_TILING_DATA_DEF(Split)
    TILING_DATA_FIELD_DEF(uint32_t, ub);
END_TILING_DATA_DEF

BEGIN_TILING_DATA_DEF(ScaleTiling)
    TILING_DATA_FIELD_DEF(uint8_t, flag);
    TILING_DATA_FIELD_DEF(uint32_t, length);
    TILING_DATA_FIELD_DEF_ARR(uint32_t, 3, facts);
    TILING_DATA_FIELD_DEF_STRUCT(Split, split);
END_TILING_DATA_DEF

REGISTER_TILING_DATA_CLASS(Scale, ScaleTiling)
// clang-format on

static ge::graphStatus tile(gert::TilingContext *context)
{
    const gert::Shape &shape = context->GetInputShape(0)->GetStorageShape();
    int64_t mode = *context->GetAttrs()->GetInt(0);
    if (mode == 1) {
        return ge::GRAPH_FAILED;
    }
    if (mode == 2) {
        throw std::runtime_error("no such mode");
    }
    if (mode == 3) {
        return *context->GetInputTensor(0)->GetData<uint32_t>();
    }
    platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    uint64_t ub;
    platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ub);
    uint32_t facts[] = {uint32_t(context->GetInputShape(1)->GetStorageShape().GetDim(0)),
                        context->GetOptionalInputShape(1) == nullptr, uint32_t(mode)};
    ScaleTiling data;
    data.set_length(shape.GetShapeSize());
    data.set_facts(facts);
    data.split.set_ub(ub);
    data.SaveToBuffer(context->GetRawTilingData()->GetData(),
                      context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(data.GetDataSize());
    context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize();
    return context->SetBlockDim(platform.GetCoreNum());
}
} // namespace optiling

namespace ops
{
struct Scale : OpDef {
    explicit Scale(const char *name) : OpDef(name)
    {
        Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_DOUBLE});
        Input("bias").ParamType(OPTIONAL).Follow("x");
        Input("factor").DataTypeList({ge::DT_FLOAT, ge::DT_INT32});
        Output("y").Follow("x", FollowType::DTYPE).InitValue(0);
        Attr("mode").AttrType(OPTIONAL).Int(7);
        AICore().SetTiling(optiling::tile).AddConfig("ascend910b");
    }
};
OP_ADD(Scale);
} // namespace ops
