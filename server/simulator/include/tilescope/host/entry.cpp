// The one function that a library of host code exports.
#include "tilescope/host/prelude.h"

namespace tilescope
{
namespace
{

TsDefinition describe()
{
    TsDefinition result{};
    result.operator_count = registered_operators.count;
    if (result.operator_count == 0) {
        return result;
    }
    const RegisteredOperator &registered = registered_operators.first->item;
    ops::OpDef &definition = *registered.create(registered.name);
    const ops::OpAICoreDef &core = definition.ts_core;
    for (auto *link = core.ts_overrides.first; link != nullptr; link = link->next) {
        definition.ts_parameters.add(link->item);
    }
    result.name = registered.name;
    result.kernel_file = core.ts_kernel_file;
    result.kernel_entry = core.ts_kernel_entry;
    result.parameters = definition.ts_parameters.to_array<TsParameter>();
    result.parameter_count = definition.ts_parameters.count;
    result.attributes = definition.ts_attributes.to_array<TsAttribute>();
    result.attribute_count = definition.ts_attributes.count;
    result.socs = core.ts_socs.to_array();
    result.soc_count = core.ts_socs.count;
    result.structs = registered_structs.to_array();
    result.struct_count = registered_structs.count;
    result.template_values = registered_template_values.to_array();
    result.template_value_count = registered_template_values.count;
    result.value_dependent_inputs = core.ts_functions->value_dependent_inputs;
    result.has_tiling = core.ts_functions->tile != nullptr;
    result.has_shape_inference = core.ts_functions->infer_shapes != nullptr;
    return result;
}

ge::graphStatus infer_shapes(const HostFunctions &functions, TsHostCall &call)
{
    gert::InferShapeContext context;
    for (size_t index = 0; index < call.output_count; index++) {
        context.GetOutputShape(index)->ts_is_set = false;
    }
    ge::graphStatus status =
        functions.infer_shapes ? functions.infer_shapes(&context) : ge::GRAPH_SUCCESS;
    for (size_t index = 0; index < call.output_count; index++) {
        const gert::Shape &shape = context.ts_outputs.declared(index)->GetOriginShape();
        call.outputs[index].rank = shape.ts_rank;
        std::memcpy(call.outputs[index].axes, shape.ts_axes, sizeof shape.ts_axes);
        call.outputs[index].present = shape.ts_is_set;
    }
    return status;
}

ge::graphStatus infer_types(const HostFunctions &functions, TsHostCall &call)
{
    gert::InferDataTypeContext context;
    ge::graphStatus status =
        functions.infer_types ? functions.infer_types(&context) : ge::GRAPH_SUCCESS;
    for (size_t index = 0; index < call.output_count; index++) {
        call.outputs[index].type = context.GetOutputDataType(index);
    }
    return status;
}

ge::graphStatus tile(const HostFunctions &functions, TsHostCall &call)
{
    std::unique_ptr<void, void (*)(void *)> compile_info(nullptr, functions.destroy_compile_info);
    if (functions.parse != nullptr) {
        compile_info.reset(functions.create_compile_info());
        gert::TilingParseContext context;
        context.ts_compile_info = compile_info.get();
        if (functions.parse(&context) != ge::GRAPH_SUCCESS) {
            return ge::GRAPH_FAILED;
        }
    }
    gert::TilingContext context;
    context.ts_compile_info = compile_info.get();
    ge::graphStatus status = functions.tile(&context);
    call.workspace_size = context.ts_workspaces[0];
    return status;
}

TsHostStatus run(TsHostStep step, TsHostCall &call)
{
    if (step == TS_DESCRIBE) {
        call.definition = describe();
        return TS_HOST_DONE;
    }
    auto *function = step == TS_TILE ? tile : step == TS_INFER_SHAPES ? infer_shapes : infer_types;
    return function(functions_of(call.definition.name), call) == ge::GRAPH_SUCCESS
               ? TS_HOST_DONE
               : TS_HOST_DECLINED;
}

} // namespace
} // namespace tilescope

extern "C" __attribute__((visibility("default"))) TsHostStatus ts_host_entry(TsHostStep step,
                                                                             TsHostCall *call)
{
    TsHostStatus status = TS_HOST_THREW;
    tilescope::host_call = call;
    try {
        status = tilescope::run(step, *call);
    } catch (const tilescope::HostNotModelled &missing) {
        std::snprintf(call->text, sizeof call->text, "%s", missing.name);
        call->file = missing.caller.file;
        call->line = missing.caller.line;
        status = TS_HOST_NOT_MODELLED;
    } catch (const std::exception &exception) {
        std::snprintf(call->text, sizeof call->text, "%s", exception.what());
    } catch (...) {
        call->text[0] = '\0';
    }
    tilescope::host_call = &tilescope::no_call;
    std::fflush(stdout);
    return status;
}
