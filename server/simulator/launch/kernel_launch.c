#include "simulator/launch/kernel_launch.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "simulator/check/checkers.h"
#include "simulator/device/core.h"
#include "simulator/launch/crash.h"
#include "simulator/launch/observers.h"

/* The garbage of a second launch. Both are large numbers in every type. They differ, so that UB's
 * garbage in an output can be told from a byte that was never written. */
enum {
    OTHER_UB_GARBAGE = 0x7B,
    OTHER_GM_GARBAGE = 0x6D,
};

/* A second launch that makes this many times the first's calls, and these more, has gone another
 * way. Garbage in a loop's bound would otherwise use up the whole time limit. */
enum {
    LONGER_LAUNCH = 16,
    SPARE_CALLS = 10000,
};

/* One run of every block. */
typedef struct {
    uint8_t garbage;
    uint64_t max_calls; /* 0 for no limit */
    OperatorFindings *findings;
    Crash *crash;
    ChildAnswer *counted; /* gets the counts, the summary and the origins; may be NULL */
    Text printed;
    EventListener checkers;
    const Observer *observer; /* may be NULL */
    void *observer_state;
    Text observed;
    bool finished, read_garbage;
    GarbageRead garbage_read;
    uint64_t elements;
    TsSite last_write; /* to GM */
} Attempt;

/* A region that holds results, as the child itself sees it. The copies may be NULL. */
typedef struct {
    uint8_t *bytes, *before, *after_first;
    size_t size;
} SavedRegion;

/* Gives the bytes that the access moves in GM. */
static uint64_t note_access(RegionUse *regions, const Access *access, bool reads)
{
    if (access->space != SPACE_GM) {
        return 0;
    }
    if (access->owner != NO_OWNER && access->offset >= 0) {
        RegionUse *use = &regions[access->owner];
        use->longest_copy = larger(use->longest_copy, access->size);
        uint64_t *end = reads ? &use->read_end : &use->write_end;
        *end = larger(*end, (uint64_t)access->offset + access->size);
    }
    return access->size;
}

static void count_and_check(void *context, const Event *event)
{
    Attempt *attempt = context;
    CoreTotals *totals = &attempt->counted->cores[event->core->index];
    RegionUse *regions = attempt->counted->kernel.regions;
    totals->blocks += event->kind == EVENT_BLOCK_BEGIN;
    totals->instructions += event->kind == EVENT_CALL;
    if (event->kind == EVENT_STEP) {
        totals->bytes_read += note_access(regions, &event->step->from[0], true);
        totals->bytes_written += note_access(regions, &event->step->to, false);
        attempt->elements += event->step->count;
        attempt->last_write =
            event->step->to.space == SPACE_GM ? *event->site : attempt->last_write;
    }
    attempt->checkers.hear(attempt->checkers.context, event);
    if (attempt->observer) {
        attempt->observer->hear(attempt->observer_state, event);
    }
}

static bool add_regions(Device *device, const KernelRequest *kernel, Error *error)
{
    for (size_t i = 0; i < kernel->region_count; i++) {
        const RegionRequest *wanted = &kernel->regions[i];
        const Region region = {.name = wanted->name,
                               .follows_system_part = wanted->follows_system_part,
                               .shape_is_assumed = wanted->shape_is_assumed,
                               .role = wanted->role,
                               .dtype = wanted->dtype,
                               .size = wanted->extent.size};
        if (!device_add_region(device, &region, CHILD_TENSOR_FILE, wanted->extent.offset, error)) {
            return false;
        }
    }
    return true;
}

static void run_blocks(const ChildRequest *request, TsKernelEntry *entry, Device *device,
                       Attempt *attempt)
{
    const KernelRequest *kernel = &request->kernel;
    const Region *regions = device_regions(device, &(size_t){0});
    void *arguments[MAX_REGIONS] = {0};
    for (size_t i = 0; i < kernel->argument_count; i++) {
        if (kernel->arguments[i].present) {
            arguments[i] = regions[kernel->arguments[i].region].kernel_address;
        }
    }
    crash_watch(request, device, attempt->crash);
    attempt->finished = device_launch(device, entry, arguments);
    crash_watch(request, NULL, attempt->crash);
    if (attempt->counted) {
        const LaunchSummary *summary = device_summary(device);
        attempt->counted->kernel.trace = (TraceSummary){
            .calls = summary->calls,
            .elements = attempt->elements,
            .out_of_calls = summary->out_of_calls,
            .is_steered = summary->is_steered,
            .steered_at = source_line(summary->steered_at.file, summary->steered_at.line),
            .written_at = source_line(attempt->last_write.file, attempt->last_write.line)};
    }
}

