// OpDef, OP_ADD and IMPL_OP: how an operator declares itself and registers its functions.
#pragma once

#include <cstddef>
#include <new>
#include <vector>

#include "tilescope/host/context.h"

// A setting for CANN's graph compiler. It changes nothing about one launch.
#define TS_IGNORED_SETTING(Name)                                                                   \
    template <typename Value = int> auto &Name(const Value & = {})                                 \
    {                                                                                              \
        return *this;                                                                              \
    }
#define TS_IGNORED_LIST(Name, Item)                                                                \
    auto &Name(const std::vector<Item> &)                                                          \
    {                                                                                              \
        return *this;                                                                              \
    }

namespace tilescope
{

using ShapeFunction = ge::graphStatus (*)(gert::InferShapeContext *);
using TypeFunction = ge::graphStatus (*)(gert::InferDataTypeContext *);
using TilingFunction = ge::graphStatus (*)(gert::TilingContext *);
using ParseFunction = ge::graphStatus (*)(gert::TilingParseContext *);

struct HostFunctions {
    ShapeFunction infer_shapes;
    TypeFunction infer_types;
    TilingFunction tile;
    ParseFunction parse;
    void *(*create_compile_info)();
    void (*destroy_compile_info)(void *);
    uint64_t value_dependent_inputs;
};

// A definition is built once, and lasts as long as the library. This list owns its memory.
struct alignas(std::max_align_t) KeptBlock {
    KeptBlock *previous;
};

inline KeptBlock *last_kept_block;

template <typename T> T *keep_array(size_t count)
{
    void *block = operator new(sizeof(KeptBlock) + count * sizeof(T));
    last_kept_block = new (block) KeptBlock{last_kept_block};
    return reinterpret_cast<T *>(last_kept_block + 1);
}

inline const char *keep(const char *text)
{
    const size_t size = text ? std::strlen(text) + 1 : 0;
    return text ? static_cast<char *>(std::memcpy(keep_array<char>(size), text, size)) : nullptr;
}

template <typename List> TsChoices keep_choices(const List &list, bool combines)
{
    int32_t *values = keep_array<int32_t>(list.size());
    std::copy(list.begin(), list.end(), values);
    return {values, list.size(), combines, nullptr};
}

// A list that needs no constructor, so that other files can add to it while the library loads.
template <typename T> struct Chain {
    struct Link {
        T item;
        Link *next;
    };
    T &add(const T &item)
    {
        Link **end = &first;
        while (*end != nullptr) {
            end = &(*end)->next;
        }
        *end = new (keep_array<Link>(1)) Link{item, nullptr};
        count++;
        return (*end)->item;
    }
    template <typename Test> T *find(Test test) const
    {
        for (Link *link = first; link != nullptr; link = link->next) {
            if (test(link->item)) {
                return &link->item;
            }
        }
        return nullptr;
    }
    template <typename As = T> As *to_array() const
    {
        As *items = keep_array<As>(count), *next = items;
        for (Link *link = first; link != nullptr; link = link->next) {
            *next++ = link->item;
        }
        return items;
    }

    Link *first = nullptr;
    size_t count = 0;
};

struct NamedFunctions : HostFunctions {
    const char *name;
};

inline Chain<NamedFunctions> registered_functions;

inline HostFunctions &functions_of(const char *name)
{
    NamedFunctions *found = registered_functions.find(
        [name](const NamedFunctions &item) { return std::strcmp(item.name, name) == 0; });
    return found ? *found : registered_functions.add({{}, keep(name)});
}

} // namespace tilescope

