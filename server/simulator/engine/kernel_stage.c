#include "simulator/engine/kernel_stage.h"

#include <stdio.h>
#include <stdlib.h>

#include "simulator/engine/tiling_values.h"
#include "simulator/engine/user_code.h"
#include "simulator/host/platform.h"

/* CANN rounds the size of a tiling up to a multiple of this. */
#define TILING_UNIT 8
#define LONE_WORKSPACE_SIZE (16 * MIB)

static bool has_work(const LaunchReport *report)
{
    const Signature *signature = &report->signature;
    bool found = signature->input_count == signature->parameter_count;
    for (size_t i = signature->input_count; i < signature->parameter_count; i++) {
        const CaseTensor *tensor = &report->a_case.tensors[i];
        found |= tensor->present && shape_elements(&tensor->shape) > 0;
    }
    return found;
}

/* Empty outputs are a result only if an input is empty too, and no golden file holds values. */
static bool expects_no_values(const Launch *launch)
{
    const Signature *signature = &launch->report->signature;
    for (size_t i = signature->input_count; i < signature->parameter_count; i++) {
        const TensorFile *golden = &launch->given[i].file;
        if (golden->bytes && tensor_file_size(golden) > 0) {
            return false;
        }
    }
    return launch_has_empty_input(launch);
}

static bool can_launch(const Launch *launch)
{
    LaunchReport *report = launch->report;
    if (!has_work(report)) {
        report_unchecked(&report->findings, "The outputs are empty, so the kernel was not run.");
        report->finished = expects_no_values(launch);
        return false;
    }
    uint64_t block_dim = report->tiling.block_dim;
    if (block_dim >= 1 && block_dim <= MAX_BLOCK_DIM) {
        return true;
    }
    OperatorFinding *finding =
        report_finding(&report->findings, FAULT_BLOCK_DIM_ILLEGAL, SEVERITY_ERROR, NULL, 0);
    if (finding) {
        message_format(finding->message, MESSAGE_SIZE,
                       "BLOCK_DIM is %ju, but a launch needs from 1 to %d blocks.", block_dim,
                       MAX_BLOCK_DIM);
        message_format(finding->fix, MESSAGE_SIZE,
                       "Call SetBlockDim with at least 1, and usually at most the core count.");
    }
    return false;
}

StageResult require_launchable(Launch *launch, Error *error)
{
    (void)error;
    return can_launch(launch) ? STAGE_DONE : STAGE_LAST;
}

StageResult prepare_kernel(Launch *launch, Error *error)
{
    LaunchReport *report = launch->report;
    TilingStructs *structs = &report->storage->structs;
    *structs = report->signature.tiling_structs;
    BuildResult built = BUILD_REFUSED;
    if (can_launch(launch)) {
        double start_ms = clock_wall_ms();
        built =
            build_kernel(launch->simulator->builder, &launch->build, &report->signature,
                         &report->a_case, &report->tiling.kernel, &launch->kernel, structs, error);
        report->build_ms += clock_wall_ms() - start_ms;
    }
    bool is_plain = structs->struct_count > report->signature.tiling_structs.struct_count;
    if (built == BUILD_ERROR || !name_tiling_values(report, structs, is_plain, error)) {
        return STAGE_ERROR;
    }
    return built == BUILD_DONE ? STAGE_DONE : STAGE_LAST;
}

static KernelArgument add_region(KernelRequest *kernel, const char *name, RegionRequest region)
{
    snprintf(region.name, sizeof region.name, "%s", name);
    kernel->regions[kernel->region_count] = region;
    return (KernelArgument){true, kernel->region_count++};
}

static RegionRole role_of(const Parameter *parameter)
{
    if (!parameter->is_output) {
        return REGION_INPUT;
    }
    return parameter->has_initial_value || parameter->length_from_kernel ? REGION_FILLED_OUTPUT
                                                                         : REGION_OUTPUT;
}

/* msopgen's shape inference copies the first input's shape, and many operators leave it so, since a
 * caller of aclnn gives each output's shape. */
