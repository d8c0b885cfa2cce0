#include "planner/model/pipeline.h"

#include "core/base/arithmetic.h"
#include "planner/model/rates.h"
#include "planner/plan/axes.h"

enum {
    SETTLED_TILES = 3, /* after these, each tile ends one step later than the one before */
};

/* The share of a tile's elements that are distinct in an input which is broadcast. */
static double distinct_share(const Kernel *kernel, const Plan *plan, int input)
{
    const Broadcast *broadcast = &kernel->broadcast;
    double share = 1;
    int from = plan->split.axis == NO_AXIS ? broadcast->rank - 1 : plan->split.axis;
    for (int axis = from; axis < broadcast->rank; axis++) {
        share /= broadcast->strides[input][axis] ? 1 : (double)broadcast->axes[axis];
    }
    return share;
}

/* A copy that starts off a 512 B boundary moves 512 B more. */
static double straddled_bytes(const Plan *plan, unsigned size)
{
    const BlockRun *run = plan->runs;
    uint64_t starts =
        (run->count > 1 ? run->length : 0) | (run->full_tiles ? plan->tile_length : 0);
    return starts * size % FAST_COPY_UNIT ? FAST_COPY_UNIT : 0;
}

static void add_copies(const Workload *workload, const Plan *plan, TileCost *cycles)
{
    const Costs *costs = workload->costs;
    const Kernel *kernel = workload->kernel;
    for (int index = 0; index < kernel->program.buffer_count; index++) {
        Slot slot = (Slot)index;
        const Buffer *buffer = &kernel->program.buffers[slot];
        BufferUse use = buffer_use(kernel, plan, slot);
        if (use == USE_TEMPORARY) {
            continue;
        }
        Stage stage = buffer->role == ROLE_INPUT ? STAGE_COPY_IN : STAGE_COPY_OUT;
        double rate = stage == STAGE_COPY_IN ? workload->in_rate : costs->out_rate;
        unsigned size = dtype_size(buffer->dtype);
        double share = use == USE_STREAMED
                           ? 1
                           : distinct_share(kernel, plan, kernel_input_index(kernel, slot));
        cycles->per_element.stage[stage] += share * size / rate;
        if (use == USE_KEPT) {
            cycles->per_block += costs->copy_cycles;
        } else {
            cycles->per_tile.stage[stage] +=
                costs->copy_cycles + straddled_bytes(plan, size) / rate;
        }
    }
}

static void add_computing(const Workload *workload, const Plan *plan, TileCost *cycles)
{
    const Costs *costs = workload->costs;
    ElementWork work = workload->work;
    double padding = (double)plan->split.pitch / (double)plan->split.row;
    double *per_element = &cycles->per_element.stage[STAGE_VECTOR];
    cycles->per_tile.stage[STAGE_VECTOR] = work.instructions * INSTRUCTION_CYCLES;
    *per_element = padding * (double)work.vector_bytes / REPEAT_BYTES * costs->repeat_cycles;
    if (work.uses_scalar_unit) {
        *per_element += costs->scalar_cycles;
    }
    const Broadcast *broadcast = &workload->kernel->broadcast;
    if (broadcast->rank > 1) {
        *per_element += costs->row_cycles / (double)broadcast->axes[broadcast->rank - 1];
    }
}

static TileCost scaled(TileCost cost, double copies, double computing)
{
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        cost.per_tile.stage[stage] *= stage == STAGE_VECTOR ? computing : copies;
        cost.per_element.stage[stage] *= stage == STAGE_VECTOR ? computing : copies;
    }
    cost.per_block *= copies;
    return cost;
}

TileCost tile_cost(const Workload *workload, const Plan *plan)
{
    TileCost cycles = {.buffers = plan->buffers};
    add_copies(workload, plan, &cycles);
    add_computing(workload, plan, &cycles);
    return scaled(cycles, workload->cycle_us, workload->cycle_us);
}

TileCost tile_cost_slowed(TileCost cost, double factor)
{
    return scaled(cost, factor, 1);
}

