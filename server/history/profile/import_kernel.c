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
#include "history/profile/mangled_name.h"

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

/* What a row calls its kernel. */
typedef struct {
    const char *given;           /* the row's name, or else its type */
    char name[KERNEL_NAME_SIZE]; /* the same, but plain if that is mangled */
    char type[KERNEL_NAME_SIZE]; /* as stated, or else as read from the name */
    bool mangled, type_stated;
} Naming;

static void read_naming(const MsprofRow *row, bool demangle, Naming *naming)
{
    naming->given = row->name ? row->name : row->type;
    naming->mangled =
        demangle && mangled_plain_name(naming->given, naming->name, sizeof naming->name);
    if (!naming->mangled) {
        snprintf(naming->name, sizeof naming->name, "%s", naming->given);
    }
    naming->type_stated = row->type && !(row->name && isdigit((unsigned char)*row->type)) &&
                          !(naming->mangled && strcmp(row->type, naming->given) == 0);
    if (naming->type_stated) {
        snprintf(naming->type, sizeof naming->type, "%s", row->type);
    } else {
        type_of_kernel(naming->mangled ? naming->name : naming->given, naming->type);
    }
}

static bool is_named(const char *wanted, const Naming *naming)
{
    return name_equal(wanted, naming->type) || name_equal(wanted, naming->given) ||
           (naming->mangled && name_equal(wanted, naming->name));
}

/* The operator that the user gave for the kernel, or NULL. */
static const char *find_mapping(const ImportRules *rules, const Naming *naming)
{
    const char *op = NULL;
    for (size_t i = 0; i < rules->mapping_count; i++) {
        op = is_named(rules->mappings[i].kernel, naming) ? rules->mappings[i].op : op;
    }
    return op;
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

static const char *judge_operator(const ImportRules *rules, const Naming *naming,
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
        if (is_named(wanted, naming) || name_equal(wanted, kernel->op) ||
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

/* Stored digests were made from this, so it must not change. */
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

/* Whether the name adds a word to the type, as add_tile_128 does to Add. A framework only adds
 * numbers and hashes there. */
static bool extends_type(const Naming *naming)
{
    char stem[OP_NAME_SIZE];
    type_of_kernel(naming->name, stem);
    size_t length = strlen(naming->type);
    return !strchr(naming->name, '/') && strncasecmp(stem, naming->type, length) == 0 &&
           stem[length] == '_' && isalpha((unsigned char)stem[length + 1]);
}

static KernelOrigin judge_origin(const Naming *naming, const ProfiledKernel *kernel,
                                 MsprofKind file_kind)
{
    if (naming->mangled || strcasestr(naming->type, "custom")) {
        return ORIGIN_CUSTOM;
    }
    if (!kernel->elementwise) {
        return ORIGIN_UNKNOWN;
    }
    bool has_own_type = name_equal(naming->type, kernel->op) ||
                        (name_equal(naming->type, "AddV2") && name_equal(kernel->op, "add"));
    /* OpBasicInfo.csv names the compiled function, and CANN's own have a hash in their names. */
    bool has_own_name = file_kind == MSPROF_BASIC_INFO
                            ? name_has_hash(naming->name) || name_is_of_call(naming->name)
                            : !extends_type(naming);
    return has_own_type && has_own_name ? ORIGIN_BUILT_IN : ORIGIN_CUSTOM;
}

/* Whether another name means other code or another tiling. The launches of one built-in kernel have
 * many names, because a framework names each after its place in the model. */
static bool name_tells_apart(const Naming *naming, KernelOrigin origin, MsprofKind file_kind)
{
    if (file_kind == MSPROF_BASIC_INFO) {
        return true;
    }
    bool looks_like_function = !naming->type_stated && islower((unsigned char)*naming->name);
    return !name_is_of_call(naming->name) &&
           (origin == ORIGIN_CUSTOM || (origin == ORIGIN_UNKNOWN && looks_like_function));
}

static OperatorKind read_operator(const char *type, ProfiledKernel *kernel)
{
    OperatorKind kind = operator_of_type(type, kernel->op);
    kernel->elementwise = kind != KIND_NOT_ELEMENTWISE;
    kernel->reads_nothing = kind == KIND_FILLS;
    return kind;
}

/* Returns a flaw, or NULL. */
static const char *read_tensors(const ImportRules *rules, const MsprofRow *row, OperatorKind kind,
                                ProfiledKernel *kernel)
{
    const char *flaw = msprof_tensors(row->input_shapes, row->input_types, &kernel->inputs);
    if (flaw) {
        return flaw;
    }
    if (msprof_tensors(row->output_shapes, row->output_types, &kernel->outputs)) {
        kernel->outputs.shape_count = 0;
    }
    supply_tensors(rules, kind, kernel);
    return NULL;
}

/* Release 0.1 read a mangled name as it would any other name. */
static uint64_t make_mangled_key(const ImportRules *rules, const MsprofRow *row, const char *mapped)
{
    Naming naming;
    ProfiledKernel kernel = {0};
    read_naming(row, false, &naming);
    mapped = mapped ? mapped : find_mapping(rules, &naming);
    read_tensors(rules, row, read_operator(mapped ? mapped : naming.type, &kernel), &kernel);
    return make_key(&kernel, naming.type);
}

const char *kernel_identify(const ImportRules *rules, const MsprofRow *row, MsprofKind file_kind,
                            ProfiledKernel *kernel)
{
    *kernel->op = '\0';
    const char *reason = judge_core(row);
    if (reason || row->flaw) {
        return reason ? reason : row->flaw;
    }
    Naming naming;
    read_naming(row, true, &naming);
    const char *mapped = find_mapping(rules, &naming);
    OperatorKind kind = read_operator(mapped ? mapped : naming.type, kernel);

    /* Whoever runs `msprof op` on a kernel wants that kernel. */
    reason = judge_operator(rules, &naming, kernel,
                            kernel->elementwise || file_kind == MSPROF_BASIC_INFO);
    reason = reason ? reason : read_tensors(rules, row, kind, kernel);
    if (reason) {
        return reason;
    }
    snprintf(kernel->name, sizeof kernel->name, "%s", naming.name);
    snprintf(kernel->symbol, sizeof kernel->symbol, "%s", naming.mangled ? naming.given : "");
    utf8_drop_cut_characters(kernel->name);
    utf8_drop_cut_characters(kernel->symbol);
    kernel->origin = judge_origin(&naming, kernel, file_kind);
    kernel->released_key =
        naming.mangled ? make_mangled_key(rules, row, mapped) : make_key(kernel, naming.type);
    kernel->key =
        hash_text(kernel->released_key,
                  name_tells_apart(&naming, kernel->origin, file_kind) ? naming.given : "");
    return NULL;
}
