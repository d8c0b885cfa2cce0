#include "simulator/proof/spread.h"

#include "core/base/arithmetic.h"
#include "planner/prove/telling.h"
#include "simulator/proof/findings.h"
#include "simulator/proof/paths.h"

enum {
    PLAIN_VALUES = 5,     /* the first few telling values */
    MOST_STEERED = 70000, /* elements. Scalar code is too slow for more. */
    MOST_ELEMENTS = 1 << 20,
    CORE_SHARE = 2048, /* elements that most operators give a core as one tile, or a few */
    LARGE_CORE_SHARE = 16384,
    LEAST_LARGE = 1 << 18,
    RAGGED_END = 4099,
};

/* Around 32 B, a repeat and the usual tile lengths, in every type. */
static const Shape equal_shapes[] = {
    {1, {1}},     {1, {7}},       {1, {31}},      {1, {32}},          {1, {33}},    {1, {64}},
    {1, {127}},   {1, {128}},     {1, {255}},     {1, {256}},         {1, {257}},   {1, {1000}},
    {1, {1024}},  {1, {2048}},    {1, {2079}},    {1, {4096}},        {1, {5000}},  {1, {8192}},
    {1, {12288}}, {2, {8, 2048}}, {3, {3, 5, 7}}, {4, {2, 4, 8, 32}}, {1, {20011}}, {1, {65536}},
};

/* Each is also tried with its inputs exchanged. The last three give an output of less than 32 B,
 * and narrow and wide rows that fill several tiles and end raggedly. */
static const InputShapes broadcast_pairs[] = {
    {{{2, {1, 64}}, {2, {5, 64}}}},   {{{2, {5, 1}}, {2, {5, 64}}}},
    {{{1, {1}}, {1, {1000}}}},        {{{1, {1}}, {1, {16384}}}},
    {{{1, {37}}, {2, {9, 37}}}},      {{{2, {1, 2048}}, {2, {8, 2048}}}},
    {{{2, {64, 1}}, {2, {1, 256}}}},  {{{3, {3, 1, 32}}, {3, {3, 5, 32}}}},
    {{{2, {2, 1}}, {2, {1, 3}}}},     {{{2, {1, 5}}, {2, {13001, 5}}}},
    {{{2, {3, 1}}, {2, {3, 21001}}}},
};

static InputShapes exchanged(InputShapes shapes)
{
    return (InputShapes){{shapes.of[1], shapes.of[0]}};
}

/* The two periods share no factor with each other, or with any tile. */
static Sample draw_sample(Bench *bench, const InputShapes *shapes)
{
    Bits values[MAX_TELLING_VALUES];
    size_t count = smaller(telling_values(bench->variant->claim.dtype, values), PLAIN_VALUES);
    Sample sample = {*shapes, .periods = {7, MAX_PERIOD}};
    for (size_t input = 0; input < TRACED_INPUTS; input++) {
        for (size_t i = 0; i < sample.periods[input]; i++) {
            sample.values[input][i] = values[random_between(&bench->random, 0, count - 1)];
        }
    }
    return sample;
}

static bool visit(Bench *bench, const InputShapes *shapes)
{
    const Sample sample = draw_sample(bench, shapes);
    Soundness soundness = bench_run_sample(bench, &sample, OBSERVER_LINEAGE);
    if (soundness == LAUNCH_FAILED) {
        return false;
    }
    if (bench->fault) {
        findings_add_fault(bench, shapes);
    }
    bench->variant->avoided_cases += soundness == LAUNCH_AVOIDED;
    bench->variant->cases += soundness > LAUNCH_AVOIDED;
    return soundness <= LAUNCH_AVOIDED || paths_collect(bench, &sample);
}

/* Each further case would only take as long again, to end in the same way. */
static bool is_hopeless(const Bench *bench)
{
    return bench->launch && bench->variant->cases == 0 &&
           (bench->launch->ran_out_of_time ||
            (bench->fault && bench->fault->code == FAULT_BUILD_FAILED));
}

static bool visit_broadcasts(Bench *bench)
{
    bool by_rows = false, by_columns = false;
    if (bench_infer(bench, &broadcast_pairs[0], &by_rows) == LAUNCH_FAILED ||
        bench_infer(bench, &broadcast_pairs[1], &by_columns) == LAUNCH_FAILED) {
        return false;
    }
    if (!by_rows || !by_columns) {
        report_unchecked(
            &bench->report->notes,
            "Inputs of different shapes, since the operator's shape inference does not "
            "broadcast them.");
        return true;
    }
    bool done = true;
    for (size_t i = 0; done && i < COUNT_OF(broadcast_pairs); i++) {
        const InputShapes other = exchanged(broadcast_pairs[i]);
        done = visit(bench, &broadcast_pairs[i]) && visit(bench, &other);
    }
    return done;
}

static bool visit_large(Bench *bench)
{
    uint64_t cores = chip_core_num(bench->request->chip);
    const uint64_t lengths[] = {cores * CORE_SHARE, cores * CORE_SHARE + RAGGED_END, LEAST_LARGE,
                                larger(cores * LARGE_CORE_SHARE, LEAST_LARGE) + RAGGED_END};
    bool done = true, is_steered = false;
    for (size_t i = 0; i < bench->variant->path_count; i++) {
        const Path *path = bench->variant->paths[i];
        is_steered |= path->kind == PATH_SCALAR && path->program.instruction_count == 0 &&
                      bench->leads[i]->seats.count == MAX_SEATS;
    }
    for (size_t i = 0; done && i < COUNT_OF(lengths); i++) {
        const Shape shape = {1, {smaller(lengths[i], is_steered ? MOST_STEERED : MOST_ELEMENTS)}};
        done = visit(bench, &(InputShapes){{shape, shape}});
    }
    return done;
}

bool spread_survey(Bench *bench)
{
    for (size_t i = 0; i < COUNT_OF(equal_shapes); i++) {
        if (!visit(bench, &(InputShapes){{equal_shapes[i], equal_shapes[i]}})) {
            return false;
        }
        if (is_hopeless(bench)) {
            return true;
        }
    }
    return visit_large(bench) && visit_broadcasts(bench);
}