static bool run_attempt(const ChildRequest *request, TsKernelEntry *entry, Attempt *attempt,
                        Error *error)
{
    const KernelRequest *kernel = &request->kernel;
    const CheckOptions checks = {.auto_sync = kernel->auto_sync,
                                 .tolerates_spare_room = kernel->tolerates_spare_room,
                                 .findings = attempt->findings,
                                 .origins = attempt->counted && kernel->wants_origins
                                                ? &attempt->counted->kernel.origins
                                                : NULL};
    Checkers *checkers = checkers_create(&checks, error);
    if (!checkers) {
        return false;
    }
    attempt->checkers = checkers_listener(checkers);
    const DeviceOptions options = {
        .chip = &kernel->chip,
        .block_dim = kernel->block_dim,
        .first_block = kernel->last_block_only ? kernel->block_dim - 1 : 0,
        .garbage = attempt->garbage,
        .addresses_only = kernel->addresses_only,
        .max_calls = attempt->max_calls,
        .listener =
            attempt->counted ? (EventListener){count_and_check, attempt} : attempt->checkers,
        .printed = &attempt->printed};
    Device *device = device_create(&options, error);
    bool ready =
        device && add_regions(device, kernel, error) && checkers_begin(checkers, device, error);
    const Observer *observer = attempt->observer;
    ready = ready && (!observer ||
                      (attempt->observer_state = observer->begin(kernel->question, device, error)));
    if (ready) {
        run_blocks(request, entry, device, attempt);
        if (observer) {
            observer->end(attempt->observer_state, attempt->finished, &attempt->observed);
        }
        checkers_end(checkers, attempt->finished && !kernel->last_block_only);
        const GarbageRead *read = checkers_garbage_read(checkers);
        attempt->read_garbage = read != NULL;
        attempt->garbage_read = read ? *read : (GarbageRead){0};
    }
    checkers_destroy(checkers);
    device_destroy(device);
    return ready;
}

static uint8_t *copy_of(const SavedRegion *saved)
{
    uint8_t *copy = malloc(saved->size);
    return copy ? memcpy(copy, saved->bytes, saved->size) : NULL;
}

/* Maps each region that a launch is meant to change, and copies those that start with values. */
static bool save_regions(const KernelRequest *kernel, SavedRegion *saved, Error *error)
{
    for (size_t i = 0; i < kernel->region_count; i++) {
        const RegionRequest *region = &kernel->regions[i];
        if (region->role == REGION_INPUT || region->role == REGION_TILING ||
            region->extent.size == 0) {
            continue;
        }
        void *bytes = mmap(NULL, region->extent.size, PROT_READ | PROT_WRITE, MAP_SHARED,
                           CHILD_TENSOR_FILE, (off_t)region->extent.offset);
        if (bytes == MAP_FAILED) {
            return FAIL_NO_MEMORY(error);
        }
        saved[i] = (SavedRegion){.bytes = bytes, .size = region->extent.size};
        if (!region->starts_unset && !(saved[i].before = copy_of(&saved[i]))) {
            return FAIL_NO_MEMORY(error);
        }
    }
    return true;
}

static void release_regions(SavedRegion *saved)
{
    for (size_t i = 0; i < MAX_REGIONS; i++) {
        if (saved[i].bytes) {
            munmap(saved[i].bytes, saved[i].size);
        }
        free(saved[i].before);
        free(saved[i].after_first);
    }
}

static bool reset_region(SavedRegion *saved, RegionRole role, Error *error)
{
    if (role != REGION_WORKSPACE && !(saved->after_first = copy_of(saved))) {
        return FAIL_NO_MEMORY(error);
    }
    if (saved->before) {
        memcpy(saved->bytes, saved->before, saved->size);
    } else {
        memset(saved->bytes, OTHER_GM_GARBAGE, saved->size);
    }
    return true;
}