namespace gert
{

class OpImplRegisterV2
{
  public:
    explicit OpImplRegisterV2(const char *name) : functions(&tilescope::functions_of(name))
    {
    }
    auto &InferShape(tilescope::ShapeFunction function)
    {
        functions->infer_shapes = function;
        return *this;
    }
    auto &InferDataType(tilescope::TypeFunction function)
    {
        functions->infer_types = function;
        return *this;
    }
    auto &Tiling(tilescope::TilingFunction function, size_t = 0)
    {
        functions->tile = function;
        return *this;
    }
    template <typename Info> auto &TilingParse(tilescope::ParseFunction function)
    {
        functions->parse = function;
        functions->create_compile_info = []() -> void * { return new Info(); };
        functions->destroy_compile_info = [](void *info) { delete static_cast<Info *>(info); };
        return *this;
    }
    auto &InputsDataDependency(std::initializer_list<int32_t> inputs)
    {
        for (int32_t input : inputs) {
            functions->value_dependent_inputs |=
                input >= 0 && input < 64 ? UINT64_C(1) << input : 0;
        }
        return *this;
    }
    auto &TilingInputsDataDependency(std::initializer_list<int32_t> inputs)
    {
        return InputsDataDependency(inputs);
    }
    TS_IGNORED_LIST(OutputShapeDependOnCompute, int32_t)
    TS_IGNORED_SETTING(InferShapeRange)
    TS_IGNORED_SETTING(InferOutDataTypeSameWithFirstInput)

  private:
    tilescope::HostFunctions *functions;
};

} // namespace gert

#define IMPL_OP(name) static gert::OpImplRegisterV2 TS_UNIQUE_NAME = gert::OpImplRegisterV2(#name)
#define IMPL_OP_OPTILING(name) IMPL_OP(name)
#define DEVICE_IMPL_OP_OPTILING(name) IMPL_OP(name)
#define IMPL_OP_INFERSHAPE(name) IMPL_OP(name)

