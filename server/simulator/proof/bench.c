#include "simulator/proof/bench.h"

#include <stdio.h>

#include "core/base/arithmetic.h"
#include "planner/prove/telling.h"
#include "simulator/engine/launch_command.h"
#include "simulator/values/known_operator.h"

/* A request, and all that it points to. */
typedef struct {
    LaunchRequest request;
    TensorRequest tensors[OUTPUT_PARAMETER + 1];
    char lists[TRACED_INPUTS][MAX_PERIOD * VALUE_TEXT_SIZE];
} Order;

static void start_order(const Bench *bench, const InputShapes *shapes, Order *order)
{
    const OperatorProofRequest *asked = bench->request;
    order->request = (LaunchRequest){.project = asked->project,
                                     .chip = asked->chip,
                                     .tensors = order->tensors,
                                     .tensor_count = COUNT_OF(order->tensors),
                                     .attributes = asked->attributes,
                                     .attribute_count = asked->attribute_count,
                                     .time_limit = asked->time_limit};
    for (size_t i = 0; i < COUNT_OF(order->tensors); i++) {
        const Parameter *parameter = &bench->report->signature.parameters[i];
        order->tensors[i] = (TensorRequest){.name = parameter->name,
                                            .shape = i < TRACED_INPUTS ? &shapes->of[i] : NULL,
                                            .dtype = &parameter->dtypes[bench->variant->variant]};
    }
}

static void order_sample(const Bench *bench, const Sample *sample, Order *order)
{
    start_order(bench, &sample->shapes, order);
    for (size_t input = 0; input < TRACED_INPUTS; input++) {
        char *end = order->lists[input];
        order->tensors[input].elements = end;
        size_t count = smaller(sample->periods[input], shape_elements(&sample->shapes.of[input]));
        for (size_t i = 0; i < count; i++) {
            telling_format(sample->values[input][i], bench->variant->claim.dtype, end);
            end += strlen(end);
            *end++ = i + 1 < count ? ',' : '\0';
        }
    }
}

static bool is_memory_fault(FaultCode code)
{
    return code == FAULT_UB_OVERFLOW || code == FAULT_UB_OUT_OF_BOUNDS ||
           code == FAULT_GM_OUT_OF_BOUNDS || code == FAULT_MISALIGNED || code == FAULT_UNCOVERED ||
           code == FAULT_UNINITIALISED || code == FAULT_OVERLAP || code == FAULT_OPERAND_OVERLAP;
}

static bool has_every_pair(const Bench *bench)
{
    const CaseTensor *output = &bench->launch->a_case.tensors[OUTPUT_PARAMETER];
    return output->present && shape_elements(&output->shape) == bench->broadcast.elements;
}

static Soundness judge(Bench *bench)
{
    const LaunchReport *launch = bench->launch;
    bench->fault = NULL;
    for (size_t i = 0; i < launch->findings.count; i++) {
        const OperatorFinding *finding = &launch->findings.items[i];
        bool is_error = finding->severity == SEVERITY_ERROR && finding->code != FAULT_WRONG_RESULT;
        if (finding->code == FAULT_NOT_MODELLED ||
            (is_error && (is_memory_fault(finding->code) || !launch->finished))) {
            bench->fault = finding;
            return LAUNCH_AVOIDED;
        }
        bench->fault = is_error && !bench->fault ? finding : bench->fault;
    }
    if (!launch->finished || !has_every_pair(bench) || !launch->tensors[OUTPUT_PARAMETER].data) {
        return LAUNCH_DECLINED;
    }
    return bench->fault ? LAUNCH_DOUBTFUL : LAUNCH_SOUND;
}

static bool launch(Bench *bench, const Order *order)
{
    bench->launch = broadcast_shapes(order->tensors[0].shape, order->tensors[1].shape, NULL,
                                     &bench->broadcast, bench->error)
                        ? session_launch(bench->session, &order->request, bench->error)
                        : NULL;
    bench->report->cases += !order->request.tiling_only;
    return bench->launch != NULL;
}

Soundness bench_run_sample(Bench *bench, const Sample *sample, ObserverKind observer)
{
    Order order;
    order_sample(bench, sample, &order);
    order.request.observation = (ObserverRequest){observer, bench->relays, sizeof *bench->relays};
    return launch(bench, &order) ? judge(bench) : LAUNCH_FAILED;
}

Soundness bench_run_tensors(Bench *bench, const Tensor inputs[TRACED_INPUTS])
{
    const InputShapes shapes = {{inputs[0].shape, inputs[1].shape}};
    Order order;
    start_order(bench, &shapes, &order);
    order.tensors[0].values = &inputs[0];
    order.tensors[1].values = &inputs[1];
    return launch(bench, &order) ? judge(bench) : LAUNCH_FAILED;
}

Soundness bench_infer(Bench *bench, const InputShapes *shapes, bool *broadcasts)
{
    Order order;
    start_order(bench, shapes, &order);
    order.request.tiling_only = true;
    if (!launch(bench, &order)) {
        return LAUNCH_FAILED;
    }
    *broadcasts = has_every_pair(bench);
    return LAUNCH_SOUND;
}

Example bench_example(const Bench *bench, const Sample *sample, uint64_t element)
{
    Bits pair[TRACED_INPUTS];
    for (int i = 0; i < TRACED_INPUTS; i++) {
        pair[i] =
            sample->values[i][broadcast_source(&bench->broadcast, i, element) % sample->periods[i]];
    }
    return (Example){pair[0], pair[1],
                     tensor_get(&bench->launch->tensors[OUTPUT_PARAMETER], element),
                     claim_answer(&bench->variant->claim, pair[0], pair[1])};
}

void bench_add_command(const Bench *bench, const Sample *sample, Text *out)
{
    const Signature *signature = &bench->report->signature;
    const VariantProof *variant = bench->variant;
    Order order;
    order_sample(bench, sample, &order);
    order.request.dtype = order.tensors[0].dtype;
    order.tensors[0].dtype = order.tensors[1].dtype = NULL;

    char expression[3 * API_NAME_SIZE];
    snprintf(expression, sizeof expression, "%s %s %s", signature->parameters[0].name,
             comparison_sign(variant->claim.op), signature->parameters[1].name);
    const Expectation expectation = {NULL, expression};
    Operator known;
    order.request.expectations = &expectation;
    order.request.expectation_count =
        !known_operator_find(signature, variant->variant, &known) || known != variant->claim.op;
    add_launch_command(out, bench->request->folder, bench->request->chip_word, &order.request,
                       bench->launch);
}

Claim bench_claim(const Bench *bench, const Path *path)
{
    Claim claim = bench->variant->claim;
    claim.program = &path->program;
    return claim;
}