/* Puts the first launch's results back, and says whether the second launch's were different. */
static bool restore_results(const SavedRegion *saved)
{
    bool differs = false;
    for (size_t i = 0; i < saved->size; i++) {
        uint8_t first = saved->after_first[i], second = saved->bytes[i];
        bool never_written = !saved->before && first == 0 && second == OTHER_GM_GARBAGE;
        differs |= first != second && !never_written;
        saved->bytes[i] = first;
    }
    return differs;
}

static bool launch_with_other_garbage(const ChildRequest *request, TsKernelEntry *entry,
                                      const Attempt *first, SavedRegion *saved, ChildAnswer *answer,
                                      Error *error)
{
    const KernelRequest *kernel = &request->kernel;
    Crash crash = {0};
    uint64_t generous = LONGER_LAUNCH * answer->kernel.trace.calls + SPARE_CALLS;
    Attempt second = {.garbage = OTHER_UB_GARBAGE,
                      .max_calls = first->finished ? generous : first->max_calls,
                      .findings = calloc(1, sizeof *second.findings),
                      .crash = &crash};
    bool ran = second.findings || FAIL_NO_MEMORY(error);
    for (size_t i = 0; ran && i < kernel->region_count; i++) {
        ran = !saved[i].bytes || reset_region(&saved[i], kernel->regions[i].role, error);
    }
    /* This is set first, since a launch that ends the process has had another ending too. */
    answer->kernel.garbage_read = first->garbage_read;
    answer->kernel.depends_on_garbage = true;
    ran = ran && run_attempt(request, entry, &second, error);
    crash_watch(request, NULL, &answer->crash);

    bool differs = second.finished != first->finished;
    for (size_t i = 0; i < kernel->region_count; i++) {
        differs |=
            saved[i].bytes && saved[i].after_first && restore_results(&saved[i]) && first->finished;
    }
    answer->kernel.depends_on_garbage = differs;
    text_free(&second.printed);
    free(second.findings);
    return ran;
}

static bool post_observed(const Text *observed, ChildAnswer *answer, Error *error)
{
    if (observed->failed || observed->length > MAX_OBSERVED_BYTES) {
        return FAIL_NO_MEMORY(error);
    }
    memcpy((char *)answer + (MAILBOX_OBSERVED_OFFSET - MAILBOX_ANSWER_OFFSET),
           text_string(observed), observed->length);
    answer->kernel.observed_size = observed->length;
    return true;
}

bool kernel_launch(const ChildRequest *request, TsKernelEntry *entry, ChildAnswer *answer,
                   Error *error)
{
    bool has_values = !request->kernel.addresses_only;
    SavedRegion saved[MAX_REGIONS] = {0};
    Attempt first = {.max_calls = request->kernel.max_calls,
                     .findings = &answer->findings,
                     .crash = &answer->crash,
                     .counted = answer,
                     .observer = observer_of(request->kernel.observer)};
    /* With all its room made now, the text is whole at whatever moment a timer stops the kernel. */
    bool ran = (text_reserve(&first.printed, MAX_PRINTED) || FAIL_NO_MEMORY(error)) &&
               (!has_values || save_regions(&request->kernel, saved, error)) &&
               run_attempt(request, entry, &first, error) &&
               post_observed(&first.observed, answer, error);
    if (ran) {
        answer->kernel.printed_size = smaller(first.printed.length, MAX_PRINTED);
        memcpy(answer->kernel.printed, first.printed.data, answer->kernel.printed_size);
        answer->ending = first.finished ? ENDING_DONE : ENDING_STOPPED;
    }
    /* Garbage that is known to reach an output would make any two launches differ. */
    if (ran && has_values && first.read_garbage && answer->crash.kind != CRASH_ENDLESS &&
        !operator_findings_find(&answer->findings, FAULT_UNINITIALISED) &&
        !operator_findings_find(&answer->findings, FAULT_NOT_MODELLED)) {
        ran = launch_with_other_garbage(request, entry, &first, saved, answer, error);
    }
    release_regions(saved);
    text_free(&first.printed);
    text_free(&first.observed);
    return ran;
}
