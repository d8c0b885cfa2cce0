#include "simulator/launch/answer.h"

#define ENDS(string) (memchr(string, '\0', sizeof(string)) != NULL)

/* The byte is read as a byte, since a bool that is neither 0 nor 1 must not be loaded. */
static bool is_bool(const bool *flag)
{
    return *(const unsigned char *)flag <= 1;
}

static bool is_below(unsigned value, unsigned limit)
{
    return value < limit;
}

static bool line_is_valid(const SourceLine *at)
{
    return ENDS(at->file) && at->line >= 0;
}

static bool findings_are_valid(const OperatorFindings *findings)
{
    bool valid =
        findings->count <= MAX_OPERATOR_FINDINGS && findings->unchecked_count <= MAX_UNCHECKED;
    for (size_t i = 0; valid && i < findings->count; i++) {
        const OperatorFinding *finding = &findings->items[i];
        valid = is_below(finding->code, FAULT_CODE_COUNT) &&
                is_below(finding->severity, SEVERITY_NOTE + 1) && line_is_valid(&finding->at) &&
                line_is_valid(&finding->other) && ENDS(finding->message) && ENDS(finding->fix);
    }
    for (size_t i = 0; valid && i < findings->unchecked_count; i++) {
        valid = ENDS(findings->unchecked[i]);
    }
    return valid;
}

static bool crash_is_valid(const Crash *crash)
{
    return is_below(crash->kind, CRASH_KIND_COUNT) && is_bool(&crash->in_block) &&
           is_bool(&crash->was_advancing) && line_is_valid(&crash->latest_call) &&
           crash->frame_count <= MAX_CRASH_FRAMES;
}

static bool parameter_is_valid(const Parameter *parameter, bool is_output, size_t variant_count)
{
    bool valid = ENDS(parameter->name) && is_bool(&parameter->is_output) &&
                 parameter->is_output == is_output &&
                 is_below(parameter->presence, PRESENCE_DYNAMIC + 1) &&
                 is_bool(&parameter->value_dependent) && is_bool(&parameter->has_initial_value) &&
                 is_bool(&parameter->length_from_kernel);
    for (size_t i = 0; valid && i < variant_count; i++) {
        valid = is_below(parameter->dtypes[i], DTYPE_NOT_MODELLED + 1);
    }
    return valid;
}

static bool attribute_is_valid(const Attribute *attribute)
{
    const AttributeValue *value = &attribute->fallback;
    return ENDS(attribute->name) && is_below(attribute->kind, ATTRIBUTE_KIND_COUNT) &&
           is_bool(&attribute->required) && is_bool(&value->is_set) &&
           value->count <= MAX_ATTRIBUTE_VALUES && ENDS(value->text);
}

static bool structs_are_valid(const TilingStructs *structs)
{
    bool valid =
        structs->struct_count <= MAX_TILING_STRUCTS && structs->field_count <= MAX_STRUCT_FIELDS;
    for (size_t i = 0; valid && i < structs->struct_count; i++) {
        const TilingStruct *each = &structs->structs[i];
        valid = ENDS(each->name) && ENDS(each->registered_for) &&
                each->first_field <= structs->field_count &&
                each->field_count <= structs->field_count - each->first_field;
    }
    for (size_t i = 0; valid && i < structs->field_count; i++) {
        const StructField *field = &structs->fields[i];
        valid =
            ENDS(field->name) && ENDS(field->type_name) && is_bool(&field->is_struct) &&
            is_bool(&field->is_array) && is_below(field->dtype, DTYPE_NOT_MODELLED + 1) &&
            (field->dtype == DTYPE_NOT_MODELLED || field->element_size == dtype_size(field->dtype));
    }
    return valid;
}

