#include "simulator/search/report.h"

#include <stdlib.h>

static bool differ_only_in_numbers(const char *a, const char *b)
{
    static const char digits[] = "0123456789";
    for (bool in_word = false; *a && *b;) {
        if (!in_word && strspn(a, digits) > 0 && strspn(b, digits) > 0) {
            a += strspn(a, digits);
            b += strspn(b, digits);
            continue;
        }
        if (*a != *b++) {
            return false;
        }
        in_word = (*a >= 'A' && *a <= 'z') || (in_word && strchr(digits, *a)); /* as in float16 */
        a++;
    }
    return *a == *b;
}

void sentences_add(Sentences *sentences, const char *format, ...)
{
    char sentence[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    message_vformat(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < sentences->count; i++) {
        if (differ_only_in_numbers(sentences->items[i], sentence)) {
            return;
        }
    }
    if (sentences->count < MAX_SENTENCES) {
        memcpy(sentences->items[sentences->count++], sentence, strlen(sentence) + 1);
    }
}

CheckFinding *check_report_add(CheckReport *report, const OperatorFinding *finding)
{
    if (report->finding_count == MAX_CHECK_FINDINGS) {
        return NULL;
    }
    CheckFinding *added = &report->findings[report->finding_count++];
    *added = (CheckFinding){.finding = *finding};
    return added;
}

Outcome check_report_outcome(const CheckReport *report)
{
    return report->outcome;
}

void check_report_free(CheckReport *report)
{
    if (!report) {
        return;
    }
    for (size_t i = 0; i < report->finding_count; i++) {
        launch_report_free(report->findings[i].example);
        text_free(&report->findings[i].repeat);
        text_free(&report->findings[i].launch);
    }
    for (size_t i = 0; i < report->coverage_count; i++) {
        for (size_t band = 0; band < report->coverage[i].band_count; band++) {
            text_free(&report->coverage[i].bands[band].launch);
        }
        free(report->coverage[i].bands);
    }
    free(report->coverage);
    free(report);
}
