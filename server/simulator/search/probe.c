#include "simulator/search/probe.h"

#include "simulator/engine/launch_body.h"

enum {
    MAX_REPEATED_ELEMENTS = 1 << 27
};

static Shape shape_of(const ShapePattern *pattern, const uint64_t *lengths)
{
    Shape shape = {.rank = pattern->rank};
    for (int axis = 0; axis < pattern->rank; axis++) {
        int free = pattern->axes[axis].free;
        shape.axes[axis] = free == FIXED_LENGTH ? pattern->axes[axis].length : lengths[free];
    }
    return shape;
}

static uint64_t count_elements(const ShapePattern *pattern, const uint64_t *lengths)
{
    const Shape shape = shape_of(pattern, lengths);
    uint64_t count = 1;
    for (int axis = 0; axis < shape.rank; axis++) {
        count = checked_multiply(count, shape.axes[axis], &count) ? smaller(count, MAX_ELEMENTS)
                                                                  : MAX_ELEMENTS;
    }
    return count;
}

uint64_t probe_elements(const Probe *probe)
{
    const ShapePattern *patterns = probe->setting->layout.tensors;
    uint64_t most = 0;
    for (size_t i = 0; i < MAX_PARAMETERS; i++) {
        most =
            patterns[i].is_set ? larger(most, count_elements(&patterns[i], probe->lengths)) : most;
    }
    return most;
}

bool probe_is_empty(const Probe *probe)
{
    const ShapePattern *patterns = probe->setting->layout.tensors;
    bool empty = false;
    for (size_t i = 0; i < MAX_PARAMETERS; i++) {
        empty |= patterns[i].is_set && count_elements(&patterns[i], probe->lengths) == 0;
    }
    return empty;
}

void probe_set_length(Probe *probe, size_t index, uint64_t wanted)
{
    const FreeLength *free = &probe->setting->layout.free[index];
    probe->lengths[index] = round_up(larger(smaller(wanted, free->most), free->least), free->step);
}

const ValueRange *stated_range(const Search *search, const Claim *claim, size_t input)
{
    const CheckRequest *request = search->request;
    const ValueRange *range = claim->ranges[input].is_set ? &claim->ranges[input] : NULL;
    for (const GivenRange *given = request->ranges; given < request->ranges + request->range_count;
         given++) {
        if (given->name && strcmp(given->name, search->signature.parameters[input].name) == 0) {
            return &given->range;
        }
        range = given->name ? range : &given->range;
    }
    return range;
}

/* Whether the first input's type leaves this tensor's open. */
static bool needs_own_dtype(const Signature *signature, size_t variant, size_t index)
{
    const DType *firsts = signature->parameters[0].dtypes,
                *owns = signature->parameters[index].dtypes;
    bool differs = false;
    for (size_t other = 0; other < signature->variant_count; other++) {
        differs |= firsts[other] == firsts[variant] && owns[other] != owns[variant];
    }
    return differs;
}

/* The shape that all inputs with a pattern have, or NULL. */
static const Shape *common_shape(const Signature *signature, const Layout *layout,
                                 const Shape *shapes)
{
    const Shape *common = NULL;
    for (size_t i = 0; i < signature->input_count; i++) {
        if (layout->tensors[i].is_set && common && !shape_equal(common, &shapes[i])) {
            return NULL;
        }
        common = layout->tensors[i].is_set ? &shapes[i] : common;
    }
    return common;
}

/* The request says no more than it must, so that the command which repeats it is short. */
static void add_tensor(const Search *search, const Track *track, const Setting *setting,
                       size_t index, ProbeRequest *made)
{
    const Parameter *parameter = &search->signature.parameters[index];
    size_t variant = track->coverage->variant;
    bool is_input = !parameter->is_output, has_shape = setting->layout.tensors[index].is_set;
    const char *elements = is_input ? setting->texts[FIRST_INPUT_CONTROL + index] : NULL;
    if (is_input && !has_shape && !elements) {
        return;
    }
    bool takes_common_shape =
        is_input && made->request.shape && !elements && parameter->presence != PRESENCE_OPTIONAL;
    const TensorRequest tensor = {
        .name = parameter->name,
        .shape = has_shape && !takes_common_shape ? &made->shapes[index] : NULL,
        .dtype = needs_own_dtype(&search->signature, variant, index) ? &parameter->dtypes[variant]
                                                                     : NULL,
        .elements = elements,
        .range = is_input && !elements ? stated_range(search, setting->claim, index) : NULL};
    if (tensor.shape || tensor.dtype || tensor.elements || tensor.range) {
        made->tensors[made->request.tensor_count++] = tensor;
    }
}

void probe_request(const Search *search, const Track *track, const Probe *probe, ProbeRequest *made)
{
    const CheckRequest *check = search->request;
    const Signature *signature = &search->signature;
    const Setting *setting = probe->setting;
    const Claim *claim = setting->claim;
    for (size_t i = 0; i < signature->parameter_count; i++) {
        made->shapes[i] = shape_of(&setting->layout.tensors[i], probe->lengths);
    }
    made->tolerances = claim->tolerances;
    tolerances_set_floats(&made->tolerances, check->tolerance);
    bool is_given = check->expectation_count > 0;
    made->request = (LaunchRequest){
        .project = check->project,
        .chip = track->chip,
        .dtype = &signature->parameters[0].dtypes[track->coverage->variant],
        .shape = common_shape(signature, &setting->layout, made->shapes),
        .seed = check->seed,
        .values = probe->values,
        .tensors = made->tensors,
        .attributes = made->attributes,
        .tiling_only = probe->tiling_only,
        .addresses_only = probe->addresses_only,
        .last_block_only = probe->last_block_only,
        .tolerates_spare_room = setting->layout.free_count > 0,
        .max_calls = probe->max_calls,
        .expectations = is_given ? check->expectations : claim->expectations,
        .expectation_count = is_given                     ? check->expectation_count
                             : setting->ignores_reference ? 0
                                                          : claim->expectation_count,
        .tolerances = &made->tolerances,
        .other_cores = probe->compares_cores,
        .time_limit = check->time_limit};
    for (size_t i = 0; i < signature->parameter_count; i++) {
        add_tensor(search, track, setting, i, made);
    }
    for (size_t i = 0; i < signature->attribute_count; i++) {
        if (setting->texts[i]) {
            made->attributes[made->request.attribute_count++] =
                (AttributeRequest){signature->attributes[i].name, setting->texts[i]};
        }
    }
}

void add_probe_launch(Text *out, const Search *search, const Track *track, const Probe *probe)
{
    if (probe_elements(probe) <= MAX_REPEATED_ELEMENTS) {
        ProbeRequest made;
        probe_request(search, track, probe, &made);
        add_launch_body(out, &made.request);
    }
}
