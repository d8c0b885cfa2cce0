#include "app/cli/check_text.h"

#include "app/cli/finding_text.h"
#include "core/base/arithmetic.h"

enum {
    MAX_SHOWN_FIELDS = 12
};

static void add_example_case(Text *out, const LaunchReport *example)
{
    const Signature *signature = &example->signature;
    text_printf(out, "  %s %s", translate("Case:"), example->a_case.chip.name);
    for (size_t i = 0; i < signature->input_count; i++) {
        DType dtype = signature->parameters[i].dtypes[example->a_case.variant];
        if (example->a_case.tensors[i].present) {
            text_printf(
                out, ", %s %s %s", signature->parameters[i].name, dtype_name(dtype),
                shape_format(&example->a_case.tensors[i].shape, (char[SHAPE_TEXT_SIZE]){0}));
        }
    }
    text_add(out, "\n");
}

static void add_example_tiling(Text *out, const LaunchReport *example)
{
    text_printf(out, "  %s BLOCK_DIM = %ju", translate("Tiling:"), example->tiling.block_dim);
    for (size_t i = 0; i < smaller(example->tiling_value_count, MAX_SHOWN_FIELDS); i++) {
        text_add(out, ", ");
        add_tiling_value(out, &example->tiling_values[i]);
    }
    text_add(out, example->tiling_value_count > MAX_SHOWN_FIELDS ? ", ...\n" : "\n");
}

static void add_reach(Text *out, const CheckReport *report, const CheckFinding *found)
{
    char dtypes[MESSAGE_SIZE / 4] = "", chips[MESSAGE_SIZE / 2] = "", line[MESSAGE_SIZE];
    for (DType dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (found->dtypes & DTYPE_BIT(dtype)) {
            list_add(dtypes, sizeof dtypes, dtype_name(dtype));
        }
    }
    for (size_t i = 0; i < report->chip_count; i++) {
        if (found->chips >> i & 1) {
            list_add(chips, sizeof chips, report->chips[i].name);
        }
    }
    message_format(line, sizeof line, "Cases that show it: %ju, in %s, on %s.", found->cases,
                   dtypes, chips);
    add_line(out, "  ", line);
}

static void add_check_finding(Text *out, const CheckReport *report, const Project *project,
                              const CheckFinding *found)
{
    add_finding(out, project, &found->finding, found->condition);
    if (found->example && found->example->described) {
        add_example_case(out, found->example);
        if (found->example->tiled) {
            add_example_tiling(out, found->example);
        }
    }
    if (*found->pattern) {
        add_line(out, "  ", found->pattern);
    }
    if (found->cases > 0 && found->dtypes) {
        add_reach(out, report, found);
    }
    if (found->repeat.length > 0) {
        text_printf(out, "  %s %s\n", translate("To repeat it:"), text_string(&found->repeat));
    }
    text_add(out, "\n");
}

static void add_verdict(Text *out, const CheckReport *report)
{
    size_t counts[SEVERITY_NOTE + 1] = {0};
    for (size_t i = 0; i < report->finding_count; i++) {
        counts[report->findings[i].finding.severity]++;
    }
    char line[MESSAGE_SIZE] = "";
    if (report->outcome == OUTCOME_FAIL && report->cases == 0) {
        message_add(line, sizeof line, "The operator has an error.");
    } else if (report->outcome == OUTCOME_FAIL) {
        message_add(line, sizeof line, "%ju of %ju cases failed. Errors: %zu.",
                    report->failed_cases, report->cases, counts[SEVERITY_ERROR]);
    } else if (report->outcome == OUTCOME_PASS) {
        message_add(line, sizeof line, "No error was found in %ju cases.", report->cases);
    } else {
        message_add(line, sizeof line,
                    "Tilescope could not check this operator fully, for the reasons above.");
    }
    if (counts[SEVERITY_WARNING] > 0) {
        message_add(line, sizeof line, "Warnings: %zu.", counts[SEVERITY_WARNING]);
    }
    text_printf(out, "%s: %s\n", outcome_name(report->outcome), line);
}

static void add_sentences(Text *out, const char *title, const Sentences *sentences)
{
    if (sentences->count > 0) {
        add_line(out, "", title);
        for (size_t i = 0; i < sentences->count; i++) {
            add_line(out, "  - ", sentences->items[i]);
        }
        text_add(out, "\n");
    }
}

void add_check_report_text(Text *out, const CheckReport *report, const Project *project)
{
    add_sentences(out, translate("Checked, in a simulation:"), &report->covered);
    for (size_t i = 0; i < report->worst_error_count; i++) {
        add_worst_error(out, &report->worst_errors[i]);
        text_add(out, i + 1 == report->worst_error_count ? "\n" : "");
    }
    add_sentences(out, translate("Not checked:"), &report->unchecked);
    /* The errors come last, so that they stay on the screen. */
    for (int errors = 0; errors <= 1; errors++) {
        for (size_t i = 0; i < report->finding_count; i++) {
            if ((report->findings[i].finding.severity == SEVERITY_ERROR) == errors) {
                add_check_finding(out, report, project, &report->findings[i]);
            }
        }
    }
    add_verdict(out, report);
}
