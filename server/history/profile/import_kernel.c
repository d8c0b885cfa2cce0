#include "history/profile/import_kernel.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "core/base/arithmetic.h"
#include "core/base/hash.h"
#include "core/base/name.h"
#include "core/base/utf8.h"
#include "core/tensor/operator.h"
#include "history/profile/import_operators.h"

static bool check_room(size_t count, const char *field, Error *error)
{
    return count < MAX_IMPORT_RULES ||
           FAIL(error, ERROR_INVALID, field, "{%s} has more than %d entries. Give fewer.", field,
                MAX_IMPORT_RULES);
}

bool rules_add_filter(ImportRules *rules, const char *name, Error *error)
{
    Operator op = OP_COUNT;
    Error unknown;
    if (!check_room(rules->filter_count, "ops", error)) {
        return false;
    }
    snprintf(rules->filters[rules->filter_count++], KERNEL_NAME_SIZE, "%s",
             operator_parse(name, "ops", &op, &unknown) ? operator_name(op) : name);
    return true;
}

bool rules_add_mapping(ImportRules *rules, const char *kernel, const char *op, Error *error)
{
    if (!check_room(rules->mapping_count, "map", error)) {
        return false;
    }
    char *canonical = rules->mappings[rules->mapping_count].op;
    Operator ours = OP_COUNT;
    if (operator_parse(op, "operator", &ours, error)) {
        snprintf(canonical, OP_NAME_SIZE, "%s", operator_name(ours));
    } else if (operator_of_type(op, canonical) == KIND_NOT_ELEMENTWISE) {
        error_set_field(error, "map");
        error_add(error, "Other element-wise types, such as Gelu, will do too.");
        return false;
    }
    snprintf(rules->mappings[rules->mapping_count++].kernel, KERNEL_NAME_SIZE, "%s", kernel);
    return true;
}

static bool is_named(const char *wanted, const MsprofRow *row, const char *type)
{
    return name_equal(wanted, type) || (row->name && name_equal(wanted, row->name));
}

static const char *judge_core(const MsprofRow *row)
{
    static const Name elsewhere[] = {
        {"HCCL", {"COMMUNICATION", "HCCL_AI_CPU"}},
        {"AI_CPU", {"HOST_CPU", "DSA", "DSA_SQE", "DVPP"}},
    };
    int found = row->core ? name_find(elsewhere, COUNT_OF(elsewhere), row->core) : -1;
    if (found == 0 || (row->name && strncasecmp(row->name, "hcom_", strlen("hcom_")) == 0)) {
        return TRANSLATABLE("a communication task");
    }
    return found > 0 ? TRANSLATABLE("the task ran on the AI CPU or another unit, not on AI Cores")
                     : NULL;
}

static const char *judge_operator(const ImportRules *rules, const MsprofRow *row, const char *type,
                                  const ProfiledKernel *kernel, bool by_default)
{
    if (rules->filter_count == 0) {
        return by_default
                   ? NULL
                   : TRANSLATABLE(
                         "not an element-wise operator; name it in {ops} or {map} to take it");
    }
    for (size_t i = 0; i < rules->filter_count; i++) {
        const char *wanted = rules->filters[i];
        if (is_named(wanted, row, type) || name_equal(wanted, kernel->op) ||
            name_equal(wanted, "all") || (by_default && name_equal(wanted, "elementwise"))) {
            return NULL;
        }
    }
    return TRANSLATABLE("not among the operators in {ops}");
}

