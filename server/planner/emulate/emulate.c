#include "planner/emulate/emulate.h"

#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "core/base/clock.h"
#include "core/tensor/gather.h"
#include "planner/emulate/machine.h"
#include "planner/plan/check.h"
#include "planner/plan/coverage.h"
#include "planner/plan/ub.h"

enum {
    CACHE_LINE = 64
};

typedef struct {
    const Emulation *emulation;
    Sequence machine;
    uint8_t *memory; /* a UB for each worker */
    size_t ub_stride;
    size_t offsets[MAX_BUFFERS], sizes[MAX_BUFFERS]; /* of a buffer's first copy in a UB */
    uint64_t copies[MAX_BUFFERS];
    bool read_only[INPUT_COUNT]; /* the program never writes it */
    uint64_t compared;           /* how much of a tile Compare reaches */
} Cores;

static DType output_dtype(const Kernel *kernel)
{
    return operator_compares(kernel->op) ? kernel->program.buffers[SLOT_Y].dtype : kernel->dtype;
}

bool emulate_create_output(const Kernel *kernel, Tensor *output, Error *error)
{
    return tensor_create(output_dtype(kernel), &kernel->broadcast.output, output, error);
}

uint64_t emulate_footprint(const Kernel *kernel, const Pool *pool)
{
    return kernel->broadcast.elements * dtype_size(output_dtype(kernel)) +
           chip_usable_ub(&kernel->chip) * pool_threads(pool);
}

void emulate_poison(Tensor *output)
{
    memset(output->data, POISON_BYTE, tensor_bytes(output));
}

const char *emulate_isa(void)
{
    return simd_isa_name(simd_best_isa());
}

static uint64_t repeated_writes(const Kernel *kernel, const Plan *plan)
{
    DType output = kernel->program.buffers[SLOT_Y].dtype;
    return coverage_measure(plan, output, kernel->broadcast.elements).repeats;
}

bool emulate_accepts(const Kernel *kernel, const Plan *plan, Error *error)
{
    uint64_t elements = kernel->broadcast.elements;
    Findings findings;
    findings_clear(&findings);
    check_launch(kernel, plan, &findings);
    if (elements > 0 && findings.count > 0) {
        const Finding *finding = &findings.items[0];
        error_set(error, ERROR_UNSUPPORTED, NULL, "The plan cannot run (%s).", finding->code);
        error_add(error, "%s", finding->message);
        error_add(error, "%s", finding->fix);
        return false;
    }
    /* Overlapping blocks could make the work many times the tensor's size, so it has a limit. */
    uint64_t work = 0;
    for (const BlockRun *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        work += coverage_sum(plan, run, plan->tile_length, run->last_tile, elements);
    }
    return work <= larger(4 * elements, 64 * MIB) ||
           FAIL(error, ERROR_UNSUPPORTED, "tiling",
                "The blocks overlap so far that they would compute %ju elements for a tensor of "
                "%ju. {POST /plans} shows where; mend that first.",
                work, elements);
}

static bool is_cancelled(const Emulation *emulation)
{
    return emulation->cancel && atomic_load(emulation->cancel);
}

/* The part of a tile that a copy moves, as far as it lies within the tensors. */
static Range copied_part(const Emulation *emulation, Range tile, DType dtype)
{
    uint64_t room = emulation->kernel->broadcast.elements - tile.offset;
    return (Range){tile.offset, smaller(plan_copied(emulation->plan, dtype, tile.length), room)};
}

/* Whether an input is one value that never changes, so that its buffers are filled only once. */
static bool is_constant(const Cores *cores, int index)
{
    return cores->read_only[index] && shape_elements(&cores->emulation->inputs[index].shape) == 1;
}

/* Returns where the program finds an input's tile. If the whole tile is copied and the program only
 * reads it, the copy is skipped and the tensor itself is used. */
static uint8_t *copy_in(const Cores *cores, int index, Range tile, uint8_t *buffer)
{
    const Broadcast *broadcast = &cores->emulation->kernel->broadcast;
    const Tensor *input = &cores->emulation->inputs[index];
    if (is_constant(cores, index)) {
        return buffer;
    }
    Range part = copied_part(cores->emulation, tile, input->dtype);
    if (cores->read_only[index] && part.length >= tile.length) {
        const void *in_place = gather_in_place(broadcast, index, input, tile.offset, tile.length);
        if (in_place) {
            return (uint8_t *)in_place;
        }
    }
    gather(broadcast, index, input, part.offset, part.length, buffer);
    return buffer;
}

/* If Compare's count does not reach the end of a tile, the chip leaves the rest of the mask
 * unwritten. The emulator sets that part to 0. */
