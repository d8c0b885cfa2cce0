#include "app/api/report_json.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "core/json/write.h"

static const char *text_or_null(const char *text)
{
    return *text ? text : NULL;
}

static void put_dtype(Text *out, const char *key, DType dtype)
{
    put_string(out, key, dtype == DTYPE_NOT_MODELLED ? NULL : dtype_name(dtype));
}

/* A float with the few digits that its source code had, such as 1e-05. Other numbers stay. */
static double as_written(double number)
{
    char text[VALUE_TEXT_SIZE];
    snprintf(text, sizeof text, "%.*g", FLT_DIG, number);
    double shorter = strtod(text, NULL);
    return (float)shorter == number ? shorter : number;
}

static void put_attribute_value(Text *out, const char *key, AttributeKind kind,
                                const AttributeValue *value)
{
    if (!value->is_set || kind == ATTRIBUTE_STRING) {
        put_string(out, key, value->is_set ? value->text : NULL);
        return;
    }
    bool is_list = kind >= ATTRIBUTE_LIST_BOOL;
    const char *element_key = is_list ? NULL : key;
    if (is_list) {
        open_array(out, key);
    }
    for (size_t i = 0; i < (is_list ? value->count : 1); i++) {
        if (kind == ATTRIBUTE_BOOL || kind == ATTRIBUTE_LIST_BOOL) {
            put_bool(out, element_key, value->integers[i] != 0);
        } else if (kind == ATTRIBUTE_INT || kind == ATTRIBUTE_LIST_INT) {
            put_value(out, element_key, (Bits)value->integers[i], DTYPE_INT64);
        } else {
            put_number(out, element_key, as_written(value->floats[i]));
        }
    }
    if (is_list) {
        close_array(out);
    }
}

static void put_parameters(Text *out, const char *key, const Signature *signature, size_t first,
                           size_t end)
{
    static const char *const presences[] = {[PRESENCE_REQUIRED] = "required",
                                            [PRESENCE_OPTIONAL] = "optional",
                                            [PRESENCE_DYNAMIC] = "dynamic"};
    open_array(out, key);
    for (size_t i = first; i < end; i++) {
        const Parameter *parameter = &signature->parameters[i];
        open_object(out, NULL);
        put_string(out, "name", parameter->name);
        put_string(out, "presence", presences[parameter->presence]);
        put_bool(out, "value_dependent", parameter->value_dependent);
        open_array(out, "dtypes");
        for (size_t variant = 0; variant < signature->variant_count; variant++) {
            put_dtype(out, NULL, parameter->dtypes[variant]);
        }
        close_array(out);
        close_object(out);
    }
    close_array(out);
}

void put_signature(Text *out, const char *key, const Signature *signature)
{
    static const char *const kinds[] = {[ATTRIBUTE_BOOL] = "bool",
                                        [ATTRIBUTE_INT] = "int",
                                        [ATTRIBUTE_FLOAT] = "float",
                                        [ATTRIBUTE_STRING] = "string",
                                        [ATTRIBUTE_LIST_BOOL] = "list_bool",
                                        [ATTRIBUTE_LIST_INT] = "list_int",
                                        [ATTRIBUTE_LIST_FLOAT] = "list_float"};
    static_assert(COUNT_OF(kinds) == ATTRIBUTE_KIND_COUNT, "Each kind has a name");
    open_object(out, key);
    put_string(out, "name", signature->name);
    put_parameters(out, "inputs", signature, 0, signature->input_count);
    put_parameters(out, "outputs", signature, signature->input_count, signature->parameter_count);
    open_array(out, "attributes");
    for (size_t i = 0; i < signature->attribute_count; i++) {
        const Attribute *attribute = &signature->attributes[i];
        open_object(out, NULL);
        put_string(out, "name", attribute->name);
        put_string(out, "type", kinds[attribute->kind]);
        put_bool(out, "required", attribute->required);
        put_attribute_value(out, "default", attribute->kind, &attribute->fallback);
        close_object(out);
    }
    close_array(out);
    open_array(out, "socs");
    for (size_t i = 0; i < signature->soc_count; i++) {
        put_string(out, NULL, signature->socs[i]);
    }
    close_array(out);
    close_object(out);
}

