// Stands in for CANN's operator registry, and for the contexts that it passes to the host's code.
#pragma once

#include <initializer_list>

#include "device.h"

namespace ge
{
using graphStatus = uint32_t;
enum : graphStatus {
    GRAPH_SUCCESS,
    GRAPH_FAILED
};
enum DataType {
    DT_FLOAT16,
    DT_BF16,
    DT_FLOAT,
    DT_INT8,
    DT_UINT8,
    DT_INT16,
    DT_INT32,
    DT_INT64,
    DT_UINT64,
    DT_BOOL
};
enum Format {
    FORMAT_ND
};
} // namespace ge

// These are plain getters and setters, and read best a line each.
// clang-format off
namespace gert
{
struct Shape {
    size_t rank = 0;
    int64_t dims[8] = {};

    size_t GetDimNum() const { return rank; }
    void SetDimNum(size_t count) { rank = count; }
    int64_t GetDim(size_t axis) const { return dims[axis]; }
    void SetDim(size_t axis, int64_t length) { dims[axis] = length; }
    const Shape &GetStorageShape() const { return *this; }
    int64_t GetShapeSize(size_t from = 0) const { return from < rank ? dims[from] * GetShapeSize(from + 1) : 1; }
};

struct TilingData {
    uint64_t words[16] = {};
    size_t size = 0;

    void *GetData() { return words; }
    size_t GetCapacity() const { return sizeof words; }
    void SetDataSize(size_t bytes) { size = bytes; }
};

struct Context {
    Shape inputs[2], output;
    ge::DataType outputType = ge::DT_FLOAT;
    TilingData tiling;
    uint32_t blockDim = 0;
    size_t workspace = 0;

    const Shape *GetInputShape(size_t index) const { return &inputs[index]; }
    Shape *GetOutputShape(size_t /* index */) { return &output; }
    ge::graphStatus SetOutputDataType(size_t /* index */, ge::DataType type) { outputType = type; return ge::GRAPH_SUCCESS; }
    static const standin::Chip *GetPlatformInfo() { return &standin::chip; }
    TilingData *GetRawTilingData() { return &tiling; }
    void SetBlockDim(uint32_t count) { blockDim = count; }
    size_t *GetWorkspaceSizes(size_t /* count */) { return &workspace; }
};

using TilingContext = Context;
using InferShapeContext = Context;
using InferDataTypeContext = Context;
} // namespace gert

namespace ops
{
enum Option { REQUIRED };
using Step = ge::graphStatus (*)(gert::Context *);

struct Parameter {
    ge::DataType type = ge::DT_FLOAT;

    Parameter &ParamType(Option /* option */) { return *this; }
    Parameter &DataType(std::initializer_list<ge::DataType> types) { type = *types.begin(); return *this; }
    Parameter &Format(std::initializer_list<ge::Format> /* formats */) { return *this; }
};

struct OpDef {
    const char *soc = nullptr;
    Parameter input, output;
    Step inferShape = nullptr, inferType = nullptr, tile = nullptr;

    explicit OpDef(const char * /* name */) {}
    Parameter &Input(const char * /* name */) { return input; }
    Parameter &Output(const char * /* name */) { return output; }
    OpDef &SetInferShape(Step step) { inferShape = step; return *this; }
    OpDef &SetInferDataType(Step step) { inferType = step; return *this; }
    OpDef &AICore() { return *this; }
    OpDef &SetTiling(Step step) { tile = step; return *this; }
    void AddConfig(const char *name) { soc = name; }
};

OpDef registered();
} // namespace ops

#define OP_ADD(Name) OpDef registered() { return Name(#Name); } static_assert(true)
// clang-format on
