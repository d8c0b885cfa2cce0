#include "fuzz/support/plans.h"

#include "core/base/arithmetic.h"
#include "fuzz/support/fuzz.h"

#define expect_of(plan, condition) expect(condition, "%s", cJSON_PrintUnformatted(plan))

bool has_finding(const cJSON *plan, const char *key, const char *value)
{
    const cJSON *finding = NULL, *findings = member(plan, "findings");
    cJSON_ArrayForEach (finding, findings) {
        if (strcmp(member(finding, key)->valuestring, value) == 0) {
            return true;
        }
    }
    return false;
}

static void expect_coverage(const cJSON *plan)
{
    uint64_t blocks = 0, reached = 0;
    const cJSON *run = NULL, *runs = member(plan, "blocks");
    cJSON_ArrayForEach (run, runs) {
        expect_of(plan, whole_member(run, "first") == blocks);
        expect_of(plan, whole_member(run, "offset") <= reached);
        blocks += whole_member(run, "count");
        /* With a user's own numbers, a block's tiles may go further than its length. */
        uint64_t length = whole_member(run, "length");
        uint64_t tiled = whole_member(run, "full_tiles") * whole_member(plan, "tile_length") +
                         whole_member(run, "last_tile");
        uint64_t end = whole_member(run, "offset") + (whole_member(run, "count") - 1) * length +
                       larger(length, tiled);
        reached = larger(reached, end);
    }
    expect_of(plan, blocks <= whole_member(plan, "block_dim"));
    expect_of(plan, reached >= whole_member(plan, "elements"));
}

static void expect_room(const cJSON *plan)
{
    uint64_t bytes = 0;
    const cJSON *item = NULL, *ub = member(plan, "ub"), *items = member(ub, "items");
    cJSON_ArrayForEach (item, items) {
        bytes += whole_member(item, "bytes") * whole_member(item, "copies");
    }
    expect_of(plan, bytes == whole_member(ub, "used") && bytes <= whole_member(ub, "usable"));
}

static void expect_band(const cJSON *plan)
{
    const cJSON *estimate = member(plan, "estimate");
    expect_of(plan, cJSON_IsNumber(member(estimate, "time_us")));
    double time = member(estimate, "time_us")->valuedouble;
    expect_of(plan, time > 0 && member(estimate, "low_us")->valuedouble <= time &&
                        time <= member(estimate, "high_us")->valuedouble);
}

void expect_consistent_plan(const cJSON *plan)
{
    double utilization = member(plan, "core_utilization")->valuedouble;
    double balance = member(plan, "balance")->valuedouble;
    expect_of(plan, 0 <= utilization && utilization <= balance && balance <= 1);
    expect_of(plan, whole_member(plan, "working_cores") <= whole_member(plan, "cores"));
    if (whole_member(plan, "elements") > 0 && !has_finding(plan, "severity", "error")) {
        expect_coverage(plan);
        expect_room(plan);
        expect_band(plan);
    }
}