namespace ops
{

enum Option {
    IGNORE,
    OPTIONAL,
    REQUIRED,
    DYNAMIC,
    VIRTUAL
};
enum class FollowType {
    ALL,
    DTYPE,
    FORMAT,
    SHAPE
};
enum class DependScope {
    ALL,
    TILING
};
enum class ScalarType {
    UINT64,
    INT64,
    UINT32,
    INT32,
    UINT16,
    INT16,
    UINT8,
    INT8,
    FLOAT32,
    FLOAT16
};

struct ScalarNum {
    template <typename T> ScalarNum(T value) : ts_value(value)
    {
    }
    double ts_value;
};

struct ScalarVar {
    template <typename T> ScalarVar(ScalarType, T value) : scalar_num(value)
    {
    }
    ScalarNum scalar_num;
};

struct OpParamDef : TsParameter {
    auto &ParamType(Option option)
    {
        is_optional = option == OPTIONAL;
        is_dynamic = option == DYNAMIC;
        return *this;
    }
    auto &DataType(const std::vector<ge::DataType> &list)
    {
        types = tilescope::keep_choices(list, false);
        return *this;
    }
    auto &DataTypeList(const std::vector<ge::DataType> &list)
    {
        types = tilescope::keep_choices(list, true);
        return *this;
    }
    auto &Format(const std::vector<ge::Format> &list)
    {
        formats = tilescope::keep_choices(list, false);
        return *this;
    }
    auto &FormatList(const std::vector<ge::Format> &list)
    {
        formats = tilescope::keep_choices(list, true);
        return *this;
    }
    auto &ValueDepend(Option option, DependScope = DependScope::ALL)
    {
        value_dependent = option != IGNORE;
        return *this;
    }
    auto &OutputShapeDependOnCompute()
    {
        length_from_kernel = true;
        return *this;
    }
    auto &InitValue(double value)
    {
        has_initial_value = true;
        initial_value = value;
        return *this;
    }
    auto &InitValue(const ScalarVar &value)
    {
        return InitValue(value.scalar_num.ts_value);
    }
    auto &Follow(const char *input, FollowType what = FollowType::ALL)
    {
        input = tilescope::keep(input);
        bool all = what == FollowType::ALL;
        types.follows = all || what == FollowType::DTYPE ? input : types.follows;
        formats.follows = all || what == FollowType::FORMAT ? input : formats.follows;
        shape_follows = all || what == FollowType::SHAPE ? input : shape_follows;
        return *this;
    }
    TS_IGNORED_LIST(UnknownShapeFormat, ge::Format)
    TS_IGNORED_LIST(UnknownShapeFormatList, ge::Format)
    TS_IGNORED_LIST(DataTypeForBinQuery, ge::DataType)
    TS_IGNORED_LIST(FormatForBinQuery, ge::Format)
    TS_IGNORED_SETTING(AutoContiguous)
    TS_IGNORED_SETTING(IgnoreContiguous)
    TS_IGNORED_SETTING(Scalar)
    TS_IGNORED_SETTING(ScalarList)
    TS_IGNORED_SETTING(To)
    TS_IGNORED_SETTING(Version)
    TS_IGNORED_SETTING(Comment)
};

struct OpAttrDef : TsAttribute {
    auto &AttrType(Option option)
    {
        required = option == REQUIRED;
        return *this;
    }
    auto &Bool()
    {
        return is(TS_ATTRIBUTE_BOOL);
    }
    auto &Int()
    {
        return is(TS_ATTRIBUTE_INT);
    }
    auto &Float()
    {
        return is(TS_ATTRIBUTE_FLOAT);
    }
    auto &String()
    {
        return is(TS_ATTRIBUTE_STRING);
    }
    auto &ListBool()
    {
        return is(TS_ATTRIBUTE_LIST_BOOL);
    }
    auto &ListInt()
    {
        return is(TS_ATTRIBUTE_LIST_INT);
    }
    auto &ListFloat()
    {
        return is(TS_ATTRIBUTE_LIST_FLOAT);
    }
    auto &ListListInt(const std::vector<std::vector<int64_t>> & = {})
    {
        return is(TS_ATTRIBUTE_OTHER);
    }
    auto &Bool(bool value)
    {
        return Bool().defaults_to(integers, &value, 1);
    }
    auto &Int(int64_t value)
    {
        return Int().defaults_to(integers, &value, 1);
    }
    auto &Float(float value)
    {
        return Float().defaults_to(floats, &value, 1);
    }
    auto &ListBool(const std::vector<bool> &list)
    {
        return ListBool().defaults_to(integers, list.begin(), list.size());
    }
    auto &ListInt(const std::vector<int64_t> &list)
    {
        return ListInt().defaults_to(integers, list.data(), list.size());
    }
    auto &ListFloat(const std::vector<float> &list)
    {
        return ListFloat().defaults_to(floats, list.data(), list.size());
    }
    auto &String(const char *value)
    {
        text = tilescope::keep(value);
        has_default = true;
        count = 1;
        return String();
    }
    TS_IGNORED_SETTING(Version)
    TS_IGNORED_SETTING(Comment)

  private:
    OpAttrDef &is(TsAttributeKind wanted)
    {
        kind = wanted;
        return *this;
    }
    template <typename To, typename From> OpAttrDef &defaults_to(To *to, From from, size_t length)
    {
        has_default = true;
        count = length;
        for (size_t index = 0; index < length && index < TS_HOST_MAX_VALUES; index++) {
            to[index] = from[index];
        }
        return *this;
    }
};

} // namespace ops

namespace tilescope
{

struct ParameterList {
    ops::OpParamDef &Input(const char *name)
    {
        return named(name, false);
    }
    ops::OpParamDef &Output(const char *name)
    {
        return named(name, true);
    }

    Chain<ops::OpParamDef> ts_parameters;

  private:
    ops::OpParamDef &named(const char *name, bool is_output)
    {
        ops::OpParamDef *found = ts_parameters.find([=](const TsParameter &item) {
            return item.is_output == is_output && std::strcmp(item.name, name) == 0;
        });
        if (found == nullptr) {
            found = &ts_parameters.add({});
            found->name = keep(name);
            found->is_output = is_output;
        }
        return *found;
    }
};

} // namespace tilescope

