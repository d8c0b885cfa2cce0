#include "simulator/search/merging.h"

#include "simulator/search/causes.h"

static bool is_about_broadcast(const Evidence *evidence)
{
    return evidence->sighting->smallest.setting->broadcasts &&
           evidence->sighting->doubt == DOUBT_NONE;
}

static bool is_wrong_on_ordinary_values(const CheckFinding *found, const Evidence *evidence)
{
    return found->finding.code == FAULT_WRONG_RESULT && found->finding.severity == SEVERITY_ERROR &&
           evidence->sighting->smallest.values == VALUES_ORDINARY;
}

static bool is_gap_at_a_line(const CheckFinding *found)
{
    return found->finding.code == FAULT_UNCOVERED && *found->finding.at.file;
}

/* The types in which a finding shows. Each type often has code of its own, so for a gap these are
 * the types of all the gaps that are as certain. */
static DTypeSet types_explained(const CheckReport *report, const Evidence *evidence, size_t main)
{
    DTypeSet types = report->findings[main].dtypes;
    for (size_t i = 0; is_gap_at_a_line(&report->findings[main]) && i < report->finding_count;
         i++) {
        if (is_gap_at_a_line(&report->findings[i]) &&
            evidence[i].sighting->doubt == evidence[main].sighting->doubt) {
            types |= report->findings[i].dtypes;
        }
    }
    return types;
}

/* Whether the finding at `main` explains the one at `other`. */
static bool explains(const CheckReport *report, const Evidence *evidence, size_t main, size_t other)
{
    const CheckFinding *first = &report->findings[main], *second = &report->findings[other];
    if (first->finding.severity > second->finding.severity || finding_is_timeout(&first->finding)) {
        return false;
    }
    /* A kernel that does not broadcast reads past the smaller input, and gets wrong values too. */
    if (is_about_broadcast(&evidence[main]) && is_about_broadcast(&evidence[other])) {
        return first->finding.severity == SEVERITY_ERROR &&
               (second->finding.code != FAULT_GM_OUT_OF_BOUNDS ||
                first->finding.code == FAULT_GM_OUT_OF_BOUNDS ||
                second->finding.severity != SEVERITY_ERROR);
    }
    if (first->finding.code != second->finding.code ||
        (second->dtypes & ~types_explained(report, evidence, main)) ||
        is_about_broadcast(&evidence[main])) {
        return false;
    }
    if (first->finding.code == FAULT_UB_OVERFLOW) {
        return first->finding.severity == SEVERITY_ERROR;
    }
    /* Where a kernel writes nothing at all, the gap has no line. */
    if (first->finding.code == FAULT_UNCOVERED) {
        return *first->finding.at.file && !*second->finding.at.file &&
               evidence[main].sighting->doubt == evidence[other].sighting->doubt;
    }
    return is_wrong_on_ordinary_values(first, &evidence[main]) && *second->finding.at.file;
}

void merge_findings(CheckReport *report, Evidence *evidence)
{
    bool is_merged[MAX_CHECK_FINDINGS] = {0};
    for (size_t main = 0; main < report->finding_count; main++) {
        CheckFinding *found = &report->findings[main];
        for (size_t other = 0; !is_merged[main] && other < report->finding_count; other++) {
            if (other != main && !is_merged[other] && explains(report, evidence, main, other)) {
                const CheckFinding *merged = &report->findings[other];
                is_merged[other] = true;
                found->cases +=
                    merged->finding.severity == found->finding.severity ? merged->cases : 0;
            }
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < report->finding_count; i++) {
        if (!is_merged[i]) {
            evidence[kept] = evidence[i];
            report->findings[kept++] = report->findings[i];
        }
    }
    report->finding_count = kept;
}
