#include "simulator/proof/paths.h"

#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "core/base/hash.h"
#include "simulator/proof/traced.h"

enum {
    COMPARED_ELEMENTS = 256, /* of a program's path in each case, with what the program gives */
    LAUNCH_COST = 4096,      /* the work of any launch, in elements */
};

/* The work on one launch. */
typedef struct {
    Bench *bench;
    const Sample *sample;
    Traced traced;
    DType dtype;
    bool is_steered;
    uint64_t hashes[MAX_TERMS];
    uint8_t known[MAX_TERMS][2]; /* the lead, from 1, of a term's own and stray elements */
    Seats seats[MAX_PATHS];
} Sorting;

/* Once values have steered the kernel, they may have chosen its constants and its lines too. */
static void hash_terms(Sorting *sorting)
{
    const Traced *traced = &sorting->traced;
    sorting->hashes[NO_TERM] = 0;
    for (size_t at = NO_TERM + 1; at < traced->counts.term_count; at++) {
        const LineageTerm *term = &traced->terms[at];
        const SourceLine *line = &traced->places[term->place].line;
        uint64_t hash = hash_number(hash_number(0, term->kind), term->opcode);
        hash = hash_number(hash_number(hash, term->dtype), term->mode);
        if (!sorting->is_steered || term->kind != TERM_STEP) {
            hash = hash_number(hash_number(hash, term->scalar), (uint64_t)line->line);
            hash = hash_text(hash, line->file);
        }
        for (size_t i = 0; i < TERM_OPERANDS; i++) {
            hash = hash_number(hash, sorting->hashes[term->operands[i]]);
        }
        sorting->hashes[at] = hash;
    }
}

static bool is_stray(const Sorting *sorting, uint64_t element)
{
    const Lineage *value = &sorting->traced.elements[element];
    bool stray = false;
    for (int i = 0; i < TRACED_INPUTS && sorting->traced.terms[value->term].kind >= TERM_INPUT;
         i++) {
        stray |= value->elements[i] &&
                 value->elements[i] - 1 != broadcast_source(&sorting->bench->broadcast, i, element);
    }
    return stray;
}

static void describe_path(const Sorting *sorting, const Lineage *value, bool stray, Path *path)
{
    static const PathKind kinds[TERM_KIND_COUNT] = {
        [TERM_GARBAGE] = PATH_GARBAGE, [TERM_UNFOLLOWED] = PATH_UNFOLLOWED,
        [TERM_MIXED] = PATH_NEIGHBOUR, [TERM_INDEX] = PATH_UNFOLLOWED,
        [TERM_INPUT] = PATH_PROGRAM,   [TERM_STEP] = PATH_PROGRAM};
    const TraceSummary *summary = &sorting->bench->launch->trace;
    const LineageTerm *term = &sorting->traced.terms[value->term];
    path->kind = stray ? PATH_NEIGHBOUR : kinds[term->kind];
    path->place = sorting->traced.places[term->place];
    if (path->kind == PATH_PROGRAM && !traced_program(&sorting->traced, value->term, sorting->dtype,
                                                      &path->program, path->lines)) {
        path->kind = PATH_UNFOLLOWED;
    }
    /* What is written through a raw pointer looks as if it was never written. */
    if (sorting->is_steered && (path->kind == PATH_PROGRAM || value->term == NO_TERM)) {
        path->kind = PATH_SCALAR;
        path->place = sorting->traced.places[sorting->traced.counts.steering - 1];
        path->program.instruction_count *= value->elements[0] && value->elements[1];
    } else if (path->place.line.line == 0) {
        path->place.line = summary->written_at;
    }
}