void put_launch_case(Text *out, const LaunchReport *report)
{
    if (!report || !report->described) {
        put_null(out, "case");
        return;
    }
    const Signature *signature = &report->signature;
    const Case *a_case = &report->a_case;
    open_object(out, "case");
    put_string(out, "chip", a_case->chip.name);
    put_dtype(out, "dtype",
              signature->parameter_count > 0 ? signature->parameters[0].dtypes[a_case->variant]
                                             : DTYPE_NOT_MODELLED);
    open_array(out, "shapes");
    for (size_t i = 0; i < signature->input_count; i++) {
        if (a_case->tensors[i].present) {
            put_shape(out, NULL, &a_case->tensors[i].shape);
        } else {
            put_null(out, NULL);
        }
    }
    close_array(out);
    if (signature->attribute_count > 0) {
        open_object(out, "attributes");
        for (size_t i = 0; i < signature->attribute_count; i++) {
            const Attribute *attribute = &signature->attributes[i];
            put_attribute_value(out, attribute->name, attribute->kind, &a_case->attributes[i]);
        }
        close_object(out);
    }
    close_object(out);
}

void put_line_members(Text *out, const SourceLine *at)
{
    put_string(out, "file", text_or_null(at->file));
    put_positive(out, "line", (uint64_t)at->line);
}

void put_finding_members(Text *out, const OperatorFinding *finding, const char *message)
{
    put_string(out, "code", fault_code_name(finding->code));
    put_string(out, "severity", severity_name(finding->severity));
    put_string(out, "message", message);
    put_string(out, "fix", text_or_null(finding->fix));
    put_line_members(out, &finding->at);
    if (*finding->other.file) {
        open_object(out, "other");
        put_line_members(out, &finding->other);
        close_object(out);
    }
    if (finding->block != NO_BLOCK) {
        put_uint(out, "block", finding->block);
    }
    if (finding->tile > 0) {
        put_uint(out, "tile", finding->tile);
    }
    put_uint(out, "occurrences", finding->occurrences);
}

/* `report` may be NULL. */
static void put_findings_of(Text *out, const char *key, const OperatorFindings *findings,
                            const LaunchReport *report)
{
    open_array(out, key);
    for (size_t i = 0; i < findings->count; i++) {
        open_object(out, NULL);
        put_finding_members(out, &findings->items[i], findings->items[i].message);
        put_launch_case(out, report);
        close_object(out);
    }
    close_array(out);
}

void put_worst_error(Text *out, const char *key, const WorstError *worst)
{
    open_object(out, key);
    put_dtype(out, "dtype", worst->input_dtype);
    put_value(out, "input", worst->input, worst->input_dtype);
    put_value(out, "got", worst->got, worst->output_dtype);
    put_value(out, "expected", worst->expected, worst->output_dtype);
    put_number(out, "absolute", worst->absolute);
    put_number(out, "relative", worst->relative);
    put_number(out, "ulps", worst->ulps);
    close_object(out);
}

void put_operator_findings(Text *out, const char *key, const OperatorFindings *findings)
{
    put_findings_of(out, key, findings, NULL);
}

/* A field of a type that Tilescope has no values of is a double, or else is shown as null. */
static void put_tiling_element(Text *out, const char *key, const TilingValue *value, size_t index)
{
    const StructField *field = value->field;
    const uint8_t *bytes = value->bytes + index * field->element_size;
    double number = field->dtype == DTYPE_FLOAT32
                        ? value_to_double(value_load(bytes, 0, sizeof(float)), DTYPE_FLOAT32)
                        : 0;
    if (isnormal(number)) {
        put_number(out, key, as_written(number));
    } else if (field->dtype != DTYPE_NOT_MODELLED) {
        put_value(out, key, value_load(bytes, 0, field->element_size), field->dtype);
    } else if (!field->is_struct && field->element_size == sizeof number) {
        memcpy(&number, bytes, sizeof number);
        put_number(out, key, number);
    } else {
        put_null(out, key);
    }
}

void put_tiling_value(Text *out, const char *key, const TilingValue *value)
{
    if (!value->field->is_array) {
        put_tiling_element(out, key, value, 0);
        return;
    }
    open_array(out, key);
    for (size_t i = 0; i < value->field->count; i++) {
        put_tiling_element(out, NULL, value, i);
    }
    close_array(out);
}