static bool shape_is_assumed(const Launch *launch, size_t index)
{
    const GivenTensor *given = &launch->given[index];
    const CaseTensor *tensors = launch->report->a_case.tensors;
    return !launch->lone && launch->report->signature.parameters[index].is_output &&
           !given->shape && !given->values && !given->file.bytes &&
           shape_equal(&tensors[index].shape, &tensors[0].shape);
}

static void add_tensors(const Launch *launch, KernelRequest *kernel)
{
    const LaunchReport *report = launch->report;
    for (size_t i = 0; i < report->signature.parameter_count; i++) {
        const Parameter *parameter = &report->signature.parameters[i];
        size_t owner = launch_owner(launch, i);
        if (parameter->is_output && owner != i) {
            kernel->arguments[i] = kernel->arguments[owner];
            kernel->regions[kernel->arguments[i].region].role = REGION_FILLED_OUTPUT;
        } else if (report->tensors[i].data) {
            const RegionRequest region = {.role = role_of(parameter),
                                          .dtype = report->tensors[i].dtype,
                                          .extent = launch->extents[i],
                                          .shape_is_assumed = shape_is_assumed(launch, i),
                                          .starts_unset = parameter->is_output &&
                                                          !parameter->has_initial_value};
            kernel->arguments[i] = add_region(kernel, parameter->name, region);
        }
    }
    kernel->argument_count = signature_declared_count(&report->signature);
}

/* The system's part of the workspace is not simulated. An operator that asks for less than that
 * part has left it out of its sum, and gets what it asked for. */
static uint64_t own_workspace_size(LaunchReport *report)
{
    uint64_t asked = report->tiling.workspace_size;
    uint64_t system = platform_answers(&report->a_case.chip).library_workspace;
    if (asked > 0 && asked < system) {
        report_unchecked(&report->findings,
                         "The workspace of %ju B leaves no room for the system's %ju B. All of it "
                         "was given to the kernel here, but a real chip may not do so.",
                         asked, system);
    }
    return asked < system ? asked : asked - system;
}

static bool add_workspace_and_tiling(const Launch *launch, KernelRequest *kernel, Error *error)
{
    const HostTiling *tiling = &launch->report->tiling;
    TensorMemory *memory = &launch->report->storage->memory;
    uint64_t own_bytes = own_workspace_size(launch->report);
    if (own_bytes / sizeof(uint64_t) > launch->simulator->options.max_elements) {
        return FAIL(error, ERROR_TOO_LARGE, NULL,
                    "The tiling function asks for a workspace of %ju bytes, which is more than "
                    "Tilescope can simulate here.",
                    tiling->workspace_size);
    }
    RegionRequest workspace = {.role = REGION_WORKSPACE,
                               .follows_system_part = own_bytes < tiling->workspace_size,
                               .dtype = DTYPE_UINT8,
                               .starts_unset = true};
    RegionRequest data = {.role = REGION_TILING, .dtype = DTYPE_UINT8};
    if (!lease_take(launch->request->lease, own_bytes, error) ||
        !tensor_memory_add(memory, own_bytes, &workspace.extent, error)) {
        return false;
    }
    void *bytes =
        tensor_memory_add(memory, round_up(tiling->size, TILING_UNIT), &data.extent, error);
    if (!bytes) {
        return false;
    }
    memcpy(bytes, tiling->bytes, tiling->size);
    kernel->arguments[kernel->argument_count++] = add_region(kernel, "workspace", workspace);
    kernel->arguments[kernel->argument_count++] = add_region(kernel, "tiling", data);
    return true;
}