/* This is quicker than fmax, which calls the library in order to handle NaN. */
static double later(double a, double b)
{
    return a > b ? a : b;
}

static double stage_time(const TileCost *cost, Stage stage, uint64_t length)
{
    return cost->per_tile.stage[stage] + cost->per_element.stage[stage] * (double)length;
}

/* A stage waits for the stage before it, for its own `previous` tile, and for the next stage to be
 * done with the `holder` of the buffer that it writes to. */
static inline TileTimes time_tile(const TileCost *cost, const StageTimes *previous,
                                  const StageTimes *holder, uint64_t length)
{
    TileTimes times;
    double ready = cost->per_block;
#pragma GCC unroll 3
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        double freed = stage + 1 < STAGE_COUNT ? holder->stage[stage + 1] : 0;
        times.start.stage[stage] = later(ready, later(previous->stage[stage], freed));
        ready = times.end.stage[stage] = times.start.stage[stage] + stage_time(cost, stage, length);
    }
    return times;
}

TileTimes pipeline_advance(Pipeline *pipeline, const TileCost *cost, uint64_t length)
{
    uint64_t index = pipeline->tiles++;
    TileTimes times = time_tile(cost, &pipeline->ends[(index - 1) % MAX_QUEUE_DEPTH],
                                &pipeline->ends[(index - cost->buffers) % MAX_QUEUE_DEPTH], length);
    pipeline->ends[index % MAX_QUEUE_DEPTH] = times.end;
    return times;
}

/* The time from one tile to the next. With one buffer, computing overlaps neither copy. */
static double steady_step(const TileCost *cost, uint64_t length)
{
    double copy =
        later(stage_time(cost, STAGE_COPY_IN, length), stage_time(cost, STAGE_COPY_OUT, length));
    double vector = stage_time(cost, STAGE_VECTOR, length);
    return cost->buffers == 1 ? copy + vector : later(copy, vector);
}

double block_time(const TileCost *cost, const Plan *plan, const BlockRun *run)
{
    uint64_t full_tiles = smaller(run->full_tiles, SETTLED_TILES);
    uint64_t tiles = full_tiles + (run->last_tile > 0);
    StageTimes ends[1 + SETTLED_TILES + 1]; /* of no tile, and then of each */
    ends[0] = (StageTimes){0};
    for (uint64_t tile = 1; tile <= tiles; tile++) {
        uint64_t length = tile <= full_tiles ? plan->tile_length : run->last_tile;
        ends[tile] =
            time_tile(cost, &ends[tile - 1], &ends[excess(tile, cost->buffers)], length).end;
    }
    return ends[tiles].stage[STAGE_COPY_OUT] +
           (double)excess(run->full_tiles, SETTLED_TILES) * steady_step(cost, plan->tile_length);
}

/* A stage starts once the first tile has come through the stages before it. It then works on every
 * tile, and each later stage has at least its fixed cost left. With one buffer, computing overlaps
 * neither copy. */
double least_block_time(const TileCost *cost, double length, uint64_t buffers, uint64_t tile_length)
{
    const double *fixed = cost->per_tile.stage, *each = cost->per_element.stage;
    double first = length < (double)tile_length ? length : (double)tile_length;
    double further_tiles = tile_length ? length / first - 1 : 0;
    double all_fixed = cost->per_block, before = 0, longest = 0;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        all_fixed += fixed[stage];
        longest = later(longest, before + further_tiles * fixed[stage] + length * each[stage]);
        before += first * each[stage];
    }
    double serial =
        length * (later(each[STAGE_COPY_IN], each[STAGE_COPY_OUT]) + each[STAGE_VECTOR]);
    return all_fixed + (buffers == 1 ? later(longest, serial) : longest);
}

StageTimes block_busy(const TileCost *cost, const Plan *plan, const BlockRun *run)
{
    StageTimes busy = {.stage[STAGE_COPY_IN] = cost->per_block};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        busy.stage[stage] += (double)run->full_tiles * stage_time(cost, stage, plan->tile_length) +
                             (run->last_tile ? stage_time(cost, stage, run->last_tile) : 0);
    }
    return busy;
}
