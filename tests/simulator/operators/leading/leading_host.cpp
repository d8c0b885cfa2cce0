// Copies `count` elements from `first` on. Its shape inference is msopgen's placeholder, and all of
// its sources are in one folder. With `polls`, a second block first signals through the workspace.
#include "leading_tiling.h"
#include "register/op_def_registry.h"

static ge::graphStatus infer_shape(gert::InferShapeContext *context)
{
    *context->GetOutputShape(0) = *context->GetInputShape(0);
    return ge::GRAPH_SUCCESS;
}

static ge::graphStatus tile(gert::TilingContext *context)
{
    *context->GetTilingData<LeadingTiling>() = {*context->GetAttrs()->GetInt(0),
                                                *context->GetAttrs()->GetInt(1)};
    context->GetWorkspaceSizes(1)[0] = 16 * 1024 * 1024 + 32;
    return context->SetBlockDim(*context->GetAttrs()->GetBool(2) ? 2 : 1);
}

struct Leading : ops::OpDef {
    explicit Leading(const char *name) : OpDef(name)
    {
        Input("x").DataType({ge::DT_INT32});
        Output("y").DataType({ge::DT_INT32});
        Attr("first").AttrType(ops::OPTIONAL).Int(0);
        Attr("count").Int();
        Attr("polls").AttrType(ops::OPTIONAL).Bool(false);
        SetInferShape(infer_shape);
        AICore().SetTiling(tile).AddConfig("ascend910b");
    }
};
OP_ADD(Leading);
