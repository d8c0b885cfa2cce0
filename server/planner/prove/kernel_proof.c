#include "planner/prove/kernel_proof.h"

#include "core/base/clock.h"

bool kernel_claim(const Kernel *kernel, Claim *claim, Error *error)
{
    *claim = (Claim){&kernel->program, kernel->op, kernel->dtype, kernel->saturate};
    return operator_compares(kernel->op) ||
           FAIL(error, ERROR_INVALID, "op",
                "Proofs are for the six comparisons, and %s is not one. {POST /runs} checks it on "
                "generated data.",
                operator_name(kernel->op));
}

bool prove_within_limits(Prover *prover, const Claim *claim, const ProofOptions *options,
                         Proof *proof, Error *error)
{
    TimeLimit time_limit = {clock_wall_ms() + 1e3 * (double)options->seconds, options->cancel};
    return lease_take(options->lease, prover_footprint(prover, claim, options->engine), error) &&
           prover_prove(prover, claim, options->engine, &time_limit, proof, error);
}

const char *proof_unknown_reason(const Claim *claim, const Proof *proof)
{
    for (InputClass input_class = 0; input_class < claim_class_count(claim); input_class++) {
        if (proof->classes[input_class].verdict == VERDICT_UNKNOWN) {
            return proof->classes[input_class].reason;
        }
    }
    return NULL;
}

const char *proof_scope(const Kernel *kernel)
{
    if (kernel->chip.family->values_documented) {
        return translate("The verdict is about the instruction semantics that Huawei documents, "
                         "not about silicon. Nothing was run on an NPU.");
    }
    return translate(
        "The verdict is about the instruction semantics that Huawei documents for A2 and A3, "
        "assumed for this family too, not about silicon. Nothing was run on an NPU.");
}

const char *kernel_exact_method(const Library *library, const Kernel *kernel)
{
    Target target = {&kernel->chip, kernel->op, kernel->dtype, kernel->saturate};
    const Builtin *best = library_offers(library, &target, "auto");
    return best && builtin_is_exact(best, &target) ? best->method : NULL;
}
