/* What the stages of one launch share. Only the engine's own files include this. */
#pragma once

#include "core/formats/tensor_file.h"
#include "simulator/engine/simulator.h"
#include "simulator/launch/tensor_memory.h"

struct Simulator {
    SimulatorOptions options;
    Builder *builder;
};

struct LaunchStorage {
    TensorMemory memory;
    TilingStructs structs;
};

/* All that the user said about one parameter. A file that was not given has no bytes. */
typedef struct {
    bool named;
    const Shape *shape;
    const DType *dtype;
    const Tensor *values;
    TensorFile file; /* of an input, or the golden file of an output */
} GivenTensor;

typedef struct {
    Simulator *simulator;
    const LaunchRequest *request;
    LaunchReport *report;
    BuildRequest build;
    GivenTensor given[MAX_PARAMETERS];
    Extent extents[MAX_PARAMETERS];
    BuiltLibrary host, kernel;
    LoneKernel *lone; /* NULL for an operator that has host code */
} Launch;

/* How a stage ended. */
typedef enum {
    STAGE_DONE,
    STAGE_LAST,  /* the report is complete, and says why nothing more can be run */
    STAGE_ERROR, /* the error says why there is no report */
} StageResult;

static inline DType launch_dtype(const Launch *launch, size_t parameter)
{
    const LaunchReport *report = launch->report;
    return report->signature.parameters[parameter].dtypes[report->a_case.variant];
}

/* The present input that an output is written into, or else the parameter itself. */
static inline size_t launch_owner(const Launch *launch, size_t parameter)
{
    const Signature *signature = &launch->report->signature;
    for (size_t i = 0; i < signature->input_count; i++) {
        if (launch->report->a_case.tensors[i].present &&
            strcmp(signature->parameters[i].name, signature->parameters[parameter].name) == 0) {
            return i;
        }
    }
    return parameter;
}

static inline bool launch_has_empty_input(const Launch *launch)
{
    bool found = false;
    for (size_t i = 0; i < launch->report->signature.input_count; i++) {
        const CaseTensor *tensor = &launch->report->a_case.tensors[i];
        found |= tensor->present && shape_elements(&tensor->shape) == 0;
    }
    return found;
}
