#include "planner/prove/prover.h"

#include <pthread.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "core/tensor/generate.h"
#include "planner/prove/search.h"
#include "planner/prove/smt.h"

enum {
    REMEMBERED = 256
};

const Name engine_names[ENGINE_COUNT] = {
    [ENGINE_AUTO] = {.name = "auto"},
    [ENGINE_SEARCH] = {"search", {"exhaustive"}},
    [ENGINE_SOLVER] = {"solver", {"smt", "z3"}},
};

/* A claim is known by its SMT-LIB text, which says all that there is to say about it. */
typedef struct {
    Text claim;
    Proof proof;
} Memory;

struct Prover {
    Pool *pool;
    Solver solver;
    pthread_mutex_t lock;
    Memory memories[REMEMBERED];
    size_t oldest;
};

Prover *prover_create(Pool *pool, Solver solver, Error *error)
{
    Prover *prover = calloc(1, sizeof *prover);
    if (!prover) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    prover->pool = pool;
    prover->solver = solver;
    pthread_mutex_init(&prover->lock, NULL);
    return prover;
}

void prover_destroy(Prover *prover)
{
    if (!prover) {
        return;
    }
    for (size_t i = 0; i < REMEMBERED; i++) {
        text_free(&prover->memories[i].claim);
    }
    pthread_mutex_destroy(&prover->lock);
    free(prover);
}

static bool recall(Prover *prover, const Text *claim, Proof *proof)
{
    pthread_mutex_lock(&prover->lock);
    for (size_t i = 0; i < REMEMBERED && !proof->cached; i++) {
        const Memory *memory = &prover->memories[i];
        if (memory->proof.engine == proof->engine && memory->claim.length == claim->length &&
            strcmp(text_string(&memory->claim), text_string(claim)) == 0) {
            *proof = memory->proof;
            proof->cached = true;
        }
    }
    pthread_mutex_unlock(&prover->lock);
    return proof->cached;
}

/* Takes the text over, and hands back the one that it displaces. */
static void remember(Prover *prover, Text *claim, const Proof *proof)
{
    pthread_mutex_lock(&prover->lock);
    Memory *memory = &prover->memories[prover->oldest++ % REMEMBERED];
    Text displaced = memory->claim;
    *memory = (Memory){*claim, *proof};
    *claim = displaced;
    pthread_mutex_unlock(&prover->lock);
}

/* Pairs that are easy to read come first, so that one of them is the counterexample if any is. */
static void try_edge_values(const Claim *claim, ClassResult *classes)
{
    Bits values[MAX_EDGE_VALUES];
    size_t count = edge_values(claim->dtype, values);
    for (size_t latest = 0; latest < count; latest++) {
        for (size_t other = 0; other <= latest; other++) {
            claim_try(claim, values[other], values[latest], classes);
            claim_try(claim, values[latest], values[other], classes);
        }
    }
}

static bool decide(const Prover *prover, const Claim *claim, const TimeLimit *time_limit,
                   Proof *proof, Error *error)
{
    try_edge_values(claim, proof->classes);
    if (proof->engine == ENGINE_SEARCH) {
        return search_all_pairs(claim, prover->pool, time_limit, proof->classes, error);
    }
    /* The finite class is the hardest, so it goes last and leaves the others their time. */
    for (int input_class = (int)claim_class_count(claim) - 1; input_class >= 0; input_class--) {
        if (proof->classes[input_class].verdict == VERDICT_UNKNOWN) {
            solver_decide(&prover->solver, claim, (InputClass)input_class, time_limit,
                          proof->classes);
        }
    }
    return true;
}

/* Sets the verdict, and tells whether more time could add nothing. */
static bool conclude(const Claim *claim, Proof *proof)
{
    bool complete = true, wrong = false;
    for (InputClass input_class = 0; input_class < claim_class_count(claim); input_class++) {
        const ClassResult *class_result = &proof->classes[input_class];
        wrong |= class_result->verdict == VERDICT_WRONG;
        complete &= class_result->verdict != VERDICT_UNKNOWN &&
                    (class_result->counted || proof->engine != ENGINE_SEARCH);
    }
    proof->verdict = wrong ? VERDICT_WRONG : complete ? VERDICT_EXACT : VERDICT_UNKNOWN;
    return complete;
}

static Engine choose_engine(const Claim *claim, Engine wanted)
{
    Engine usual = search_is_possible(claim->dtype) ? ENGINE_SEARCH : ENGINE_SOLVER;
    return wanted == ENGINE_AUTO ? usual : wanted;
}

uint64_t prover_footprint(const Prover *prover, const Claim *claim, Engine engine)
{
    return choose_engine(claim, engine) == ENGINE_SOLVER ? prover->solver.memory_mib * MIB : 0;
}

bool prover_prove(Prover *prover, const Claim *claim, Engine engine, const TimeLimit *time_limit,
                  Proof *proof, Error *error)
{
    assert(operator_compares(claim->op));
    if (engine == ENGINE_SEARCH && !search_is_possible(claim->dtype)) {
        return FAIL(error, ERROR_INVALID, "engine",
                    "%s has too many pairs to search. Use the engine auto or solver.",
                    dtype_name(claim->dtype));
    }
    *proof = (Proof){.engine = choose_engine(claim, engine)};
    double start = clock_wall_ms();
    Text text = {0};
    smt_write_question(claim, CLASS_COUNT, &text);
    bool done = !text.failed || FAIL_NO_MEMORY(error);
    if (done && !recall(prover, &text, proof)) {
        done = decide(prover, claim, time_limit, proof, error) &&
               (!time_limit_cancelled(time_limit) ||
                FAIL(error, ERROR_BUSY, NULL, "The proof was cancelled."));
        proof->host_ms = clock_wall_ms() - start;
        if (done && conclude(claim, proof)) {
            remember(prover, &text, proof);
        }
    }
    text_free(&text);
    return done;
}
