/* Says what was not checked in a user's own source.
 *
 * Counts whose values are unknown differ if they are written differently. The warning names the
 * first use of up to four counts. Compare's count is often padded, so it is named only if it is
 * known to be shorter. */
#include <stdio.h>
#include <string.h>

#include "core/base/text.h"
#include "planner/methods/source.h"
#include "planner/plan/check.h"

/* With these sizes, the whole message fits a finding in every language. */
enum {
    LINES_TEXT_SIZE = 128,
    NAMES_TEXT_SIZE = 280,
    SHOWN_COUNT_RANGES = 5
};

/* Writes at most `most` ranges, as in "3-5, 9, ...". */
static const char *format_lines(const Lines *lines, int most, char text[LINES_TEXT_SIZE])
{
    text[0] = '\0';
    for (int i = 0; i < lines->count && i < most; i++) {
        int first = lines->ranges[i].first, last = lines->ranges[i].last;
        char range[32];
        snprintf(range, sizeof range, first == last ? "%d" : "%d-%d", first, last);
        list_add(text, LINES_TEXT_SIZE, range);
    }
    if (lines->has_more || lines->count > most) {
        list_add(text, LINES_TEXT_SIZE, "...");
    }
    return text;
}

/* Returns false if the list had to end early. */
static bool format_names(const Skipped *skipped, int most_ranges, char text[NAMES_TEXT_SIZE])
{
    text[0] = '\0';
    for (int i = 0; i < skipped->name_count; i++) {
        char lines[LINES_TEXT_SIZE], item[2 * LINES_TEXT_SIZE];
        snprintf(item, sizeof item, most_ranges > 0 ? "%s (%s)" : "%s", skipped->names[i].name,
                 format_lines(&skipped->names[i].lines, most_ranges, lines));
        if (strlen(text) + strlen(item) + sizeof ", , ..." > NAMES_TEXT_SIZE) {
            list_add(text, NAMES_TEXT_SIZE, "...");
            return false;
        }
        list_add(text, NAMES_TEXT_SIZE, item);
    }
    return true;
}

static void report_skipped(const Skipped *skipped, Findings *findings)
{
    Finding *finding = finding_add(
        findings, SEVERITY_NOTE, "unchecked",
        "Only the arithmetic of {source} is checked, and \"exact\" is about that alone. A fault in "
        "a count, InitBuffer, copy, event or barrier, or a missing FreeTensor, would not be seen.");
    finding_fix(finding, "Check those parts of your kernel yourself, or run it on a device.");
    if (findings->terse) {
        return;
    }
    if (skipped->count_lines.count > 0) {
        char lines[LINES_TEXT_SIZE];
        message_add(finding->message, MESSAGE_SIZE, "Element counts were skipped on lines: %s.",
                    format_lines(&skipped->count_lines, SHOWN_COUNT_RANGES, lines));
    }
    if (skipped->name_count > 0) {
        char names[NAMES_TEXT_SIZE];
        int most_ranges = MAX_LINE_RANGES;
        while (!format_names(skipped, most_ranges, names) && most_ranges > 0) {
            most_ranges--;
        }
        message_add(finding->message, MESSAGE_SIZE, "These were skipped (with their lines): %s.",
                    names);
    }
}

static bool compare_is_short(const Skipped *skipped)
{
    const WrittenCount *compare = &skipped->shortest_compare;
    bool is_short = false;
    for (int i = 0; compare->is_known && i < skipped->different_count; i++) {
        is_short |= skipped->different[i].is_known && compare->value < skipped->different[i].value;
    }
    return is_short;
}

static void name_count(Finding *finding, const WrittenCount *count)
{
    if (finding->message[0]) {
        message_add(finding->message, MESSAGE_SIZE, "%s on line %d has the count %s.",
                    count->instruction, count->line, count->text);
    }
}

static void report_different_counts(const Skipped *skipped, Findings *findings)
{
    bool names_compare = compare_is_short(skipped);
    if (skipped->different_count < 2 && !names_compare) {
        return;
    }
    Finding *finding = finding_add(findings, SEVERITY_WARNING, "counts_differ",
                                   "The instructions are not all given the same count, but each "
                                   "was checked as if it covered the whole tile.");
    for (int i = 0; i < skipped->different_count; i++) {
        name_count(finding, &skipped->different[i]);
    }
    if (names_compare) {
        name_count(finding, &skipped->shortest_compare);
    }
    finding_fix(finding, "Make sure that no instruction reads more elements than an earlier one "
                         "wrote. The rest would be whatever was in UB.");
}

void check_source(const Kernel *kernel, Findings *findings)
{
    if (strcmp(kernel->method, SOURCE_METHOD) == 0) {
        report_skipped(&kernel->program.skipped, findings);
        report_different_counts(&kernel->program.skipped, findings);
    }
}
