#include <algorithm>

#include "add_custom_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling
{
constexpr uint32_t BLOCK_DIM = 8;
constexpr uint32_t TILE_LENGTH = 8192;

// Elements are shared out in units, so that no core starts for just a few of them.
// 元素按单元分给各核，避免为很少的元素启动一个核。
constexpr uint32_t UNIT_LENGTH = 2048;

static uint64_t DivideUp(uint64_t a, uint64_t b)
{
    return (a + b - 1) / b;
}

static ge::graphStatus TilingFunc(gert::TilingContext *context)
{
    const gert::Shape &shape = context->GetInputShape(0)->GetStorageShape();
    if (shape != context->GetInputShape(1)->GetStorageShape()) {
        return ge::GRAPH_FAILED;
    }
    const uint64_t totalLength = shape.GetShapeSize();
    const uint64_t units = std::max<uint64_t>(DivideUp(totalLength, UNIT_LENGTH), 1);
    const uint64_t unitsPerBlock = DivideUp(units, BLOCK_DIM);
    context->SetBlockDim(DivideUp(units, unitsPerBlock));

    TilingData tiling;
    tiling.set_totalLength(totalLength);
    tiling.set_blockLength(unitsPerBlock * UNIT_LENGTH);
    tiling.set_tileLength(TILE_LENGTH);
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(),
                        context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
    return ge::GRAPH_SUCCESS;
}
} // namespace optiling

namespace ge
{
static graphStatus InferShape(gert::InferShapeContext *context)
{
    *context->GetOutputShape(0) = *context->GetInputShape(0);
    return GRAPH_SUCCESS;
}
} // namespace ge

namespace ops
{
class AddCustom : public OpDef
{
  public:
    explicit AddCustom(const char *name) : OpDef(name)
    {
        Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
        Input("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
        Output("z").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
        SetInferShape(ge::InferShape);
        AICore().SetTiling(optiling::TilingFunc).AddConfig("ascend910b");
    }
};

OP_ADD(AddCustom);
} // namespace ops
