/* Proves claims, and remembers the last few hundred that it has decided. Any thread may call.
 *
 * Ordinary numbers such as 1e-16 and 16777217 are tried first, and then edge values. So most
 * counterexamples need no solver. Only complete proofs are remembered, and their reasons are
 * still told in each request's language. */
#pragma once

#include "core/base/name.h"
#include "core/base/pool.h"
#include "planner/prove/solver.h"

typedef enum {
    ENGINE_AUTO, /* the search where it is possible */
    ENGINE_SEARCH,
    ENGINE_SOLVER,
    ENGINE_COUNT,
} Engine;

extern const Name engine_names[ENGINE_COUNT];

typedef struct {
    Verdict verdict; /* wrong if any class is, exact if all are */
    ClassResult classes[CLASS_COUNT];
    Engine engine;
    double host_ms; /* the time that it took when it was first made */
    bool cached;
} Proof;

typedef struct Prover Prover;

/* The pool and the solver's name must outlive the prover. */
Prover *prover_create(Pool *pool, Solver solver, Error *error);
void prover_destroy(Prover *prover);

/* The most memory that proving it takes: the solver's cap, or 0 for a search. */
uint64_t prover_footprint(const Prover *prover, const Claim *claim, Engine engine);

/* Running out of time gives an unknown verdict. Being cancelled is an ERROR_BUSY. */
bool prover_prove(Prover *prover, const Claim *claim, Engine engine, const TimeLimit *time_limit,
                  Proof *proof, Error *error);