/* Gives the lead's number from 1, or 0 if there is no room or no memory for it. */
static size_t find_lead(Sorting *sorting, const Lineage *value, bool stray, bool *failed)
{
    Bench *bench = sorting->bench;
    VariantProof *variant = bench->variant;
    uint64_t tiling_key = bench->launch->tiling.kernel.tiling_key;
    bool broadcasts = !shape_equal(&sorting->sample->shapes.of[0], &sorting->sample->shapes.of[1]);
    uint64_t key = hash_number(hash_number(sorting->hashes[value->term], tiling_key),
                               stray | sorting->is_steered << 1 | broadcasts << 2);
    for (size_t i = 0; i < variant->path_count; i++) {
        if (bench->leads[i]->key == key) {
            return i + 1;
        }
    }
    if (variant->path_count == MAX_PATHS) {
        message_format(bench->gap, sizeof bench->gap,
                       "The operator computes its elements in more than %d different ways.",
                       MAX_PATHS);
        return 0;
    }
    Lead *lead = calloc(1, sizeof *lead);
    Path *path = calloc(1, sizeof *path);
    if (!lead || !path) {
        free(lead);
        free(path);
        *failed = true;
        return 0;
    }
    path->tiling_key = tiling_key;
    path->broadcasts = broadcasts;
    describe_path(sorting, value, stray, path);
    lead->key = key;
    lead->path = variant->paths[variant->path_count] = path;
    bench->leads[variant->path_count] = lead;
    return ++variant->path_count;
}

static void compare_element(const Sorting *sorting, Lead *lead, uint64_t element)
{
    const Example real = bench_example(sorting->bench, sorting->sample, element);
    if (lead->path->kind == PATH_PROGRAM) {
        const Claim claim = bench_claim(sorting->bench, lead->path);
        lead->misbehaves |= claim_replay(&claim, real.x1, real.x2).got != real.got;
    } else if (real.got != real.expected && !lead->misbehaves) {
        lead->misbehaves = true;
        lead->stray = (Witness){lead->path, *sorting->sample, element, .example = real};
    }
}

/* A sound case is better than any other. */
static void note_case(const Bench *bench, const Seats *seats, Lead *lead)
{
    Path *path = lead->path;
    bool is_sound = !bench->fault;
    bool is_first = path->cases++ == 0 || (is_sound && !lead->has_sound_case);
    if (is_first) {
        path->first_shapes = seats->shapes;
        path->first_element = seats->elements[0];
        lead->has_sound_case = is_sound;
        lead->doubt = is_sound ? (OperatorFinding){0} : *bench->fault;
    }
    uint64_t cost = divide_up(MAX_SEATS, seats->count) * (bench->broadcast.elements + LAUNCH_COST);
    if (is_first || (is_sound == lead->has_sound_case && cost < lead->cost)) {
        lead->seats = *seats;
        lead->cost = cost;
    }
}

static bool sort_elements(Sorting *sorting)
{
    Bench *bench = sorting->bench;
    bool failed = false;
    for (uint32_t element = 0; element < sorting->traced.counts.element_count; element++) {
        const Lineage *value = &sorting->traced.elements[element];
        bool stray = is_stray(sorting, element);
        uint8_t *known = &sorting->known[value->term][stray];
        *known = *known ? *known : (uint8_t)find_lead(sorting, value, stray, &failed);
        if (*known == 0) {
            break;
        }
        Lead *lead = bench->leads[*known - 1];
        Seats *seats = &sorting->seats[*known - 1];
        if (seats->count < COMPARED_ELEMENTS || lead->path->kind != PATH_PROGRAM) {
            compare_element(sorting, lead, element);
        }
        if (seats->count < MAX_SEATS) {
            seats->elements[seats->count++] = element;
        }
    }
    for (size_t i = 0; i < bench->variant->path_count; i++) {
        sorting->seats[i].shapes = sorting->sample->shapes;
        if (sorting->seats[i].count > 0) {
            note_case(bench, &sorting->seats[i], bench->leads[i]);
        }
    }
    return !failed;
}

bool paths_collect(Bench *bench, const Sample *sample)
{
    Sorting *sorting = calloc(1, sizeof *sorting);
    if (!sorting) {
        return FAIL_NO_MEMORY(bench->error);
    }
    DType dtype = bench->variant->claim.dtype;
    sorting->bench = bench;
    sorting->sample = sample;
    sorting->dtype = dtype == DTYPE_BOOL ? DTYPE_UINT8 : dtype;
    bool done = true;
    if (traced_read(&bench->launch->observed, sorting->dtype, bench->broadcast.elements,
                    &sorting->traced)) {
        sorting->is_steered = sorting->traced.counts.steering > 0;
        hash_terms(sorting);
        done = sort_elements(sorting);
    } else {
        message_format(bench->gap, sizeof bench->gap,
                       "The values could not be followed through the launch for the shape %s.",
                       shape_format(&bench->broadcast.output, (char[SHAPE_TEXT_SIZE]){0}));
    }
    free(sorting);
    return done || FAIL_NO_MEMORY(bench->error);
}