static bool add_lone_argument(const Launch *launch, size_t index, const KernelArgument *tensors,
                              KernelRequest *kernel, Error *error)
{
    const LoneKernel *lone = launch->lone;
    const Signature *signature = &launch->report->signature;
    TensorMemory *memory = &launch->report->storage->memory;
    if (!lone->arguments[index].is_tensor) {
        RegionRequest region = {.role = REGION_TILING, .dtype = DTYPE_UINT8};
        void *bytes = tensor_memory_add(memory, lone->arguments[index].size, &region.extent, error);
        kernel->arguments[index] = add_region(kernel, "tiling", region);
        return bytes &&
               lone_kernel_pack(lone, index, launch->report->a_case.attributes, bytes, error);
    }
    const char *name = lone->signature.parameters[lone->arguments[index].parameter].name;
    for (size_t i = 0; i < signature->parameter_count; i++) {
        if (strcmp(signature->parameters[i].name, name) == 0) {
            kernel->arguments[index] = tensors[i];
            return true;
        }
    }
    RegionRequest region = {.role = REGION_WORKSPACE, .dtype = DTYPE_UINT8, .starts_unset = true};
    bool added = tensor_memory_add(memory, LONE_WORKSPACE_SIZE, &region.extent, error);
    kernel->arguments[index] = add_region(kernel, name, region);
    return added;
}

/* Puts the tensors in the order of the kernel's parameters, with the other arguments between. */
static bool add_lone_arguments(const Launch *launch, KernelRequest *kernel, Error *error)
{
    KernelArgument tensors[MAX_REGIONS];
    memcpy(tensors, kernel->arguments, sizeof tensors);
    kernel->argument_count = launch->lone->argument_count;
    bool added = true;
    for (size_t i = 0; added && i < kernel->argument_count; i++) {
        added = add_lone_argument(launch, i, tensors, kernel, error);
    }
    return added;
}

static bool take_cores(LaunchReport *report, const ChildAnswer *answer, Error *error)
{
    size_t count = chip_core_num(&report->a_case.chip);
    report->cores = malloc(count * sizeof *report->cores);
    if (!report->cores) {
        return FAIL_NO_MEMORY(error);
    }
    memcpy(report->cores, answer->cores, count * sizeof *report->cores);
    report->core_count = count;
    double total = 0, most = 0;
    for (size_t i = 0; i < count; i++) {
        double bytes = core_totals_bytes(&report->cores[i]);
        total += bytes;
        most = bytes > most ? bytes : most;
    }
    report->core_utilization = most > 0 ? total / ((double)count * most) : 0;
    return true;
}

static bool take_answer(LaunchReport *report, const ChildAnswer *answer, Error *error)
{
    const KernelAnswer *kernel = &answer->kernel;
    report->launched = answer->ending != ENDING_REFUSED && answer->ending != ENDING_NOT_MODELLED;
    report->finished = answer->ending == ENDING_DONE;
    text_append(&report->printed, kernel->printed, kernel->printed_size);
    OperatorFinding *finding =
        kernel->depends_on_garbage
            ? report_finding(&report->findings, FAULT_UNINITIALISED, SEVERITY_ERROR,
                             kernel->garbage_read.file, kernel->garbage_read.line)
            : NULL;
    if (finding) {
        message_format(finding->message, MESSAGE_SIZE,
                       "GetValue reads memory that was never written, and the kernel's result "
                       "changes with what that memory happens to hold.");
        message_format(finding->fix, MESSAGE_SIZE,
                       "Write the element before you read it, or check the index.");
    }
    return take_cores(report, answer, error);
}

StageResult run_kernel(Launch *launch, Error *error)
{
    LaunchReport *report = launch->report;
    TensorMemory *memory = &report->storage->memory;
    ChildRequest *request =
        user_code_request(launch->simulator, STEP_LAUNCH, &launch->kernel, error);
    if (!request) {
        return STAGE_ERROR;
    }
    KernelRequest *kernel = &request->kernel;
    request->seconds += memory->size / MIB;
    kernel->chip = report->a_case.chip;
    kernel->chip.family = NULL; /* The child has its own addresses. */
    kernel->block_dim = report->tiling.block_dim;
    kernel->auto_sync = report->auto_sync;
    add_tensors(launch, kernel);
    ChildAnswer *answer = NULL;
    if ((launch->lone ? add_lone_arguments : add_workspace_and_tiling)(launch, kernel, error) &&
        tensor_memory_seal(memory, error)) {
        answer = user_code_run(launch->simulator, &launch->build, request, memory, &report->printed,
                               error);
    }
    bool taken = answer && take_answer(report, answer, error);
    free(answer);
    free(request);
    return !taken ? STAGE_ERROR : report->finished ? STAGE_DONE : STAGE_LAST;
}
