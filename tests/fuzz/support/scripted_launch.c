#include "fuzz/support/scripted_launch.h"

#include <sys/mman.h>
#include <unistd.h>

#include "core/chip/catalogue.h"
#include "fuzz/support/fuzz.h"
#include "fuzz/support/scripted_kernel.h"
#include "planner/model/memory.h"
#include "planner/model/rates.h"
#include "simulator/check/checkers.h"
#include "simulator/contract/lineage.h"
#include "simulator/launch/observers.h"

enum {
    MOST_BLOCKS = 4,
    CORES = 3, /* so that some launches have more blocks than cores */
    MOST_ROUNDS = 4,
    MOST_UB_KIB = 64,
    MOST_WORK = 200000, /* in elements */
    EVENT_WORK = 32,
};

typedef struct {
    ScriptedLaunch *launch;
    Device *device;
    EventListener checkers;
    void *observers[OBSERVER_COUNT];
    uint64_t work;
} Listeners;

static void choose_chip(const uint64_t *numbers, ScriptedLaunch *launch)
{
    static const char *const names[] = {"910B1", "910A",     "310P3",
                                        "310B1", "910_9381", "950PR_9589"};
    static Catalogue *catalogue;
    static Model model;
    Error error;
    if (!catalogue) {
        expect_ok((catalogue = catalogue_create(&error)) && model_load(&model, &error));
    }
    Chip chip;
    expect_ok(catalogue_find(catalogue, names[numbers[0] % COUNT_OF(names)], NULL, &chip, &error));
    chip.ub = numbers[3] == 0 ? chip.ub : (16 + numbers[3] % MOST_UB_KIB) * KIB;
    launch->chip = chip_with_cores(&chip, CORES);
    launch->timing =
        (TimingOptions){&launch->chip, model_costs(&model, &chip), .advises = true, .traces = true};
}

static void add_regions(Device *device, KernelScript *kernel)
{
    static const Region regions[SCRIPTED_REGIONS] = {
        {"x1", REGION_INPUT, DTYPE_FLOAT16, .size = 2 * (size_t)SCRIPTED_OUTPUT_BYTES},
        {"x2", REGION_INPUT, DTYPE_FLOAT16, .size = 2 * (size_t)SCRIPTED_OUTPUT_BYTES},
        {"y", REGION_OUTPUT, DTYPE_BOOL, .size = SCRIPTED_OUTPUT_BYTES},
        {"workspace", REGION_WORKSPACE, DTYPE_NOT_MODELLED, .size = 1000},
        {"tiling", REGION_TILING, DTYPE_NOT_MODELLED, .size = 20},
    };
    Error error;
    uint64_t page = (uint64_t)getpagesize();
    int file = memfd_create("regions", MFD_CLOEXEC);
    expect(ftruncate(file, (off_t)(SCRIPTED_REGIONS * page)) == 0, "out of memory");
    for (size_t i = 0; i < SCRIPTED_REGIONS; i++) {
        const Region *region = device_add_region(device, &regions[i], file, i * page, &error);
        expect_ok(region);
        for (size_t at = 0; region->role == REGION_INPUT && at < region->size; at++) {
            region->bytes[at] = (uint8_t)(at * (37 + i));
        }
        kernel->regions[i] = (uintptr_t)region->kernel_address;
    }
    close(file);
}

static void hear(void *context, const Event *event)
{
    Listeners *listeners = context;
    if (listeners->work > MOST_WORK) {
        listeners->launch->is_endless = true;
        device_abandon(listeners->device);
    }
    listeners->work += EVENT_WORK + (event->kind == EVENT_STEP ? event->step->count : 0);
    listeners->checkers.hear(listeners->checkers.context, event);
    for (ObserverKind kind = OBSERVER_TIMING; kind < OBSERVER_COUNT; kind++) {
        observer_of(kind)->hear(listeners->observers[kind], event);
    }
}

static void observe(Listeners *listeners, KernelScript *kernel, bool auto_sync)
{
    static const Relays relays = {2,
                                  {{.at = {"kernel.cpp", 9}}, {{"kernel.cpp", 12}, true, OP_LESS}}};
    ScriptedLaunch *launch = listeners->launch;
    const ReplayQuestion replay = {.costs = launch->timing.costs,
                                   .cycle_us = cycle_time(&launch->timing.costs, &launch->chip),
                                   .l2 = memory_l2_size(&launch->chip),
                                   .cores = CORES,
                                   .auto_sync = auto_sync,
                                   .tries_scenarios = true,
                                   .traces = true};
    const void *questions[OBSERVER_COUNT] = {
        [OBSERVER_TIMING] = &replay, [OBSERVER_LINEAGE] = &relays};
    Error error;
    for (ObserverKind kind = OBSERVER_TIMING; kind < OBSERVER_COUNT; kind++) {
        expect_ok(listeners->observers[kind] =
                      observer_of(kind)->begin(questions[kind], listeners->device, &error));
    }
    launch->finished = device_launch(listeners->device, scripted_kernel, (void *[]){kernel});
    for (ObserverKind kind = OBSERVER_TIMING; kind < OBSERVER_COUNT; kind++) {
        observer_of(kind)->end(listeners->observers[kind], launch->finished,
                               &launch->observed[kind]);
    }
}

static bool is_well_worded(const Script *script)
{
    bool known = strcmp(script->items[0].word, "launch") == 0;
    for (size_t i = 1; known && i < script->count; i++) {
        known = scripted_kernel_knows(script->items[i].word);
    }
    return known;
}

bool scripted_launch(const Script *script, ScriptedLaunch *launch)
{
    if (!is_well_worded(script)) {
        return false;
    }
    const uint64_t *numbers = script->items[0].numbers;
    ChildAnswer *answer = calloc(1, sizeof *answer);
    expect(answer, "out of memory");
    *launch = (ScriptedLaunch){.answer = answer};
    choose_chip(numbers, launch);

    Error error;
    Text printed = {0};
    const CheckOptions checks = {numbers[4] % 2, .findings = &answer->findings,
                                 .origins = &answer->kernel.origins};
    Checkers *checkers = checkers_create(&checks, &error);
    expect_ok(checkers);
    Listeners listeners = {launch, .checkers = checkers_listener(checkers)};
    const DeviceOptions options = {&launch->chip, 1 + numbers[1] % MOST_BLOCKS,
                                   .addresses_only = numbers[5] % 2, .listener = {hear, &listeners},
                                   .printed = &printed};
    expect_ok(listeners.device = device_create(&options, &error));
    KernelScript kernel = {script->items + 1, script->count - 1,
                           .rounds = 1 + numbers[2] % MOST_ROUNDS};
    add_regions(listeners.device, &kernel);
    expect_ok(checkers_begin(checkers, listeners.device, &error));
    observe(&listeners, &kernel, checks.auto_sync);
    checkers_end(checkers, launch->finished);

    answer->started = true;
    answer->ending = launch->finished ? ENDING_DONE : ENDING_STOPPED;
    answer->kernel.trace.is_steered = device_summary(listeners.device)->is_steered;
    checkers_destroy(checkers);
    device_destroy(listeners.device);
    text_free(&printed);
    return true;
}

void scripted_launch_free(ScriptedLaunch *launch)
{
    for (ObserverKind kind = 0; kind < OBSERVER_COUNT; kind++) {
        text_free(&launch->observed[kind]);
    }
    free(launch->answer);
}
