#include "planner/plan/scan.h"

#include <string.h>

#include "core/base/arithmetic.h"
#include "planner/plan/check.h"

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

static void count_code(Scan *scan, const char *code, uint64_t size)
{
    CodeFailures *failures = scan->by_code;
    while (failures < scan->by_code + scan->code_count && strcmp(failures->code, code) != 0) {
        failures++;
    }
    if (failures == scan->by_code + scan->code_count) {
        assert(scan->code_count < SCAN_CODES_KEPT);
        scan->by_code[scan->code_count++] = (CodeFailures){.code = code, .smallest = size};
    }
    failures->sizes++;
}

static void count_failure(Scan *scan, const Findings *findings, uint64_t size, uint64_t step,
                          bool continues)
{
    scan->failing++;
    scan->smallest_failing = scan->smallest_failing ? scan->smallest_failing : size;
    scan->range_count += !continues;
    if (scan->range_count <= SCAN_RANGES_KEPT) {
        SizeRange *range = &scan->ranges[scan->range_count - 1];
        *range = (SizeRange){continues ? range->first : size, size, step};
    }
    for (size_t i = 0; i < findings->count && findings->items[i].severity == SEVERITY_ERROR; i++) {
        if (findings_find(findings, findings->items[i].code) == &findings->items[i]) {
            count_code(scan, findings->items[i].code, size);
        }
    }
}

/* Every passing size is a multiple of `divisor`. Does every multiple pass? */
static bool all_multiples_pass(const Scan *scan, SizeRange sizes, uint64_t divisor)
{
    assert(divisor > 0);
    uint64_t multiples = 0;
    for (uint64_t size = sizes.first; size <= sizes.last; size += sizes.step) {
        multiples += size % divisor == 0;
    }
    return multiples == scan->checked - scan->failing;
}

bool scan_sizes(const Kernel *kernel, const PlanRequest *request, SizeRange sizes,
                const atomic_bool *cancel, Scan *scan, Error *error)
{
    assert(sizes.first > 0 && sizes.last <= MAX_ELEMENTS && sizes.step > 0);
    *scan = (Scan){0};
    Kernel sized = *kernel;
    Findings findings;
    uint64_t divisor = 0;
    bool failed = false;
    for (uint64_t size = sizes.first; size <= sizes.last; size += sizes.step) {
        Plan plan;
        Shape shape = {1, {size}};
        if (cancel && atomic_load(cancel)) {
            return FAIL(error, ERROR_BUSY, NULL, "The scan was cancelled.");
        }
        if (!broadcast_shapes(&shape, &shape, NULL, &sized.broadcast, error) ||
            !plan_make(&sized, request, &plan, error)) {
            return false;
        }
        bool continues = failed;
        failed = !plan_is_sound(&sized, &plan, &findings);
        scan->checked++;
        if (failed) {
            count_failure(scan, &findings, size, sizes.step, continues);
        } else {
            scan->smallest_passing = scan->smallest_passing ? scan->smallest_passing : size;
            divisor = common_divisor(size, divisor);
        }
    }
    /* It takes at least two passing sizes to show a pattern. */
    if (scan->failing > 0 && scan->checked - scan->failing > 1 &&
        all_multiples_pass(scan, sizes, divisor)) {
        scan->passing_multiple = divisor;
    }
    return true;
}
