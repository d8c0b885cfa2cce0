#include "app/api/check_json.h"

#include "app/api/report_json.h"
#include "core/json/write.h"
#include "simulator/search/report.h"

static void put_sentences(Text *out, const char *key, const Sentences *sentences)
{
    open_array(out, key);
    for (size_t i = 0; i < sentences->count; i++) {
        put_string(out, NULL, sentences->items[i]);
    }
    close_array(out);
}

static void put_reach(Text *out, const CheckReport *report, const CheckFinding *found)
{
    put_uint(out, "cases", found->cases);
    open_array(out, "dtypes");
    for (DType dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (found->dtypes & DTYPE_BIT(dtype)) {
            put_string(out, NULL, dtype_name(dtype));
        }
    }
    close_array(out);
    open_array(out, "chips");
    for (size_t i = 0; i < report->chip_count; i++) {
        if (found->chips >> i & 1) {
            put_string(out, NULL, report->chips[i].name);
        }
    }
    close_array(out);
}

static void put_launch_body(Text *out, const Text *body)
{
    put_json(out, "launch", body->length > 0 && !body->failed ? body->data : "null");
}

static void put_finding(Text *out, const CheckReport *report, const CheckFinding *found)
{
    char message[2 * MESSAGE_SIZE] = "";
    message_add(message, sizeof message, "%s", found->finding.message);
    if (*found->condition) {
        message_add(message, sizeof message, "%s", found->condition);
    }
    open_object(out, NULL);
    put_finding_members(out, &found->finding, message);
    put_launch_case(out, found->example);
    if (found->example) {
        put_tiling_members(out, found->example);
    }
    put_string(out, "pattern", *found->pattern ? found->pattern : NULL);
    put_string(out, "repeat", found->repeat.data);
    put_launch_body(out, &found->launch);
    put_reach(out, report, found);
    close_object(out);
}

static void put_band(Text *out, const SizeBand *band)
{
    static const char *const outcomes[BAND_OUTCOME_COUNT] = {[BAND_FAILED] = "failed",
                                                             [BAND_WARNED] = "warned",
                                                             [BAND_PASSED] = "passed",
                                                             [BAND_DECLINED] = "declined"};
    open_object(out, NULL);
    put_string(out, "outcome", outcomes[band->outcome]);
    put_uint(out, "cases", band->cases);
    put_uint(out, "least", band->least);
    put_uint(out, "most", band->most);
    put_launch_body(out, &band->launch);
    close_object(out);
}

static void put_coverage(Text *out, const CheckReport *report, const Coverage *coverage)
{
    const Chip *chip = &report->chips[coverage->chip];
    open_object(out, NULL);
    put_string(out, "chip", chip->name);
    put_uint(out, "cores", chip_core_num(chip));
    put_uint(out, "ub_bytes", chip_usable_ub(chip));
    put_string(out, "dtype", coverage->dtype < DTYPE_COUNT ? dtype_name(coverage->dtype) : NULL);
    put_uint(out, "variant", coverage->variant);
    put_uint(out, "cases", coverage->cases);
    put_uint(out, "failed", coverage->failed);
    put_uint(out, "declined", coverage->declined);
    put_uint(out, "most_elements", coverage->most_elements);
    put_positive(out, "most_elements_by_address", coverage->most_addressed);
    open_array(out, "sizes");
    for (size_t i = 0; i < coverage->band_count; i++) {
        put_band(out, &coverage->bands[i]);
    }
    close_array(out);
    close_object(out);
}

void put_check_report_members(Text *out, const CheckReport *report)
{
    static const char *const references[] = {[REFERENCE_COMPARISON] = "exact",
                                             [REFERENCE_ARITHMETIC] = "exact",
                                             [REFERENCE_NUMPY] = "numpy",
                                             [REFERENCE_FILE] = "golden",
                                             [REFERENCE_OTHER_CORES] = NULL};
    put_string(out, "verdict", outcome_name(report->outcome));
    put_uint(out, "cases", report->cases);
    put_uint(out, "failed_cases", report->failed_cases);
    put_sentences(out, "unchecked", &report->unchecked);
    open_array(out, "findings");
    for (size_t i = 0; i < report->finding_count; i++) {
        put_finding(out, report, &report->findings[i]);
    }
    close_array(out);
    put_string(out, "operator", *report->name ? report->name : NULL);
    put_sentences(out, "covered", &report->covered);
    open_array(out, "coverage");
    for (size_t i = 0; i < report->coverage_count; i++) {
        put_coverage(out, report, &report->coverage[i]);
    }
    close_array(out);
    open_array(out, "worst_errors");
    for (size_t i = 0; i < report->worst_error_count; i++) {
        put_worst_error(out, NULL, &report->worst_errors[i]);
    }
    close_array(out);
    put_string(out, "reference", references[report->reference]);
    put_string(out, "language", language_tag(report->language));
    put_uint(out, "seed", report->seed);
    put_bool(out, "auto_sync", report->auto_sync);
    put_bool(out, "sandboxed", report->confined);
    open_object(out, "host");
    put_rounded(out, "elapsed_ms", report->elapsed_ms, 1);
    close_object(out);
}