namespace ops
{

struct OpAICoreConfig : tilescope::ParameterList {
    OpAICoreConfig(const char * = nullptr)
    {
    }
    auto &ExtendCfgInfo(const char *key, const char *value)
    {
        if (std::strcmp(key, "opFile.value") == 0) {
            ts_kernel_file = tilescope::keep(value);
        } else if (std::strcmp(key, "opInterface.value") == 0) {
            ts_kernel_entry = tilescope::keep(value);
        }
        return *this;
    }
    TS_IGNORED_SETTING(DynamicCompileStaticFlag)
    TS_IGNORED_SETTING(DynamicFormatFlag)
    TS_IGNORED_SETTING(DynamicRankSupportFlag)
    TS_IGNORED_SETTING(DynamicShapeSupportFlag)
    TS_IGNORED_SETTING(NeedCheckSupportFlag)
    TS_IGNORED_SETTING(PrecisionReduceFlag)

    const char *ts_kernel_file = nullptr, *ts_kernel_entry = nullptr;
};

struct OpAICoreDef {
    auto &SetTiling(tilescope::TilingFunction function)
    {
        ts_functions->tile = function;
        return *this;
    }
    auto &AddConfig(const char *soc, const OpAICoreConfig &config = {})
    {
        soc = ts_socs.add(tilescope::keep(soc));
        for (auto *link = config.ts_parameters.first; link != nullptr; link = link->next) {
            ts_overrides.add(link->item).soc = soc;
        }
        if (ts_socs.count == 1) {
            ts_kernel_file = config.ts_kernel_file;
            ts_kernel_entry = config.ts_kernel_entry;
        }
        return *this;
    }
    TS_IGNORED_SETTING(SetCheckSupport)
    TS_IGNORED_SETTING(SetOpSelectFormat)
    TS_IGNORED_SETTING(SetOpSupportInfo)
    TS_IGNORED_SETTING(SetOpSpecInfo)
    TS_IGNORED_SETTING(SetParamGeneralize)
    TS_IGNORED_SETTING(LaunchWithZeroEleOutputTensors)

    tilescope::HostFunctions *ts_functions;
    tilescope::Chain<const char *> ts_socs;
    tilescope::Chain<OpParamDef> ts_overrides;
    const char *ts_kernel_file, *ts_kernel_entry;
};

class OpDef : public tilescope::ParameterList
{
  public:
    explicit OpDef(const char *name)
    {
        ts_core.ts_functions = &tilescope::functions_of(name);
    }
    OpAICoreDef &AICore()
    {
        return ts_core;
    }
    OpDef &SetInferShape(tilescope::ShapeFunction function)
    {
        ts_core.ts_functions->infer_shapes = function;
        return *this;
    }
    OpDef &SetInferDataType(tilescope::TypeFunction function)
    {
        ts_core.ts_functions->infer_types = function;
        return *this;
    }
    OpAttrDef &Attr(const char *name)
    {
        OpAttrDef *found = ts_attributes.find(
            [name](const TsAttribute &item) { return std::strcmp(item.name, name) == 0; });
        if (found == nullptr) {
            found = &ts_attributes.add({});
            found->name = tilescope::keep(name);
            found->required = true;
        }
        return *found;
    }
    TS_IGNORED_SETTING(SetInferShapeRange)
    TS_IGNORED_SETTING(FormatMatchMode)
    TS_IGNORED_SETTING(EnableFallBack)

    OpAICoreDef ts_core{};
    tilescope::Chain<OpAttrDef> ts_attributes;
};

} // namespace ops

namespace tilescope
{

struct RegisteredOperator {
    const char *name;
    ops::OpDef *(*create)(const char *name);
};

inline Chain<RegisteredOperator> registered_operators;
inline Chain<TsTemplateValues> registered_template_values;

} // namespace tilescope

#define OP_ADD(Operator, ...)                                                                      \
    [[maybe_unused]] static auto &TS_UNIQUE_NAME = tilescope::registered_operators.add(            \
        {#Operator, [](const char *name) -> ops::OpDef * {                                         \
             return new (tilescope::keep_array<Operator>(1)) Operator(name);                       \
         }})
