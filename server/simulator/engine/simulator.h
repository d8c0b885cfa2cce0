/* Runs users' operators. The command line and the HTTP API both call these functions.
 *
 * The calling process never loads an operator. Each step that runs the user's code is a child
 * process, whose answer is read as untrusted input. Any thread may call. */
#pragma once

#include "core/base/pool.h"
#include "core/tensor/tensor.h"
#include "simulator/build/builder.h"
#include "simulator/contract/core_totals.h"
#include "simulator/contract/expectation.h"
#include "simulator/contract/observation.h"
#include "simulator/contract/trace_summary.h"
#include "simulator/engine/input_values.h"
#include "simulator/values/comparison.h"

typedef struct Simulator Simulator;

typedef struct {
    BuilderOptions builder;  /* `confined` holds for the operator too */
    uint64_t launch_seconds; /* of processor time, after which it counts as looping for ever. A
                              * kernel gets one more second for each MiB of its tensors */
    uint64_t max_elements;   /* of any one tensor */
    const char *python;      /* for NumPy references; NULL for the default. It must outlive this */
    Pool *pool;              /* may be NULL */
} SimulatorOptions;

Simulator *simulator_create(const SimulatorOptions *options, Error *error);
void simulator_destroy(Simulator *simulator);

const SimulatorOptions *simulator_options(const Simulator *simulator);

/* Builds the host code and asks what it defines. */
BuildResult simulator_describe(Simulator *simulator, const BuildRequest *request,
                               Signature *signature, Error *error);

/* What the user says about one input or output. Everything but the name is optional. Several
 * may have the same name. An optional input is absent unless one names it. */
typedef struct {
    const char *name;
    const Shape *shape;
    Text *file;              /* an input's .npy or raw bytes, which are used up */
    Text *golden_file;       /* the same, for what an output should hold */
    const char *filename;    /* of whichever file is given */
    const Tensor *values;    /* in place of `file` */
    const char *elements;    /* in place of `file`, as in "0,2". They repeat to fill the shape */
    const ValueRange *range; /* of the values that are generated for an input */
    const DType *dtype;      /* narrows the choice of a variant */
    bool is_output;          /* it must be an output. This makes a lone kernel's pointer one */
} TensorRequest;

typedef NamedValue AttributeRequest; /* such as "axes" and "0,2" */

typedef struct {
    const Project *project;
    const Chip *chip;
    const Chip *reported_chip; /* what the platform tells the host code; NULL for `chip` itself */
    const DType *dtype; /* of the first input. If NULL, a .npy decides, or else the first variant */
    const Shape *shape; /* of each input that has none of its own; may be NULL */
    uint64_t seed;      /* for the inputs that are generated */
    ValueKind values;
    const ValueRange *range; /* of each input that has none of its own; may be NULL */
    const TensorRequest *tensors;
    size_t tensor_count;
    const AttributeRequest *attributes; /* or a lone kernel's arguments */
    size_t attribute_count;
    uint64_t block_dim;    /* of a lone kernel; otherwise 0 */
    bool tiling_only;      /* no tensor is made and no kernel is run, so any size will do */
    bool addresses_only;   /* no value is made or computed, so any size takes little memory */
    bool last_block_only;  /* no other block is run, so gaps in the outputs are not looked for */
    uint64_t max_elements; /* of a tensor with values, if that is less than the simulator's; or 0 */
    bool tolerates_spare_room; /* as in CheckOptions */
    uint64_t max_calls; /* into the device, after which the kernel is stopped; 0 for no limit */
    uint64_t seconds;   /* in place of the simulator's `launch_seconds`, unless it is 0 */

    /* An output is held against the first of these that there is: its golden file, an expectation,
     * a known operator's answer, and a launch on a chip with `other_cores`, unless that is 0. */
    const Expectation *expectations;
    size_t expectation_count;
    const Tolerances *tolerances; /* may be NULL */
    uint64_t other_cores;
    Stretches *wrong; /* by parameter; each output that is compared sets its own. May be NULL */

    ObserverRequest observation;

    const TimeLimit *time_limit;
    Lease *lease; /* may be NULL */
} LaunchRequest;

/* One field of the tiling. A nested struct's fields are named as in "softmax.rows". */
typedef struct {
    char name[2 * API_NAME_SIZE];
    const StructField *field;
    const uint8_t *bytes; /* `field->count` elements */
} TilingValue;

typedef struct {
    Outcome outcome;
    OperatorFindings findings;
    bool described, tiled, launched, finished; /* how far it got */
    bool auto_sync, confined;
    bool crashed, ran_out_of_time;
    bool output_is_assumed; /* nothing but a copy of the first input's shape stands behind one */

    ReferenceKind reference; /* that outputs were held against */
    Error reference_refusal; /* why NumPy has no answer for this case; else its message is empty */
    WorstError worst_error;  /* with VALUES_EVERY, one input and a reference */

    TraceSummary trace;
    RegionUse uses[MAX_PARAMETERS];
    Text observed; /* the observer's answer. The user's code may have written any bytes there */

    Case a_case;
    HostTiling tiling;
    TilingValue *tiling_values;
    size_t tiling_value_count;

    CoreTotals *cores;
    size_t core_count;
    double core_utilization; /* all cores' GM bytes / (core_count * the busiest core's) */

    Tensor tensors[MAX_PARAMETERS]; /* the data is NULL for one that is absent or was not made */
    Text printed;                   /* by the kernel's printf and DumpTensor */
    Text host_printed;              /* by the host code */
    double build_ms, host_ms;       /* on the host's CPU, never NPU time */

    Signature signature;
    struct Session *session; /* owns the report, and all that it points to */
} LaunchReport;

/* Runs one case. NULL means a wrong request or a failure of ours: whatever is wrong with the
 * operator itself is in the report. */
LaunchReport *simulator_launch(Simulator *simulator, const LaunchRequest *request, Error *error);

/* Gives back the memory of the tensors, whose data becomes NULL. */
void launch_report_drop_values(LaunchReport *report);

/* Accepts NULL. */
void launch_report_free(LaunchReport *report);