void put_tiling_members(Text *out, const LaunchReport *report)
{
    static const char *const keys[] = {"block_dim", "tiling_key", "workspace_bytes"};
    const uint64_t numbers[COUNT_OF(keys)] = {
        report->tiling.block_dim, report->tiling.kernel.tiling_key, report->tiling.workspace_size};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (report->tiled) {
            put_uint(out, keys[i], numbers[i]);
        } else {
            put_null(out, keys[i]);
        }
    }
    open_object(out, "tiling");
    for (size_t i = 0; i < report->tiling_value_count; i++) {
        put_tiling_value(out, report->tiling_values[i].name, &report->tiling_values[i]);
    }
    close_object(out);
}

static void put_core_members(Text *out, const LaunchReport *report)
{
    if (!report->launched) {
        put_null(out, "core_utilization");
        put_null(out, "simulated");
        return;
    }
    double total = 0;
    for (size_t i = 0; i < report->core_count; i++) {
        total += core_totals_bytes(&report->cores[i]);
    }
    put_number(out, "core_utilization", report->core_utilization);
    open_object(out, "simulated");
    open_array(out, "cores");
    for (size_t i = 0; i < report->core_count; i++) {
        const CoreTotals *core = &report->cores[i];
        open_object(out, NULL);
        put_uint(out, "core", i);
        put_uint(out, "blocks", core->blocks);
        put_uint(out, "instructions", core->instructions);
        put_uint(out, "bytes_read", core->bytes_read);
        put_uint(out, "bytes_written", core->bytes_written);
        put_rounded(out, "share", total > 0 ? core_totals_bytes(core) / total : 0, 6);
        close_object(out);
    }
    close_array(out);
    close_object(out);
}

static void put_elements(Text *out, const char *key, const Tensor *tensor)
{
    open_array(out, key);
    for (uint64_t i = 0; i < shape_elements(&tensor->shape); i++) {
        put_value(out, NULL, tensor_get(tensor, i), tensor->dtype);
    }
    close_array(out);
}

static void put_outputs(Text *out, const LaunchReport *report, uint64_t max_elements)
{
    open_array(out, "outputs");
    for (size_t i = report->signature.input_count; i < report->signature.parameter_count; i++) {
        const Parameter *parameter = &report->signature.parameters[i];
        const Tensor *made = report->tensors[i].data ? &report->tensors[i] : NULL;
        if (made || (report->tiled && report->a_case.tensors[i].present)) {
            open_object(out, NULL);
            put_string(out, "name", parameter->name);
            put_dtype(out, "dtype", made ? made->dtype : parameter->dtypes[report->a_case.variant]);
            put_shape(out, "shape", made ? &made->shape : &report->a_case.tensors[i].shape);
            if (made && report->finished && max_elements > 0 &&
                shape_elements(&report->tensors[i].shape) <= max_elements) {
                put_elements(out, "data", &report->tensors[i]);
            }
            close_object(out);
        }
    }
    close_array(out);
}

void put_launch_report_members(Text *out, const LaunchReport *report)
{
    put_launch_report_members_with_data(out, report, 0);
}

void put_verdict_members(Text *out, const LaunchReport *report, uint64_t cases)
{
    put_string(out, "verdict", outcome_name(report->outcome));
    put_uint(out, "cases", cases);
    open_array(out, "unchecked");
    for (size_t i = 0; i < report->findings.unchecked_count; i++) {
        put_string(out, NULL, report->findings.unchecked[i]);
    }
    close_array(out);
    put_findings_of(out, "findings", &report->findings, report);
    put_string(out, "operator", report->described ? report->signature.name : NULL);
    put_launch_case(out, report);
    put_tiling_members(out, report);
    put_core_members(out, report);
}

void put_launch_report_members_with_data(Text *out, const LaunchReport *report,
                                         uint64_t max_elements)
{
    put_verdict_members(out, report, report->described);
    put_outputs(out, report, max_elements);
    if (report->worst_error.found) {
        put_worst_error(out, "worst_error", &report->worst_error);
    }
    put_string(out, "printed", text_string(&report->printed));
    put_string(out, "host_printed", text_string(&report->host_printed));
    put_bool(out, "auto_sync", report->auto_sync);
    put_bool(out, "sandboxed", report->confined);
    open_object(out, "host");
    put_rounded(out, "build_ms", report->build_ms, 1);
    put_rounded(out, "run_ms", report->host_ms, 1);
    close_object(out);
}