static void supply_tensors(const ImportRules *rules, OperatorKind kind, ProfiledKernel *kernel)
{
    MsprofTensors *inputs = &kernel->inputs, *outputs = &kernel->outputs;
    size_t count = larger(inputs->shape_count, inputs->type_count);
    if (count == 0) {
        bool binary = kind == KIND_BINARY || kind == KIND_TESTS_TWO || rules->shape_count == 2;
        count = binary && kind != KIND_UNARY && kind != KIND_TESTS_ONE ? 2 : 1;
    }
    if (inputs->shape_count == 0 && rules->shape_count > 0) {
        for (size_t i = 0; i < count; i++) {
            inputs->shapes[inputs->shape_count++] = rules->shapes[i < rules->shape_count ? i : 0];
        }
    }
    if (inputs->type_count == 0 && rules->dtype) {
        while (inputs->type_count < count) {
            snprintf(inputs->types[inputs->type_count++], MSPROF_TYPE_SIZE, "%s", rules->dtype);
        }
    }
    if (outputs->type_count == 0 && inputs->type_count > 0 && kind != KIND_OTHER &&
        kind != KIND_NOT_ELEMENTWISE) {
        bool tests = kind == KIND_TESTS_ONE || kind == KIND_TESTS_TWO;
        memcpy(outputs->types[outputs->type_count++], inputs->types[0], MSPROF_TYPE_SIZE);
        if (tests) {
            snprintf(outputs->types[0], MSPROF_TYPE_SIZE, "%s", dtype_name(DTYPE_BOOL));
        }
    }
}

static uint64_t hash_tensors(uint64_t hash, const MsprofTensors *tensors)
{
    for (size_t i = 0; i < tensors->type_count; i++) {
        hash = hash_text(hash, tensors->types[i]);
    }
    for (size_t i = 0; i < tensors->shape_count; i++) {
        const Shape *shape = &tensors->shapes[i];
        hash = hash_number(hash, (uint64_t)shape->rank);
        for (int axis = 0; axis < shape->rank; axis++) {
            hash = hash_number(hash, shape->axes[axis]);
        }
    }
    return hash;
}

/* A custom kernel stays apart from the built-in one for its operator, and from other custom ones.
 */
static uint64_t make_key(const ProfiledKernel *kernel, const char *type)
{
    uint64_t hash = 0;
    for (const char *at = kernel->op; *at; at++) {
        hash = *at == '_' ? hash : hash_number(hash, (unsigned char)*at);
    }
    hash = name_equal(type, kernel->op) ? hash : hash_text(hash, type);
    hash = hash_tensors(hash, &kernel->inputs);
    for (size_t i = 0; i < kernel->outputs.type_count; i++) {
        hash = hash_text(hash, kernel->outputs.types[i]);
    }
    return kernel->reads_nothing ? hash_tensors(hash, &kernel->outputs) : hash;
}

const char *kernel_identify(const ImportRules *rules, const MsprofRow *row, MsprofKind file_kind,
                            ProfiledKernel *kernel)
{
    *kernel->op = '\0';
    const char *reason = judge_core(row);
    if (reason || row->flaw) {
        return reason ? reason : row->flaw;
    }
    char inferred[OP_NAME_SIZE];
    const char *type = row->type;
    if (!type || (row->name && isdigit((unsigned char)*type))) {
        type_of_kernel(row->name, inferred);
        type = inferred;
    }
    const char *mapped = type;
    for (size_t i = 0; i < rules->mapping_count; i++) {
        mapped = is_named(rules->mappings[i].kernel, row, type) ? rules->mappings[i].op : mapped;
    }
    OperatorKind kind = operator_of_type(mapped, kernel->op);
    kernel->elementwise = kind != KIND_NOT_ELEMENTWISE;
    kernel->reads_nothing = kind == KIND_FILLS;

    /* Whoever runs `msprof op` on a kernel wants that kernel. */
    reason = judge_operator(rules, row, type, kernel,
                            kernel->elementwise || file_kind == MSPROF_BASIC_INFO);
    reason = reason ? reason : msprof_tensors(row->input_shapes, row->input_types, &kernel->inputs);
    if (reason) {
        return reason;
    }
    if (msprof_tensors(row->output_shapes, row->output_types, &kernel->outputs)) {
        kernel->outputs.shape_count = 0;
    }
    supply_tensors(rules, kind, kernel);
    snprintf(kernel->name, sizeof kernel->name, "%s", row->name ? row->name : type);
    utf8_drop_cut_characters(kernel->name);
    kernel->key = make_key(kernel, type);
    return NULL;
}
