/* What the proof of one variant works with, and its launches. */
#pragma once

#include "core/base/random.h"
#include "core/tensor/broadcast.h"
#include "simulator/engine/session.h"
#include "simulator/proof/proof.h"

enum {
    OUTPUT_PARAMETER = TRACED_INPUTS,
    MAX_SEATS = 16384,
};

/* Output elements of one case that take the same path. */
typedef struct {
    InputShapes shapes;
    size_t count;
    uint32_t elements[MAX_SEATS];
} Seats;

/* What the survey learns about a path, besides what is reported. */
typedef struct {
    Path *path;
    uint64_t key;
    Seats seats; /* the case in which many pairs are cheapest to try */
    uint64_t cost;
    bool has_sound_case; /* If not, `doubt` is an error of each. */
    OperatorFinding doubt;
    bool misbehaves; /* The kernel gave what the program does not, or with no program a wrong
                        answer. */
    Witness stray;   /* such a wrong answer, if its `path` is set */
} Lead;

typedef struct {
    const OperatorProofRequest *request;
    const Relays *relays;
    Session *session;
    Prover *prover;
    OperatorProof *report;
    VariantProof *variant;
    Random random;
    TimeLimit time_limit; /* this variant's share */
    Lead *leads[MAX_PATHS];
    char gap[REASON_SIZE]; /* why some elements have no path; or empty */
    Error *error;

    /* Of the latest launch. */
    const LaunchReport *launch;
    Broadcast broadcast;
    const OperatorFinding *fault; /* what made it less than sound; may be NULL */
} Bench;

typedef enum {
    LAUNCH_FAILED,   /* `error` says why */
    LAUNCH_DECLINED, /* by the tiling function, or its output has not one element for each pair */
    LAUNCH_AVOIDED,  /* it has a memory fault, or did not finish */
    LAUNCH_DOUBTFUL, /* it has another error, such as a race, so a chip may give other values */
    LAUNCH_SOUND,
} Soundness;

Soundness bench_run_sample(Bench *bench, const Sample *sample, ObserverKind observer);
Soundness bench_run_tensors(Bench *bench, const Tensor inputs[TRACED_INPUTS]);

/* Whether shape inference gives the broadcast shape. Sets nothing if the launch failed. */
Soundness bench_infer(Bench *bench, const InputShapes *shapes, bool *broadcasts);

/* One element of the latest launch, which ran this sample. */
Example bench_example(const Bench *bench, const Sample *sample, uint64_t element);

void bench_add_command(const Bench *bench, const Sample *sample, Text *out);

/* The variant's claim, about this path's program. */
Claim bench_claim(const Bench *bench, const Path *path);
