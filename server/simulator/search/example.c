#include "simulator/search/example.h"

#include "simulator/search/causes.h"
#include "simulator/search/command.h"
#include "simulator/search/pattern.h"
#include "simulator/search/probe.h"
#include "simulator/search/shrinking.h"

static const OperatorFinding *find_again(const LaunchReport *report, const Sighting *sighting)
{
    for (size_t i = 0; i < report->findings.count; i++) {
        const OperatorFinding *finding = &report->findings.items[i];
        if (cause_of(finding) == sighting->cause &&
            finding->severity == sighting->finding.severity) {
            return finding;
        }
    }
    return NULL;
}

/* A case that was only slow may show a real error once it can run to its end. */
static const OperatorFinding *first_error(const LaunchReport *report)
{
    const OperatorFinding *causes[MAX_CAUSES];
    return list_causes(&report->findings, causes) > 0 && causes[0]->severity == SEVERITY_ERROR
               ? causes[0]
               : NULL;
}

/* It runs as `tilescope run` would: in new processes, and with the whole time limit. */
static bool confirm(Runner *runner, const Sighting *sighting, const Probe *probe,
                    CheckFinding *found)
{
    Search *search = runner->search;
    ProbeRequest made;
    probe_request(search, runner->track, probe, &made);
    made.request.lease = &runner->lease;
    Error error;
    LaunchReport *report = simulator_launch(search->simulator, &made.request, &error);
    lease_set(&runner->lease, 0);
    if (!report && !time_limit_reached(search->request->time_limit)) {
        search_fail(search, &error);
    }
    /* What the last block shows alone was judged by the search, and no launch reports it. */
    const OperatorFinding *finding = !report                  ? NULL
                                     : probe->last_block_only ? &sighting->finding
                                                              : find_again(report, sighting);
    if (report && !finding && finding_is_timeout(&sighting->finding)) {
        finding = first_error(report);
    }
    if (!finding) {
        launch_report_free(report);
        return false;
    }
    Severity severity = found->finding.severity;
    found->finding = *finding;
    found->finding.severity = severity;
    found->example = report;
    add_run_command(&found->repeat, search, runner->track->coverage->chip, &made.request, report);
    add_probe_launch(&found->launch, search, runner->track, probe);
    launch_report_drop_values(report);
    return true;
}

/* Whatever breaks first at such a size, the cause is a number that has lost its high bits. */
static void describe_huge(const Sighting *sighting, CheckFinding *found)
{
    uint64_t elements = probe_elements(&sighting->smallest);
    if (sighting->passes_at + 1 == elements) {
        message_add(found->condition, MESSAGE_SIZE, "The first size that breaks is %ju elements.",
                    elements);
    } else {
        message_add(found->condition, MESSAGE_SIZE,
                    "It first breaks between %ju elements, which pass, and %ju.",
                    sighting->passes_at, elements);
    }
    if (sighting->doubt == DOUBT_HUGE &&
        (found->finding.code != FAULT_INTEGER_OVERFLOW || !*found->finding.fix)) {
        found->finding.code = FAULT_INTEGER_OVERFLOW;
        message_format(found->finding.fix, MESSAGE_SIZE,
                       "Compute lengths and offsets in 64 bits, in the tiling function and in the "
                       "kernel. Or let the tiling function decline such sizes.");
    }
}

bool make_example(Runner *runner, const Sighting *sighting, CheckFinding *found)
{
    found->is_unrepeated = sighting->doubt == DOUBT_STATE;
    if (found->is_unrepeated || runner->track->coverage->dtype == DTYPE_NOT_MODELLED) {
        return true;
    }
    Severity severity = found->finding.severity;
    const Probe smallest = shrink(runner, sighting, severity);
    bool is_repeated = confirm(runner, sighting, &smallest, found);
    if (finding_is_timeout(&sighting->finding)) {
        return is_repeated;
    }
    if (!is_repeated && !confirm(runner, sighting, &sighting->smallest, found) &&
        !search_is_over(runner->search)) {
        found->is_unrepeated = severity == SEVERITY_ERROR;
        found->finding.severity = severity == SEVERITY_ERROR ? SEVERITY_WARNING : severity;
        message_add(found->condition, MESSAGE_SIZE,
                    "It showed only after other cases had run in the same process. Look for a "
                    "static or global variable that keeps a value from one call to the next.");
    }
    if (sighting->passes_at > 0) {
        describe_huge(sighting, found);
    }
    if (found->finding.severity == SEVERITY_ERROR) {
        describe_pattern(runner, sighting, found->pattern);
    }
    return true;
}
