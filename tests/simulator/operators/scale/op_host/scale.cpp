// y = x * factor + bias. Each block also adds 1 to its element of `visits`, which is written in
// place, and writes nothing to `filled`. The attribute `fault` makes the operator go wrong.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "register/op_def_registry.h"
#include "scale_tiling.h"

namespace optiling
{
static int Recurse(int depth)
{
    return Recurse(depth + 1) + 1;
}

static int GoWrong(const std::string &fault, int zero)
{
    if (fault == "divide") {
        return 8 / zero; // host divide
    }
    if (fault == "null") {
        return *reinterpret_cast<volatile int *>(zero); // host null
    }
    if (fault == "abort") {
        abort(); // host abort
    }
    if (fault == "killed") {
        raise(SIGKILL); // as the system does when it has no memory left
    }
    if (fault == "exit") {
        exit(0); // host exit
    }
    while (fault == "print") {
        printf("%01000d\n", zero); // host print
    }
    while (fault == "allocate") {
        *static_cast<char *>(malloc(1 << 26)) = 1; // host allocate
    }
    return fault == "recurse" ? Recurse(0) : 0;
}

static ge::graphStatus TilingFunc(gert::TilingContext *context)
{
    const gert::RuntimeAttrs *attributes = context->GetAttrs();
    const std::string fault = attributes->GetStr(2);
    const int64_t blocks = *attributes->GetInt(1);
    const int64_t length = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
    GoWrong(fault, 0);
    if (length % 32 != 0) {
        printf("The length \033[31mmust\033[0m be a multiple of 32.\n");
        return ge::GRAPH_FAILED;
    }
    int16_t pair[] = {-1, 2};
    ScaleTiling tiling;
    tiling.set_perBlock(blocks > 0 ? length / blocks : 0);
    tiling.set_factor(*attributes->GetFloat(0));
    tiling.set_fault(atoi(fault.c_str()));
    tiling.set_pair(pair);
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(),
                        context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
    context->SetBlockDim(blocks);
    context->GetWorkspaceSizes(1)[0] = 16 << 20;
    return ge::GRAPH_SUCCESS;
}

static ge::graphStatus InferShape(gert::InferShapeContext *context)
{
    *context->GetOutputShape(0) = *context->GetInputShape(0);
    *context->GetOutputShape(1) = *context->GetInputShape(1);
    *context->GetOutputShape(2) = gert::Shape({3});
    return ge::GRAPH_SUCCESS;
}
} // namespace optiling

namespace ops
{
class Scale : public OpDef
{
  public:
    explicit Scale(const char *name) : OpDef(name)
    {
        const std::vector<ge::DataType> values = {ge::DT_FLOAT, ge::DT_FLOAT16, ge::DT_DOUBLE};
        const std::vector<ge::DataType> counts(3, ge::DT_INT32);
        const std::vector<ge::Format> formats(3, ge::FORMAT_ND);
        Input("x").ParamType(REQUIRED).DataType(values).Format(formats);
        Input("visits").ParamType(REQUIRED).DataType(counts).Format(formats);
        Input("bias").ParamType(OPTIONAL).DataType(values).Format(formats);
        Output("y").ParamType(REQUIRED).DataType(values).Format(formats);
        Output("visits").ParamType(REQUIRED).DataType(counts).Format(formats);
        Output("filled").ParamType(REQUIRED).DataType(counts).Format(formats).InitValue(7);
        Attr("factor").AttrType(OPTIONAL).Float(2);
        Attr("blocks").AttrType(OPTIONAL).Int(4);
        Attr("fault").AttrType(OPTIONAL).String("");
        SetInferShape(optiling::InferShape);
        AICore().SetTiling(optiling::TilingFunc).AddConfig("ascend910b");
    }
};

OP_ADD(Scale);
} // namespace ops
