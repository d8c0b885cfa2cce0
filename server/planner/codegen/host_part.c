#include "planner/codegen/host_part.h"

#include <math.h>

#include "core/base/arithmetic.h"
#include "planner/codegen/elementwise_kernel.h"
#include "planner/model/planner.h"
#include "planner/plan/ub.h"

/* The exported rule is blocks = ceil(sqrt(elements / k)). This finds the k at which the rule agrees
 * with the planner, at the first length for which the planner uses a third of the cores. That
 * length is in the middle of the range that the rule covers. */
static double typical_constant(const Draft *draft, Kernel kernel)
{
    const Costs costs = calibrations_costs(draft->model, &kernel.chip);
    const PlanRequest request = {.copy = draft->request->tiling.copy,
                                 .buffers = draft->export->plan.buffers};
    const Broadcast typical = kernel.broadcast;
    Shape shapes[INPUT_COUNT];
    double constant = 1;
    for (uint64_t elements = KIB; elements <= GIB; elements *= 2) {
        Plan plan;
        Error ignored;
        for (int i = 0; i < INPUT_COUNT; i++) {
            bool is_scalar = typical.rank == 1 && typical.strides[i][0] == 0;
            shapes[i] = (Shape){1, {is_scalar ? 1 : elements}};
        }
        if (!broadcast_shapes(&shapes[0], &shapes[1], NULL, &kernel.broadcast, &ignored) ||
            !planner_plan(&costs, &kernel, &request, &plan, &ignored)) {
            break;
        }
        constant = (double)elements / (double)(plan.block_dim * plan.block_dim);
        if (3 * plan.block_dim >= plan.load.cores) {
            break;
        }
    }
    return round(constant);
}

/* Returns the typical constant if it gives the plan's BLOCK_DIM. Otherwise it returns one from the
 * middle of the range of constants that do. */
static double constant_for_plan(const Export *export, double typical)
{
    double elements = (double)export->kernel.broadcast.elements;
    double blocks = (double)export->plan.block_dim;
    bool enough =
        export->plan.block_dim == export->plan.load.cores || typical * blocks * blocks >= elements;
    if (enough && typical > 0 && typical * (blocks - 1) * (blocks - 1) < elements) {
        return typical;
    }
    return elements / ((blocks - 0.5) * (blocks - 0.5));
}

static unsigned element_bits(const Buffer *buffer)
{
    return buffer->mask_only ? 1 : 8 * dtype_size(buffer->dtype);
}

static unsigned bits_of_all(const Buffer *buffers, int count)
{
    unsigned bits = 0;
    for (int i = 0; i < count; i++) {
        bits += element_bits(&buffers[i]);
    }
    return bits;
}

static bool has_same_buffers(const HostRow *row, const Program *program)
{
    bool same = row->buffer_count == program->buffer_count;
    for (int i = 0; same && i < row->buffer_count; i++) {
        same = element_bits(&row->buffers[i]) == element_bits(&program->buffers[i]) &&
               row->buffers[i].granule == program->buffers[i].granule;
    }
    return same;
}

/* Every family's operands are as large, but their padding and their temporaries may differ. */
static void merge_buffers(HostRow *row, const Program *program)
{
    bool is_first = row->buffer_count == 0;
    bool is_larger = bits_of_all(program->buffers, program->buffer_count) >
                     bits_of_all(row->buffers, row->buffer_count);
    row->families_differ |= !is_first && !has_same_buffers(row, program);
    uint64_t padding = 0;
    for (int i = 0; i < program->buffer_count; i++) {
        Buffer buffer = program->buffers[i];
        if (buffer.role == ROLE_TEMPORARY) {
            padding += buffer_bytes(&buffer, 1);
        } else {
            buffer.granule = (uint16_t)larger(buffer.granule, row->buffers[i].granule);
        }
        if (is_larger || buffer.role != ROLE_TEMPORARY) {
            row->buffers[i] = buffer;
        }
    }
    row->buffer_count = is_larger ? program->buffer_count : row->buffer_count;
    row->padding_bytes = larger(row->padding_bytes, padding);
}

void host_row_add(HostRow *row, const Draft *draft, const Kernel *kernel, bool is_planned)
{
    if (row->buffer_count == 0 || is_planned) {
        double typical = typical_constant(draft, *kernel);
        row->elements_per_squared_block =
            is_planned ? constant_for_plan(draft->export, typical) : typical;
    }
    row->spare_bytes = larger(row->spare_bytes, chip_usable_ub(&kernel->chip) - ub_usable(kernel));
    merge_buffers(row, &kernel->program);
}

