// Sums the first 3 or 5 of 8 floats, in the style of cann-ops. A tiling class chooses the key.
#include "register/op_def_registry.h"
#include "tiling/tiling_api.h"
#include "tiling/tiling_templates_registry.h"

namespace optiling
{

template <int64_t LENGTH> struct SumsAtLeast : TilingBaseClass {
    using TilingBaseClass::TilingBaseClass;
    int64_t wanted = 0;

    ge::graphStatus GetShapeAttrsInfo() override
    {
        wanted = *context_->GetAttrs()->GetInt(0);
        OPS_LOG_E_IF(wanted < 0, context_, return ge::FAILED, "%ld is negative", wanted);
        return ge::SUCCESS;
    }
    ge::graphStatus GetPlatformInfo() override
    {
        return ge::SUCCESS;
    }
    bool IsCapable() override
    {
        return wanted <= LENGTH;
    }
    ge::graphStatus DoOpTiling() override
    {
        blockDim_ = 1;
        return ge::SUCCESS;
    }
    ge::graphStatus DoLibApiTiling() override
    {
        return ge::SUCCESS;
    }
    ge::graphStatus GetWorkspaceSize() override
    {
        return ge::SUCCESS;
    }
    ge::graphStatus PostTiling() override
    {
        return context_->SetBlockDim(blockDim_);
    }
    uint64_t GetTilingKey() const override
    {
        return LENGTH;
    }
};
REGISTER_TILING_TEMPLATE("ShortSum", SumsAtLeast<5>, 20);
REGISTER_TILING_TEMPLATE("ShortSum", SumsAtLeast<3>, 10);

static ge::graphStatus tile(gert::TilingContext *context)
{
    return TilingRegistry::GetInstance().DoTilingImpl(context);
}
IMPL_OP_OPTILING(ShortSum).Tiling(tile);

} // namespace optiling

struct ShortSum : ops::OpDef {
    explicit ShortSum(const char *name) : OpDef(name)
    {
        Input("x").DataType({ge::DT_FLOAT});
        Output("y").DataType({ge::DT_FLOAT});
        Attr("wanted").Int();
        AICore().AddConfig("ascend910b");
    }
};
OP_ADD(ShortSum);
