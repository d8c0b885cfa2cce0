/* What the parts of the search share. Only the search's own files include this.
 *
 * A track is one variant on one chip. A setting is one way to call the operator: a layout of shapes
 * that has free lengths, and a value for each attribute. A probe is a setting with its lengths and
 * values chosen, and so is one case. A trial is what came of a probe.
 *
 * Each track is searched by one thread and depends on no other, so the result does not depend on
 * the number of threads. Budgets count the work of the simulated chip, and never host time. */
#pragma once

#include <pthread.h>

#include "simulator/claims/claims.h"
#include "simulator/engine/session.h"
#include "simulator/search/report.h"

enum {
    /* A control is an attribute, or an input that holds axes or lengths, or that the host code
     * reads. */
    FIRST_INPUT_CONTROL = MAX_ATTRIBUTES,
    CONTROL_COUNT = MAX_ATTRIBUTES + MAX_PARAMETERS,
    MAX_SETTINGS = 1024,
    MAX_SIGHTINGS = 512,
    MAX_RECORDS = 4096,
    MAX_TILING_KEYS = 24, /* of one track, since each is a build */
};

/* From the worst to the best. */
typedef enum {
    GRADE_DECLINED,
    GRADE_UNKNOWN,
    GRADE_BROKEN, /* it has an error that shapes which do not suit the operator could cause */
    GRADE_FLAWED, /* it ran to its end within its memory, but has a race or a wrong value */
    GRADE_PASSED,
    GRADE_COUNT,
} Grade;

typedef struct {
    const Claim *claim;
    Layout layout;
    const char *texts[CONTROL_COUNT]; /* NULL leaves an attribute at its default */
    uint64_t guessed;                 /* a bit for each control whose text the search made up */

    bool shapes_are_stated, broadcasts;
    bool is_flat;        /* the operator works on the elements as one list, whatever their shape */
    bool is_speculative; /* its findings count only if some of its cases pass */
    bool lacks_axis;     /* The tiling function reads an axis that these shapes do not have. */
    bool
        writes_half; /* In some case at most half of an output with an assumed shape was written. */
    bool is_stuck;   /* It does not build, or does not end, so it gets no more cases. */
    bool is_superseded; /* its findings do not count, since better shapes were found */
    bool output_is_assumed, output_is_unknown; /* The second means that the first proved wrong. */
    uint64_t tiling_hash; /* of its first case, which has as many elements at every rank */
    unsigned weight;      /* its share of the track's cases */

    bool ignores_reference; /* Its claim has one from msOpST, which does not work here. */
    ReferenceKind reference;
    uint64_t cases;
    uint64_t telling[GRADE_COUNT]; /* cases too large to pass by luck */
} Setting;

typedef struct {
    Setting *setting;
    uint64_t lengths[MAX_FREE_LENGTHS];
    ValueKind values;
    bool addresses_only, last_block_only, tiling_only, compares_cores;
    uint64_t max_calls;
} Probe;

/* What may make a failure no fault of the operator's. */
typedef enum {
    DOUBT_NONE,
    DOUBT_EMPTY,
    DOUBT_HUGE,
    DOUBT_VALUES,  /* they are unusual, and nobody said that the operator takes them */
    DOUBT_INDICES, /* it passes with other integers, so they may be indices that are out of range */
    DOUBT_PADDING, /* garbage follows a single result, as in a sum that fills a whole block */
    DOUBT_STATE,   /* it showed only after other cases had run in the same process */
} Doubt;

/* All the cases of one setting that showed one cause. */
typedef struct {
    uint64_t cause; /* a hash of the code, the kind and the line */
    Doubt doubt;
    OperatorFinding finding;
    Probe smallest;
    uint64_t cases;
    uint64_t passes_at; /* with DOUBT_HUGE: a smaller number of elements that passes */
    bool is_error;      /* once it has been judged */
} Sighting;

/* One case with ordinary values, kept to find patterns in. */
typedef struct {
    const Setting *setting;
    uint64_t lengths[MAX_FREE_LENGTHS];
    Grade grade;
    uint64_t causes; /* for each one, the bit that cause_bit gives */
} Record;

typedef struct SizeTally SizeTally; /* in tally.h */

typedef struct {
    const Chip *chip;
    Coverage *coverage;
    bool reference_declines;
    bool
        keeps_state; /* Its host code gives other answers later, so each case gets a new process. */
    bool tries_huge_sizes;
    bool is_abandoned; /* more cases would tell nothing new, and be slow */
    bool has_launched, is_finished;
    bool is_steered, broadcasts, has_compared_cores;
    uint64_t element_limit; /* larger cases with values are too slow, or past the server's limit */
    uint64_t passed, stuck_count;
    double share_done;
    WorstError worst_error;
    Sentences unchecked;
    char refusal[MESSAGE_SIZE]; /* why the first case was declined */

    size_t setting_count, sighting_count, record_count, tally_count, key_count;
    Setting *settings[MAX_SETTINGS];
    Sighting *sightings[MAX_SIGHTINGS];
    Record *records;
    SizeTally *tallies;
    uint64_t tiling_keys[MAX_TILING_KEYS];
} Track;

typedef struct {
    Simulator *simulator;
    const CheckRequest *request;
    CheckReport *report;
    Signature signature;
    Claims *claims;
    size_t track_count;
    Track *tracks;
    uint64_t cases_per_track;

    pthread_mutex_t lock; /* guards the rest */
    CheckProgress progress;
    atomic_bool failed;
    Error error;
} Search;

/* One thread's means of running a track's probes. */
typedef struct {
    Search *search;
    Track *track;
    Session *session;
    Lease lease;
    uint64_t spent;          /* in the units of a trial's cost */
    double cost_per_element; /* in the largest case with values so far */
    uint64_t costed_elements;
} Runner;

/* Ends the whole search with this error, unless it has one already. */
void search_fail(Search *search, const Error *error);

/* Tells the request's listener. `share` is how much more of the whole check is done. */
void search_advance(Search *search, CheckPhase phase, double share, Grade grade);

static inline bool search_is_over(const Search *search)
{
    return atomic_load(&search->failed) || time_limit_reached(search->request->time_limit);
}

static inline bool runner_must_stop(const Runner *runner)
{
    return runner->track->is_abandoned || search_is_over(runner->search);
}

static inline DType track_dtype(const Search *search, const Track *track, size_t parameter)
{
    return search->signature.parameters[parameter].dtypes[track->coverage->variant];
}

/* Whether it comes from one of msOpST's files, which were not written for Tilescope. */
static inline bool claim_is_foreign(const Search *search, const Claim *claim)
{
    return strcmp(claim->source, search->claims->general.source) != 0;
}

static inline bool reference_is_known(ReferenceKind kind)
{
    return kind == REFERENCE_COMPARISON || kind == REFERENCE_ARITHMETIC;
}

static inline uint64_t cause_bit(uint64_t cause)
{
    return UINT64_C(1) << cause % 64;
}