void bind_host_row(Draft *draft, const HostRow *row)
{
    Text *out = binding_line(&draft->bindings, "variant_rows");
    text_add(out, "    {ge::DT_");
    write_cann_type(row->dtype, out);
    text_printf(out, ", %.9g, %ju, {", row->elements_per_squared_block,
                row->spare_bytes + (row->families_differ ? row->padding_bytes : 0));
    for (int i = 0; i < row->buffer_count; i++) {
        text_printf(out, "%s{%u, %u}",
                    i == 0  ? ""
                    : i % 8 ? ", "
                            : ",\n        ",
                    element_bits(&row->buffers[i]), row->buffers[i].granule);
    }
    text_add(out, "}},");
}

/* Into how many tiles the planner cut a short block: 1 if it did not. */
static uint64_t tiles_per_block(const Kernel *kernel, const Plan *plan)
{
    uint64_t longest = plan_longest_block(plan), fast = FAST_COPY_UNIT / kernel_narrowest(kernel);
    if (plan->tile_length == ub_tile_for_block(kernel, plan, longest)) {
        return 1;
    }
    uint64_t step = plan->split.slab > 1 ? plan->split.slab : fast;
    return plan->tile_length == round_up(divide_up(longest, 2), step) ? 2 : 4;
}

static void bind_output_types(const Interface *interface, size_t lead, Bindings *bindings)
{
    for (size_t i = interface->input_count; i < interface->tensor_count; i++) {
        const DType *dtypes = interface->tensors[i].dtypes;
        Text *out = binding_line(bindings, "output_types");
        text_printf(out, "    context->SetOutputDataType(%zu, ", i - interface->input_count);
        if (memcmp(dtypes, interface->tensors[lead].dtypes,
                   interface->variant_count * sizeof *dtypes) == 0) {
            text_printf(out, "context->GetInputDataType(%zu));", lead);
            continue;
        }
        /* Only an operator that replaces another has outputs whose types follow no rule. */
        for (size_t variant = 1; variant < interface->variant_count; variant++) {
            DType input = interface->tensors[lead].dtypes[variant];
            if (dtypes[variant] != dtypes[0] && input != interface->tensors[lead].dtypes[0]) {
                text_printf(out, "context->GetInputDataType(%zu) == DT_", lead);
                write_cann_type(input, out);
                text_add(out, " ? DT_");
                write_cann_type(dtypes[variant], out);
                text_add(out, " :\n                               ");
            }
        }
        text_add(out, "DT_");
        write_cann_type(dtypes[0], out);
        text_add(out, ");");
    }
}

/* Says when the kernel can expand every input with Gather. */
static void bind_gather_condition(const Interface *interface, Bindings *bindings)
{
    Text *out = binding(bindings, "gather_condition");
    for (size_t i = 0; i < interface->input_count; i++) {
        bool has_long = false;
        for (size_t variant = 0; variant < interface->variant_count; variant++) {
            has_long |= dtype_size(interface->tensors[i].dtypes[variant]) == sizeof(uint64_t);
        }
        if (has_long) {
            text_printf(out, "%svariant->buffers[%zu].bits < 64", out->length ? " && " : "", i);
        }
    }
    bool has_first_910 = false;
    for (size_t i = 0; i < interface->chip_count; i++) {
        has_first_910 |= interface->chips[i].family->generation == GENERATION_910;
    }
    if (has_first_910) {
        text_printf(out, "%splatform.GetSocVersion() != platform_ascendc::SocVersion::ASCEND910",
                    out->length ? " &&\n                   " : "");
    }
}

void bind_host(Draft *draft)
{
    const Export *export = draft->export;
    const Interface *interface = &export->interface;
    const PlanRequest *request = &draft->request->tiling;
    Bindings *bindings = &draft->bindings;
    bool broadcasts = export_broadcasts(draft->request, interface);
    uint64_t tiles = tiles_per_block(&export->kernel, &export->plan);
    bind_number(bindings, "lead", elementwise_lead(draft));
    bind_number(bindings, "stride_count", interface->input_count * MAX_RANK);
    bind_string(bindings, "axes_parameter", broadcasts ? "const Axes &axes, " : "");
    bind_string(bindings, "axes_argument", broadcasts ? "axes, " : "");
    bind_flag(bindings, "fixed_block_dim", request->block_dim != 0);
    bind_flag(bindings, "fixed_tile", request->tile_length != 0);
    bind_flag(bindings, "cut_block_tile", request->tile_length == 0 && tiles > 1);
    bind_number(bindings, "tiles_per_block", tiles);
    bind_gather_condition(interface, bindings);
    bind_output_types(interface, elementwise_lead(draft), bindings);
}
