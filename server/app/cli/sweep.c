#include "app/cli/sweep.h"

#include <unistd.h>

#include "app/api/sweep_json.h"
#include "app/cli/sweep_text.h"
#include "app/cli/terminal.h"
#include "core/json/write.h"

static void show_progress(void *context, size_t done, size_t total)
{
    (void)context;
    char line[MESSAGE_SIZE];
    message_format(line, sizeof line, "Points done: %zu of %zu", done, total);
    fprintf(stderr, CLEAR_LINE "%s\r", line);
}

CoreSweep *sweep_with_progress(Simulator *simulator, const LaunchRequest *launch,
                               Calibrations *model, Error *error)
{
    const CoreSweepRequest request = {.launch = *launch,
                                      .costs = calibrations_costs(model, launch->chip),
                                      .progress = isatty(STDERR_FILENO) ? show_progress : NULL};
    CoreSweep *sweep = simulator_sweep(simulator, &request, error);
    if (request.progress) {
        fputs(CLEAR_LINE, stderr);
    }
    return sweep;
}

static CoreSweep *run_sweep(const VerbCall *call, Error *error)
{
    Calibrations *model = calibrations_create(error);
    if (!model) {
        return NULL;
    }
    const VerbOptions *options = &call->options;
    const TensorOption *dtype = verb_options_general(options, TENSOR_DTYPE);
    const TensorOption *shape = verb_options_general(options, TENSOR_SHAPE);
    const TensorOption *range = verb_options_general(options, TENSOR_RANGE);
    const LaunchRequest launch = {.project = call->project,
                                  .chip = &call->chips[0],
                                  .dtype = dtype ? &dtype->dtype : NULL,
                                  .shape = shape ? &shape->shape : NULL,
                                  .seed = options->seed,
                                  .range = range ? &range->range : NULL,
                                  .tensors = call->tensors,
                                  .tensor_count = call->tensor_count,
                                  .attributes = options->attributes,
                                  .attribute_count = options->attribute_count,
                                  .block_dim = options->block_dim,
                                  .time_limit = &call->time_limit};
    CoreSweep *sweep = sweep_with_progress(call->simulator, &launch, model, error);
    calibrations_destroy(model);
    return sweep;
}

bool sweep_action(VerbCall *call, Outcome *outcome, Error *error)
{
    CoreSweep *sweep = run_sweep(call, error);
    if (!sweep) {
        return false;
    }
    Text out = {0};
    if (call->options.json) {
        open_object(&out, NULL);
        put_core_sweep_members(&out, sweep);
    } else {
        add_core_sweep_text(&out, sweep, call->project);
    }
    *outcome = sweep->launch->outcome;
    core_sweep_free(sweep);
    return verb_print(call, &out, error);
}
