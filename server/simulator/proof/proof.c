#include "simulator/proof/proof.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "planner/prove/kernel_proof.h"
#include "planner/prove/search.h"
#include "simulator/proof/findings.h"
#include "simulator/proof/relays.h"
#include "simulator/proof/spread.h"
#include "simulator/proof/variants.h"
#include "simulator/proof/verdict.h"

#define LAUNCH_BYTES (128 * MIB) /* the tensors of the largest case, and their lineage */

const char *path_kind_name(PathKind kind)
{
    static const char *const names[PATH_KIND_COUNT] = {"program", "scalar", "garbage", "neighbour",
                                                       "unfollowed"};
    return names[kind];
}

void variant_proof_scope(const OperatorProof *proof, const VariantProof *variant, Text *out)
{
    char scope[2 * MESSAGE_SIZE];
    snprintf(scope, sizeof scope, "%s", proof_scope(&proof->chip, variant->may_clamp));
    message_add(scope, sizeof scope, "It covers the paths that were met in %ju cases.",
                variant->cases);
    if (variant->ran_every_pair) {
        message_add(
            scope, sizeof scope,
            "Where the kernel's own C++ reads values, every pair was run through the kernel, "
            "but not at every position.");
    }
    text_add(out, scope);
}

static void explain_no_path(Bench *bench)
{
    const char *reason =
        bench->variant->avoided_cases > 0
            ? translate("No case ran to its end without a fault. See the findings.")
            : translate("The operator declined every case, or its output does not have one element "
                        "for each pair.");
    verdict_unknown(bench->variant, *bench->gap ? bench->gap : reason);
}

/* Builds and the survey take nothing from `left_ms`, so that a slow one costs no verdict. */
static bool prove_variant(Bench *bench, double share, double *left_ms)
{
    VariantProof *variant = bench->variant;
    size_t first_finding = bench->report->finding_count;
    if (!variant_is_provable(&bench->report->signature, variant->variant)) {
        verdict_unknown(
            variant,
            translate(
                "A proof needs two inputs of one type, and an output of bool, int8 or uint8."));
        return true;
    }
    if (!spread_survey(bench)) {
        return false;
    }
    double start_ms = clock_wall_ms();
    bench->time_limit =
        (TimeLimit){start_ms + share * *left_ms, bench->request->time_limit->cancel};
    if (variant->path_count == 0) {
        explain_no_path(bench);
    } else if (!verdict_decide(bench)) {
        return false;
    }
    *left_ms -= clock_wall_ms() - start_ms;
    findings_settle(bench, first_finding);
    if (variant->avoided_cases > 0) {
        report_unchecked(
            &bench->report->notes,
            "In %s, %ju sizes were avoided, since the operator has a memory fault there or "
            "does not finish. `tilescope check` looks into such faults.",
            dtype_name(variant->claim.dtype), variant->avoided_cases);
    }
    return true;
}

static Engine engine_for(const OperatorProofRequest *request, DType dtype)
{
    return request->engine != ENGINE_AUTO ? request->engine
           : search_is_possible(dtype)    ? ENGINE_SEARCH
                                          : ENGINE_SOLVER;
}

/* Most variants need little time, so each but the last may use half of what is left. */
static bool prove_variants(const Bench *common)
{
    const OperatorProofRequest *request = common->request;
    OperatorProof *report = common->report;
    double left_ms = 1e3 * (double)request->seconds;
    bool done = true;
    for (size_t i = 0; done && i < report->variant_count; i++) {
        double start_ms = clock_wall_ms();
        Bench bench = *common;
        bench.variant = &report->variants[i];
        Proof *proof = &bench.variant->proof;
        proof->engine = engine_for(request, bench.variant->claim.dtype);
        done = prove_variant(&bench, i + 1 < report->variant_count ? 0.5 : 1, &left_ms);
        proof->host_ms = clock_wall_ms() - start_ms;
        for (size_t path = 0; path < MAX_PATHS; path++) {
            free(bench.leads[path]);
        }
    }
    report_unchecked(&report->notes,
                     "Paths that the operator takes only at other sizes, or on other chips.");
    return done;
}

/* Any variant may come to need the solver. */
static bool take_memory(const Bench *bench)
{
    Engine engine = bench->request->engine == ENGINE_SEARCH ? ENGINE_SEARCH : ENGINE_SOLVER;
    return lease_take(bench->request->lease,
                      prover_footprint(bench->prover, &(Claim){0}, engine) + LAUNCH_BYTES,
                      bench->error);
}

static Outcome outcome_of(const OperatorProof *report)
{
    for (size_t i = 0; i < report->finding_count; i++) {
        const OperatorFinding *finding = &report->findings[i].finding;
        if (finding->severity == SEVERITY_ERROR && finding->code != FAULT_NOT_MODELLED) {
            return OUTCOME_FAIL;
        }
    }
    bool exact = report->variant_count > 0;
    for (size_t i = 0; i < report->variant_count; i++) {
        exact &= report->variants[i].proof.verdict == VERDICT_EXACT;
    }
    return exact ? OUTCOME_PASS : OUTCOME_UNKNOWN;
}

static bool prove_operator(Simulator *simulator, Bench *bench)
{
    const OperatorProofRequest *request = bench->request;
    OperatorProof *report = bench->report;
    if (request->project->style == PROJECT_LONE_KERNEL) {
        return FAIL(bench->error, ERROR_UNSUPPORTED, NULL,
                    "A proof needs the operator's host code, so that it can launch many sizes.");
    }
    const BuildRequest build = {request->project, request->time_limit, &report->notes};
    BuildResult built = simulator_describe(simulator, &build, &report->signature, bench->error);
    if (built != BUILD_DONE) {
        for (size_t i = 0; i < report->notes.count; i++) {
            findings_add(report, &report->notes.items[i]);
        }
        return built == BUILD_REFUSED;
    }
    return variants_choose(request, report, bench->error) && take_memory(bench) &&
           (bench->session = session_open(simulator, bench->error)) && prove_variants(bench);
}

OperatorProof *simulator_prove(Simulator *simulator, Prover *prover,
                               const OperatorProofRequest *request, Error *error)
{
    OperatorProof *report = calloc(1, sizeof *report);
    if (!report) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    report->chip = *request->chip;
    Relays relays = {0};
    Bench bench = {
        request,       &relays, .prover = prover, .report = report, .random = {request->seed},
        .error = error};
    bool done = relays_find(request->project, &relays, error) && prove_operator(simulator, &bench);
    session_close(bench.session);
    if (!done) {
        operator_proof_free(report);
        return NULL;
    }
    report->outcome = outcome_of(report);
    return report;
}

void operator_proof_free(OperatorProof *proof)
{
    if (!proof) {
        return;
    }
    for (size_t i = 0; i < proof->variant_count; i++) {
        VariantProof *variant = &proof->variants[i];
        for (size_t path = 0; path < variant->path_count; path++) {
            free(variant->paths[path]);
        }
        for (InputClass each = 0; each < CLASS_COUNT; each++) {
            text_free(&variant->witnesses[each].repeat);
        }
    }
    free(proof->variants);
    free(proof);
}