static bool signature_is_valid(const Signature *signature)
{
    bool valid =
        ENDS(signature->name) && ENDS(signature->kernel_file) && ENDS(signature->kernel_entry) &&
        signature->parameter_count <= MAX_PARAMETERS &&
        signature->input_count <= signature->parameter_count && signature->variant_count >= 1 &&
        signature->variant_count <= MAX_VARIANTS && signature->attribute_count <= MAX_ATTRIBUTES &&
        signature->soc_count <= MAX_DECLARED_SOCS && is_bool(&signature->has_tiling) &&
        is_bool(&signature->has_shape_inference) && is_bool(&signature->outputs_are_implied) &&
        structs_are_valid(&signature->tiling_structs);
    for (size_t i = 0; valid && i < signature->parameter_count; i++) {
        valid = parameter_is_valid(&signature->parameters[i], i >= signature->input_count,
                                   signature->variant_count);
    }
    for (size_t i = 0; valid && i < signature->attribute_count; i++) {
        valid = attribute_is_valid(&signature->attributes[i]);
    }
    for (size_t i = 0; valid && i < signature->soc_count; i++) {
        valid = ENDS(signature->socs[i]);
    }
    return valid;
}

static bool shape_is_valid(const Shape *shape)
{
    Shape built = {0};
    Error ignored;
    bool valid = is_below((unsigned)shape->rank, MAX_RANK + 1);
    for (int i = 0; valid && i < shape->rank; i++) {
        valid = shape_append(&built, shape->axes[i], "shape", &ignored);
    }
    return valid;
}

static bool tile_is_valid(const TileAnswer *tile)
{
    const KernelChoice *kernel = &tile->tiling.kernel;
    bool valid = is_bool(&tile->inferred) && is_bool(&tile->tiling.reads_missing_axis) &&
                 line_is_valid(&tile->tiling.block_dim_at) && ENDS(tile->tiling.struct_name) &&
                 tile->tiling.size <= MAX_TILING_BYTES &&
                 kernel->template_argument_count <= MAX_TEMPLATE_ARGUMENTS;
    for (size_t i = 0; valid && i < kernel->template_argument_count; i++) {
        valid = is_bool(&kernel->template_arguments[i].is_type);
    }
    for (size_t i = 0; valid && i < MAX_PARAMETERS; i++) {
        valid = is_bool(&tile->tensors[i].present) && shape_is_valid(&tile->tensors[i].shape);
    }
    return valid;
}

static bool origins_are_valid(const Origins *origins)
{
    bool valid = origins->line_count <= MAX_ORIGIN_LINES && origins->count <= MAX_ORIGINS;
    for (size_t i = 0; valid && i < origins->line_count; i++) {
        valid = line_is_valid(&origins->lines[i]);
    }
    for (size_t i = 0; valid && i < origins->count; i++) {
        valid = origins->items[i].written < origins->line_count &&
                origins->items[i].computed < origins->line_count;
    }
    return valid;
}

static bool kernel_is_valid(const KernelAnswer *kernel)
{
    const TraceSummary *trace = &kernel->trace;
    return is_bool(&kernel->depends_on_garbage) && line_is_valid(&kernel->garbage_read.at) &&
           line_is_valid(&kernel->garbage_read.source) &&
           is_below(kernel->garbage_read.code, FAULT_CODE_COUNT) && is_bool(&trace->out_of_calls) &&
           is_bool(&trace->is_steered) && line_is_valid(&trace->steered_at) &&
           line_is_valid(&trace->written_at) && origins_are_valid(&kernel->origins) &&
           kernel->observed_size <= MAX_OBSERVED_BYTES && kernel->printed_size <= MAX_PRINTED;
}

bool answer_is_valid(const ChildAnswer *answer, ChildStep step)
{
    if (!is_bool(&answer->started) || !is_below(answer->ending, ENDING_COUNT) ||
        !ENDS(answer->message) || !crash_is_valid(&answer->crash) ||
        !findings_are_valid(&answer->findings)) {
        return false;
    }
    switch (step) {
    case STEP_DESCRIBE:
        return answer->ending != ENDING_DONE || signature_is_valid(&answer->signature);
    case STEP_TILE:
        return tile_is_valid(&answer->tile);
    case STEP_LAUNCH:
        return kernel_is_valid(&answer->kernel);
    }
    return false;
}
