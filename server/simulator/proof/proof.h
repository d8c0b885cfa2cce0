/* Proves a user's comparison operator, unmodified, or shows a pair of inputs that breaks it.
 *
 * The operator is launched at a spread of sizes, and each output element is followed back to its
 * inputs. Elements that were computed in the same way share a path, and each path is proved.
 *
 * The sizes go from 1 element to several hundred thousand. An element is followed through
 * helpers, templates, ReinterpretCast, masks, the compare register and constants. Gather is
 * followed if its offsets come from CreateVecIndex and constants.
 *
 * Edge and random pairs go through the real kernel on every path, so any path can be wrong. A
 * program is exact if the prover finds no wrong pair, and the real kernel agrees with it on
 * those pairs.
 *
 * The engine `auto` turns to the solver if a search runs short of time. The time limit is for
 * searching and solving. Builds and the first launches do not count. */
#pragma once

#include "planner/prove/blame.h"
#include "planner/prove/prover.h"
#include "simulator/contract/lineage.h"
#include "simulator/engine/simulator.h"

enum {
    MAX_PATHS = 48, /* of one variant */
    MAX_PROOF_FINDINGS = 64,
    MAX_PERIOD = 11, /* values that repeat to fill an input */
    NO_BLAMED_STEP = -1,
};

typedef struct {
    const Project *project;
    const Chip *chip;
    const Operator *op;  /* If NULL, the operator's name and signature must say which it is. */
    const DType *dtypes; /* of the first input; none means all */
    size_t dtype_count;
    const AttributeRequest *attributes;
    size_t attribute_count;
    uint64_t seed;
    Engine engine;
    uint64_t seconds; /* for all the searching and solving; what is left after that is unknown */
    const char *folder, *chip_word; /* as commands name them; each may be NULL */
    const TimeLimit *time_limit;
    Lease *lease; /* may be NULL */
} OperatorProofRequest;

typedef struct {
    Shape of[TRACED_INPUTS];
} InputShapes;

/* A launch whose inputs are short lists, repeated. */
typedef struct {
    InputShapes shapes;
    size_t periods[TRACED_INPUTS];
    Bits values[TRACED_INPUTS][MAX_PERIOD];
} Sample;

typedef enum {
    PATH_PROGRAM,    /* instructions on the element's own pair, and on constants */
    PATH_SCALAR,     /* the kernel's own C++ read values in that launch */
    PATH_GARBAGE,    /* it uses memory that was never written */
    PATH_NEIGHBOUR,  /* it uses other elements than its own pair */
    PATH_UNFOLLOWED, /* it has a call that programs lack, or too many */
    PATH_KIND_COUNT,
} PathKind;

/* One way in which output elements are computed. */
typedef struct {
    PathKind kind;
    uint64_t tiling_key;
    bool broadcasts;
    Place place;     /* the last instruction, or else what kept it from being a program */
    Program program; /* It has no instructions unless the path uses its pair and nothing else. */
    SourceLine lines[MAX_BUFFERS]; /* of each instruction */
    uint64_t cases;                /* that met it */
    InputShapes first_shapes;      /* the first of them, and an element of its output */
    uint64_t first_element;
    Verdict verdict;
} Path;

/* A wrong output of the real operator. */
typedef struct {
    const Path *path;
    Sample sample;
    uint64_t element;
    Example example;
    Blame blame; /* Its step is NO_BLAMED_STEP if the path's program does not explain it. */
    SourceLine line;
    Text repeat; /* a `tilescope run` command */
} Witness;

typedef struct {
    size_t variant;
    Claim claim; /* with no program */
    Proof proof;
    Witness witnesses[CLASS_COUNT]; /* of each class that is wrong */
    bool may_clamp;                 /* as claim_if_clamping says, of any path */
    bool ran_every_pair;            /* a path is exact because every pair went through the kernel */
    size_t path_count;
    Path *paths[MAX_PATHS];
    uint64_t cases, avoided_cases;
} VariantProof;

typedef struct {
    OperatorFinding finding;
    const VariantProof *variant; /* NULL if it belongs to no case */
    InputShapes shapes;
    const Text *repeat; /* may be NULL */
} ProofFinding;

typedef struct {
    Outcome outcome; /* a pass means that every variant is exact */
    Signature signature;
    Chip chip;
    uint64_t cases;
    size_t variant_count, finding_count;
    VariantProof *variants;
    ProofFinding findings[MAX_PROOF_FINDINGS];
    OperatorFindings notes; /* only its sentences about what was not checked are used */
} OperatorProof;

/* NULL means a wrong request, a cancelled one, or a failure of ours. */
OperatorProof *simulator_prove(Simulator *simulator, Prover *prover,
                               const OperatorProofRequest *request, Error *error);

/* Accepts NULL. */
void operator_proof_free(OperatorProof *proof);

/* Translated sentences that say what the verdict is about. */
void variant_proof_scope(const OperatorProof *proof, const VariantProof *variant, Text *out);

const char *path_kind_name(PathKind kind);
