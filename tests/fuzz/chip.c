/* Chip files. One that is accepted reads the same after Notepad has saved it, and can be planned
 * for, however odd its figures are. */
#include <stdio.h>

#include "app/api/kernel_json.h"
#include "fuzz/support/fuzz.h"
#include "fuzz/support/plans.h"
#include "fuzz/support/service.h"

static void expect_same_from_notepad(const char *input, size_t size, const Chip *chip)
{
    Text saved = as_notepad_saves(input, size), figures = {0}, figures_again = {0};
    if (saved.length > 0) {
        Chip again;
        Error error;
        expect_ok(chip_parse(saved.data, saved.length, NULL, CHIP_UPLOADED, &again, &error));
        put_chip(&figures, NULL, chip);
        put_chip(&figures_again, NULL, &again);
        expect(strcmp(figures.data, figures_again.data) == 0, "%s", figures_again.data);
    }
    text_free(&saved);
    text_free(&figures);
    text_free(&figures_again);
}

static void expect_plans(Chip chip)
{
    static const char *const kernels[] = {
        "\"op\": \"less\", \"dtype\": \"float16\", \"shape\": [8, 2049]",
        "\"op\": \"add\", \"dtype\": \"int32\", \"shape\": [99, 1, 7], \"shape2\": [5000, 1]",
        "\"op\": \"mul\", \"dtype\": \"float32\", \"shape\": 99999, \"kernel_type\": \"mix\"",
        "\"op\": \"sub\", \"dtype\": \"float16\", \"shape\": 99999, \"scheme\": \"big_small\"",
        "\"op\": \"sub\", \"dtype\": \"float16\", \"shape\": 99999, \"scheme\": \"elewise\"",
    };
    Error error;
    snprintf(chip.name, sizeof chip.name, "Fuzzed");
    expect_ok(catalogue_put(fuzz_service()->chips, &chip, &error));
    cJSON *figures = answer_text(fuzz_api(), "GET", "/api/v1/chips/Fuzzed", "");
    expect(figures && whole_member(figures, "core_num") > 0, "the chip has no cores");
    cJSON_Delete(figures);
    for (size_t i = 0; i < COUNT_OF(kernels); i++) {
        char body[200];
        snprintf(body, sizeof body, "{\"chip\": \"Fuzzed\", %s}", kernels[i]);
        cJSON *plan = answer_text(fuzz_api(), "POST", "/api/v1/plans", body);
        if (plan) {
            expect_consistent_plan(plan);
        }
        cJSON_Delete(plan);
    }
}

bool fuzz_target(char *input, size_t size)
{
    fuzz_service();
    Chip chip;
    Error error = {0};
    if (!chip_parse(input, size, NULL, CHIP_UPLOADED, &chip, &error)) {
        return expect_refusal(&error);
    }
    expect_same_from_notepad(input, size, &chip);
    expect_plans(chip);
    return true;
}
