// An operator's host code, in the style of ops-math.
#include "ascendc/host_api/tiling/template_argument.h"
#include "op_host/infershape_broadcast_util.h"
#include "tilescope/host/entry.cpp"

ASCENDC_TPL_ARGS_DECL(Blend, ASCENDC_TPL_DATATYPE_DECL(T, C_DT_FLOAT16, C_DT_INT32),
                      ASCENDC_TPL_UINT_DECL(rank, 2, ASCENDC_TPL_UI_RANGE, 1, 1, 3));
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_DATATYPE_SEL(T, C_DT_INT32),
                                     ASCENDC_TPL_UINT_SEL(rank, ASCENDC_TPL_UI_LIST, 3)),
                ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_DATATYPE_SEL(T, C_DT_FLOAT16),
                                     ASCENDC_TPL_UINT_SEL(rank, ASCENDC_TPL_UI_LIST, 1, 2)));

struct Cores {
    uint32_t count;
};

static ge::graphStatus parse(gert::TilingParseContext *context)
{
    context->GetCompiledInfo<Cores>()->count = context->GetPlatformInfo()->GetCoreNum();
    return ge::GRAPH_SUCCESS;
}

static ge::graphStatus tile(gert::TilingContext *context)
{
    *context->GetTilingData<Cores>() = *context->GetCompileInfo<Cores>();
    ASCENDC_TPL_SEL_PARAM(context, context->GetInputDesc(0)->GetDataType(),
                          context->GetOutputShape(0)->GetStorageShape().GetDimNum());
    return context->SetBlockDim(1);
}

IMPL_OP_OPTILING(Blend).Tiling(tile).TilingParse<Cores>(parse);
IMPL_OP_INFERSHAPE(Blend).InferShape(Ops::Base::InferShape4Broadcast);

struct Blend : ops::OpDef {
    explicit Blend(const char *name) : OpDef(name)
    {
        Input("a").DataType({ge::DT_FLOAT16});
        Input("b").Follow("a");
        Output("y").Follow("a", ops::FollowType::DTYPE);
        ops::OpAICoreConfig config;
        config.DynamicShapeSupportFlag(true).ExtendCfgInfo("opFile.value", "blend_apt");
        config.Input("a").DataType({ge::DT_FLOAT16, ge::DT_INT32});
        AICore().AddConfig("ascend910b", config).AddConfig("ascend310b");
    }
};
OP_ADD(Blend);
