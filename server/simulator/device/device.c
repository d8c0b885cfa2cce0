/* Runs a launch's blocks. Each block is a coroutine, so that it can wait for the others. A block
 * that never waits hands its stack and its UB on to the next, so most launches need only one. */
#include "simulator/device/device.h"

#include <stdlib.h>
#include <sys/mman.h>
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#endif

#include "core/base/arithmetic.h"
#include "simulator/device/device_state.h"
#include "simulator/device/flags.h"
#include "simulator/device/global_memory.h"

enum {
    STACK_SIZE = 2 << 20,
    STACK_GUARD_SIZE = 1 << 16,
    SCHEDULER_STACK_SIZE = 1 << 14, /* more than the functions under device_launch use */
};

/* An abandoned launch jumps out of its functions. AddressSanitizer cannot follow a jump between
 * stacks, so it must be told that their variables are gone. */
static void forget_frames(const void *bottom, size_t size)
{
#ifdef ASAN_UNPOISON_MEMORY_REGION
    ASAN_UNPOISON_MEMORY_REGION(bottom, size);
#endif
    (void)bottom;
    (void)size;
}

static void free_block(RunningBlock *block)
{
    if (block->stack != MAP_FAILED) {
        forget_frames(block->stack, STACK_SIZE);
        munmap(block->stack, STACK_SIZE);
    }
    free(block->variables);
    free(block->core.ub);
    free(block);
}

/* The 310B has 8 KiB past its stated UB, which Huawei's API keeps for itself (TMP_UB_OFFSET). */
static uint64_t existing_ub(const Chip *chip)
{
    return chip->ub + (chip->family->generation == GENERATION_310B ? 8 * KIB : 0);
}

static RunningBlock *add_block(Device *device)
{
    const Chip *chip = device->options.chip;
    RunningBlock *block = calloc(1, sizeof *block);
    if (!block) {
        return NULL;
    }
    block->stack = mmap(NULL, STACK_SIZE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    block->core.ub_size = existing_ub(chip);
    block->core.ub = aligned_alloc(REPEAT_BYTES, round_up(block->core.ub_size, REPEAT_BYTES));
    if (!block->core.ub || block->stack == MAP_FAILED ||
        mprotect(block->stack, STACK_GUARD_SIZE, PROT_NONE) != 0) {
        free_block(block);
        return NULL;
    }
    block->core.device = device;
    block->core.chip = chip;
    block->core.listener = device->options.listener;
    block->core.ub_touched = UINT64_MAX;
    while (UINT64_C(64) << block->core.piece_bits < block->core.ub_size) {
        block->core.piece_bits++;
    }
    block->core.has_values = !device->options.addresses_only;
    RunningBlock **last = &device->blocks;
    while (*last) {
        last = &(*last)->next;
    }
    return *last = block;
}

Device *device_create(const DeviceOptions *options, Error *error)
{
    Device *device = calloc(1, sizeof *device);
    if (device) {
        device->options = *options;
        device->running = add_block(device);
    }
    if (!device || !device->running) {
        free(device);
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    return device;
}

void device_destroy(Device *device)
{
    if (!device) {
        return;
    }
    for (RunningBlock *block = device->blocks, *next = NULL; block; block = next) {
        next = block->next;
        free_block(block);
    }
    device_unmap_regions(device);
    free(device->loaded_variables);
    free(device);
}

const DeviceOptions *device_options(const Device *device)
{
    return &device->options;
}

const LaunchSummary *device_summary(const Device *device)
{
    return &device->summary;
}

uint64_t device_running_block(const Device *device, TsSite *latest_call)
{
    *latest_call = device->running->core.site;
    return device->running->core.block;
}

static void run_block(Device *device, Core *core)
{
    core_reset(core, device->next_block++);
    kernel_variables_load(device->variables, device->loaded_variables);
    core->site = (TsSite){.device = device};
    core_emit(core, (Event){.kind = EVENT_BLOCK_BEGIN});
    device->entry(device, device->arguments);
    core->tile = 0;
    flags_report_left_set(core);
    core->site = (TsSite){.device = device};
    core_emit(core, (Event){.kind = EVENT_BLOCK_END});
    device->summary.finished_blocks++;
}

/* makecontext passes only ints, so the device comes in two halves. */
static void run_blocks(unsigned high, unsigned low)
{
    Device *device =
        (Device *)((uintptr_t)high << 32 | low); /* NOLINT(performance-no-int-to-ptr) */
    while (device->next_block < device->options.block_dim) {
        run_block(device, &device->running->core);
    }
}

static void resume(Device *device, RunningBlock *block)
{
    block->waiting = false;
    device->running = block;
    swapcontext(&device->scheduler, &block->context);
}

static void begin(Device *device, RunningBlock *block)
{
    getcontext(&block->context);
    block->context.uc_stack = (stack_t){.ss_sp = block->stack, .ss_size = STACK_SIZE};
    block->context.uc_link = &device->scheduler;
    makecontext(&block->context, (void (*)(void))run_blocks, 2, (unsigned)((uintptr_t)device >> 32),
                (unsigned)(uintptr_t)device);
    resume(device, block);
}

static void require_memory(Device *device, bool is_there)
{
    if (!is_there) {
        core_refuse(&device->running->core, FAULT_NOT_MODELLED,
                    "Tilescope ran out of memory for the blocks of this launch.");
    }
}

static void *room_for_variables(Device *device)
{
    void *room = malloc(larger(device->variables.size, 1));
    require_memory(device, room != NULL);
    return room;
}

static void begin_all(Device *device)
{
    device->loaded_variables = room_for_variables(device);
    kernel_variables_save(device->variables, device->loaded_variables);
    while (device->next_block < device->options.block_dim) {
        RunningBlock *block = device->running->waiting ? add_block(device) : device->running;
        require_memory(device, block != NULL);
        block->variables = room_for_variables(device);
        begin(device, block);
    }
}

/* Lets the blocks go on from the point at which they all wait. False if none waits. */
static bool release_all(Device *device)
{
    uint64_t waiting = 0;
    RunningBlock *first = NULL;
    for (RunningBlock *block = device->blocks; block; block = block->next) {
        waiting += block->waiting;
        first = first || !block->waiting ? first : block;
    }
    if (first && waiting < device->options.block_dim) {
        core_refuse(&first->core, FAULT_DEADLOCK,
                    "Only %ju of the %ju blocks reach this point, so they wait for ever. Every "
                    "block must call SyncAll the same number of times, even one with no work.",
                    waiting, device->options.block_dim);
    }
    for (RunningBlock *block = first; block; block = block->next) {
        resume(device, block);
    }
    return first != NULL;
}

static bool run_until_stopped(Device *device)
{
    if (sigsetjmp(device->stop, true) != 0) {
        forget_frames((char *)__builtin_frame_address(0) - SCHEDULER_STACK_SIZE,
                      SCHEDULER_STACK_SIZE);
        return false;
    }
    begin_all(device);
    while (release_all(device)) {
    }
    return true;
}

bool device_launch(Device *device, TsKernelEntry *entry, void *const *arguments)
{
    device->next_block = device->options.first_block;
    device->entry = entry;
    device->arguments = arguments;
    device->variables = kernel_variables_find(entry);
    bool finished = run_until_stopped(device);
    if (device->loaded_variables) {
        kernel_variables_load(device->variables, device->loaded_variables);
    }
    return finished;
}