static void compute(const Cores *cores, uint8_t **buffers, uint64_t length)
{
    const Program *program = &cores->emulation->kernel->program;
    if (length <= cores->compared) {
        sequence_run(&cores->machine, buffers, length);
        return;
    }
    for (int i = 0; i < program->instruction_count; i++) {
        bool compares = program->instructions[i].opcode == OPCODE_COMPARE;
        sequence_step(&cores->machine, i, buffers, compares ? cores->compared : length);
        if (compares) {
            uint8_t *mask = buffers[program->instructions[i].dst];
            uint64_t first = cores->compared / 8; /* the first byte with an unwritten bit */
            mask[first] &= (uint8_t)((1U << cores->compared % 8) - 1);
            memset(mask + first + 1, 0, divide_up(length, 8) - first - 1);
        }
    }
}

static void run_tile(const Cores *cores, uint8_t **buffers, Range tile)
{
    for (int i = 0; i < INPUT_COUNT; i++) {
        buffers[SLOT_X1 + i] = copy_in(cores, i, tile, buffers[SLOT_X1 + i]);
    }
    const Tensor *output = cores->emulation->output;
    unsigned size = dtype_size(output->dtype);
    uint8_t *in_output = (uint8_t *)output->data + tile.offset * size;
    uint64_t copied = copied_part(cores->emulation, tile, output->dtype).length;
    if (copied == tile.length) {
        buffers[SLOT_Y] = in_output; /* which saves the copy */
        compute(cores, buffers, tile.length);
        return;
    }
    compute(cores, buffers, tile.length);
    /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): every program has a y. */
    memcpy(in_output, buffers[SLOT_Y], copied * size);
}

static void run_block(void *context, unsigned worker, size_t block)
{
    const Cores *cores = context;
    const Emulation *emulation = cores->emulation;
    const Kernel *kernel = emulation->kernel;
    double start = emulation->block_ms ? clock_thread_ms() : 0;

    uint8_t *ub = cores->memory + worker * cores->ub_stride, *buffers[MAX_BUFFERS] = {0};
    uint64_t turn = 0;
    for (TileWalk walk = plan_tiles(emulation->plan, block);
         tile_next(&walk) && walk.tile.offset < kernel->broadcast.elements &&
         !is_cancelled(emulation);
         turn++) {
        for (int slot = 0; slot < kernel->program.buffer_count; slot++) {
            buffers[slot] =
                ub + cores->offsets[slot] + turn % cores->copies[slot] * cores->sizes[slot];
        }
        run_tile(cores, buffers, walk.tile);
    }
    if (emulation->block_ms) {
        emulation->block_ms[block] = clock_thread_ms() - start;
    }
}

static void lay_out_ub(Cores *cores, const Kernel *kernel, const Plan *plan)
{
    size_t used = 0;
    for (int slot = 0; slot < kernel->program.buffer_count; slot++) {
        cores->offsets[slot] = used;
        cores->sizes[slot] = ub_bytes(kernel, plan, (Slot)slot);
        cores->copies[slot] = ub_copies(kernel, plan, (Slot)slot);
        used += cores->sizes[slot] * cores->copies[slot];
    }
    assert(used == ub_used(kernel, plan));
    cores->ub_stride = round_up(larger(used, 1), CACHE_LINE);
}

static void fill_constants(const Cores *cores, uint8_t *ub)
{
    for (int i = 0; i < INPUT_COUNT; i++) {
        const Tensor *input = &cores->emulation->inputs[i];
        size_t bytes = cores->sizes[SLOT_X1 + i] * cores->copies[SLOT_X1 + i];
        if (is_constant(cores, i)) {
            gather_copies(input->data, dtype_size(input->dtype), bytes,
                          ub + cores->offsets[SLOT_X1 + i]);
        }
    }
}

bool emulate(const Emulation *emulation, Error *error)
{
    const Kernel *kernel = emulation->kernel;
    const Plan *plan = emulation->plan;
    assert(kernel_has_recipe(kernel));
    if (!emulate_accepts(kernel, plan, error)) {
        return false;
    }
    Cores cores = {.emulation = emulation, .compared = plan_compared(kernel, plan)};
    machine_bind_chained(&cores.machine, &kernel->program, kernel->values);
    lay_out_ub(&cores, kernel, plan);
    for (int i = 0; i < INPUT_COUNT; i++) {
        cores.read_only[i] = !program_writes(&kernel->program, (Slot)(SLOT_X1 + i));
    }
    size_t bytes = cores.ub_stride * pool_threads(emulation->pool);
    cores.memory = aligned_alloc(CACHE_LINE, bytes);
    if (!cores.memory) {
        return FAIL_NO_MEMORY(error);
    }
    memset(cores.memory, 0, bytes);
    for (size_t start = 0; start < bytes; start += cores.ub_stride) {
        fill_constants(&cores, cores.memory + start);
    }
    for (uint64_t block = 0; emulation->block_ms && block < plan->block_dim; block++) {
        emulation->block_ms[block] = 0;
    }
    /* Blocks that write the same elements would race on the chip. Here they run in turn. */
    Pool *pool = repeated_writes(kernel, plan) > 0 ? NULL : emulation->pool;
    pool_run(pool, plan_working_blocks(plan), run_block, &cores);
    free(cores.memory);
    return !is_cancelled(emulation) || FAIL(error, ERROR_BUSY, NULL, "The work was cancelled.");
}
