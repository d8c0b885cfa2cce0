/* A check finds how the operator can be called, tries sizes and values in each track, judges what
 * failed, and shrinks each cause to an example. */
#include "simulator/search/check.h"

#include <stdlib.h>

#include "simulator/search/discovery.h"
#include "simulator/search/example.h"
#include "simulator/search/exploration.h"
#include "simulator/search/given_case.h"
#include "simulator/search/huge.h"
#include "simulator/search/judgement.h"
#include "simulator/search/merging.h"
#include "simulator/search/names.h"
#include "simulator/search/size_map.h"
#include "simulator/search/summary.h"
#include "simulator/search/tracks.h"

#define BUILD_SHARE 0.1
#define SHRINK_SHARE 0.1

enum {
    /* The default number of cases grows, so that each track has at least this many. */
    LEAST_TRACK_CASES = 100,
};

/* What the pool's threads share. Each has a session of its own. */
typedef struct {
    Search *search;
    Session **sessions;
    Evidence evidence[MAX_CHECK_FINDINGS];
    bool is_void[MAX_CHECK_FINDINGS];
} Work;

static bool start_runner(Work *work, unsigned worker, Track *track, Runner *runner)
{
    Search *search = work->search;
    Error error;
    if (!work->sessions[worker] &&
        !(work->sessions[worker] = session_open(search->simulator, &error))) {
        search_fail(search, &error);
        return false;
    }
    const Lease *lease = search->request->lease;
    *runner = (Runner){.search = search,
                       .track = track,
                       .session = work->sessions[worker],
                       .lease.budget = lease ? lease->budget : NULL};
    session_restart_host(runner->session);
    return !search_is_over(search);
}

static void search_track(void *context, unsigned worker, size_t index)
{
    Work *work = context;
    Track *track = &work->search->tracks[index];
    Runner runner;
    if (start_runner(work, worker, track, &runner)) {
        discover_settings(&runner);
        explore_track(&runner);
        if (track->tries_huge_sizes) {
            try_huge_sizes(&runner);
        }
        track->is_finished = !search_is_over(work->search);
    }
}

/* Shrinking adds records and sentences, so it works on its own copy of the track. */
static void shrink_finding(void *context, unsigned worker, size_t index)
{
    Work *work = context;
    Search *search = work->search;
    const Evidence *evidence = &work->evidence[index];
    Track *track = malloc(sizeof *track);
    Record *records = malloc(MAX_RECORDS * sizeof *records);
    Runner runner;
    if (track && records && start_runner(work, worker, track, &runner)) {
        *track = *evidence->track;
        track->records = track->record_count ? memcpy(records, track->records,
                                                      track->record_count * sizeof *records)
                                             : records;
        work->is_void[index] =
            !make_example(&runner, evidence->sighting, &search->report->findings[index]);
    }
    free(records);
    free(track);
    search_advance(search, CHECK_SHRINKING, SHRINK_SHARE / (double)search->report->finding_count,
                   GRADE_DECLINED);
}

static void drop_void_findings(const Work *work)
{
    CheckReport *report = work->search->report;
    size_t kept = 0;
    for (size_t i = 0; i < report->finding_count; i++) {
        if (work->is_void[i]) {
            sentences_add(&report->unchecked,
                          "The simulation of this kernel is slow, so larger sizes were left out.");
        } else {
            report->findings[kept++] = report->findings[i];
        }
    }
    report->finding_count = kept;
}

static bool search_all_tracks(Search *search, Error *error)
{
    Pool *pool = simulator_options(search->simulator)->pool;
    uint64_t cases = search->request->cases;
    search->cases_per_track =
        cases ? divide_up(cases, search->track_count)
              : larger(divide_up(DEFAULT_CHECK_CASES, search->track_count), LEAST_TRACK_CASES);
    Work work = {.search = search, .sessions = calloc(pool_threads(pool), sizeof(Session *))};
    if (!work.sessions) {
        return FAIL_NO_MEMORY(error);
    }
    pool_run(pool, search->track_count, search_track, &work);
    judge_sightings(search, work.evidence);
    merge_findings(search->report, work.evidence);
    pool_run(pool, search->report->finding_count, shrink_finding, &work);
    for (unsigned i = 0; i < pool_threads(pool); i++) {
        session_close(work.sessions[i]);
    }
    free(work.sessions);
    drop_void_findings(&work);
    summarise(search);
    map_sizes(search);
    if (atomic_load(&search->failed)) {
        *error = search->error;
    }
    return !atomic_load(&search->failed);
}

/* A host that does not build is the whole report. */
static BuildResult describe(Search *search, Error *error)
{
    CheckReport *report = search->report;
    OperatorFindings *findings = calloc(1, sizeof *findings);
    if (!findings) {
        (void)FAIL_NO_MEMORY(error);
        return BUILD_ERROR;
    }
    const BuildRequest build = {search->request->project, search->request->time_limit, findings};
    BuildResult result = simulator_describe(search->simulator, &build, &search->signature, error);
    for (size_t i = 0; result == BUILD_REFUSED && i < findings->count; i++) {
        check_report_add(report, &findings->items[i]);
    }
    if (result == BUILD_REFUSED) {
        sentences_add(&report->unchecked,
                      "No case was run, since the host code could not be built and loaded.");
        report->outcome = outcome_of_findings(report, false);
    }
    memcpy(report->name, search->signature.name, sizeof report->name);
    free(findings);
    return result;
}

static bool run_check(Search *search, Error *error)
{
    const CheckRequest *request = search->request;
    search_advance(search, CHECK_BUILDING, 0, GRADE_DECLINED);
    if (request->project->style == PROJECT_LONE_KERNEL) {
        return choose_chips(search, error) && check_given_case(search, error);
    }
    BuildResult built = describe(search, error);
    if (built != BUILD_DONE) {
        return built == BUILD_REFUSED;
    }
    search_advance(search, CHECK_BUILDING, BUILD_SHARE, GRADE_DECLINED);
    search->claims = claims_read(request->project, &search->signature, error);
    if (!search->claims || !choose_chips(search, error)) {
        return false;
    }
    if (request->file_count > 0) {
        return check_given_case(search, error);
    }
    return check_names(search, error) && make_tracks(search, error) &&
           search_all_tracks(search, error);
}

CheckReport *simulator_check(Simulator *simulator, const CheckRequest *request, Error *error)
{
    double start_ms = clock_wall_ms();
    Search *search = calloc(1, sizeof *search);
    CheckReport *report = calloc(1, sizeof *report);
    bool done = (search && report) || FAIL_NO_MEMORY(error);
    if (done) {
        search->simulator = simulator;
        search->request = request;
        search->report = report;
        pthread_mutex_init(&search->lock, NULL);
        done =
            run_check(search, error) && (!time_limit_cancelled(request->time_limit) ||
                                         FAIL(error, ERROR_BUSY, NULL, "The check was cancelled."));
        pthread_mutex_destroy(&search->lock);
        free_tracks(search);
        claims_free(search->claims);
    }
    free(search);
    if (!done) {
        check_report_free(report);
        return NULL;
    }
    report->seed = request->seed;
    report->language = audience_get().language;
    report->auto_sync = request->project->auto_sync;
    report->confined = simulator_options(simulator)->builder.confined;
    report->elapsed_ms = clock_wall_ms() - start_ms;
    return report;
}
