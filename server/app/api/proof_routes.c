/* POST /proofs. */
#include "app/api/handlers.h"
#include "app/api/kernel_json.h"
#include "app/api/tiling_json.h"
#include "app/api/trace_json.h"
#include "core/base/arithmetic.h"
#include "core/json/write.h"
#include "planner/prove/blame.h"
#include "planner/prove/smt.h"

enum {
    REPLY_JSON,
    REPLY_SMT
};
static const Name reply_formats[] = {
    [REPLY_JSON] = {.name = "json"}, [REPLY_SMT] = {"smt", {"smt2", "smtlib"}}};

typedef struct {
    Kernel kernel;
    int format, engine;
    uint64_t seconds;
} Asked;

/* Shapes and tiling may come along, as they do to other routes. A proof does not depend on them. */
static bool read_asked(const Service *service, const HttpRequest *request, Asked *asked,
                       Error *error)
{
    asked->format = REPLY_JSON;
    asked->engine = ENGINE_AUTO;
    asked->seconds = service->proof_seconds;
    Json *body = json_from_body(request, error);
    bool read =
        body &&
        query_format(request, reply_formats, COUNT_OF(reply_formats), &asked->format, error) &&
        JSON_ALLOW(body, error, KERNEL_FIELDS, "engine", "timeout_seconds", SHAPE_FIELDS,
                   TILING_FIELDS) &&
        read_kernel(service, body, &asked->kernel, error) &&
        json_get_name(body, "engine", engine_names, ENGINE_COUNT, &asked->engine, error) &&
        json_get_uint(body, "timeout_seconds", 1, service->proof_seconds, &asked->seconds, error);
    json_free(body);
    return read && (operator_compares(asked->kernel.op) ||
                    FAIL(error, ERROR_INVALID, "op",
                         "Proofs are for the six comparisons, and %s is not one. POST /runs checks "
                         "it on generated data.",
                         operator_name(asked->kernel.op)));
}

static void put_counterexample(Text *out, const Kernel *kernel, const Claim *claim,
                               const Example *example)
{
    DType output = kernel->program.buffers[SLOT_Y].dtype;
    open_object(out, "counterexample");
    put_value(out, "x1", example->x1, kernel->dtype);
    put_value(out, "x2", example->x2, kernel->dtype);
    put_value(out, "got", example->got, output);
    put_value(out, "expected", example->expected, output);
    put_trace(out, kernel, example->x1, example->x2);

    Blame blame = blame_step(claim, example);
    const Instruction *instruction = &kernel->program.instructions[blame.step];
    open_object(out, "astray");
    put_uint(out, "step", (uint64_t)blame.step);
    put_string(out, "instruction", instruction_name(instruction));
    put_positive(out, "line", (uint64_t)instruction->line);
    put_string(out, "reason", blame.reason);
    close_object(out);
    close_object(out);
}

static void put_classes(Text *out, const Kernel *kernel, const Claim *claim, const Proof *proof)
{
    const char *first_reason = NULL;
    open_object(out, "classes");
    for (InputClass input_class = 0; input_class < claim_class_count(claim); input_class++) {
        const ClassResult *class_result = &proof->classes[input_class];
        open_object(out, class_name(input_class));
        put_string(out, "verdict", verdict_name(class_result->verdict));
        if (class_result->counted) {
            put_uint(out, "pairs", class_result->pairs);
            put_uint(out, "wrong_pairs", class_result->wrong_pairs);
        }
        if (class_result->verdict == VERDICT_WRONG) {
            put_counterexample(out, kernel, claim, &class_result->counterexample);
        } else if (class_result->verdict == VERDICT_UNKNOWN) {
            put_string(out, "reason", class_result->reason);
            first_reason = first_reason ? first_reason : class_result->reason;
        }
        close_object(out);
    }
    close_object(out);
    if (proof->verdict == VERDICT_UNKNOWN) {
        put_string(out, "reason", first_reason);
    }
}

static void put_proof(Text *out, const Library *library, const Kernel *kernel, const Claim *claim,
                      const Proof *proof)
{
    open_object(out, NULL);
    put_string(out, "verdict", verdict_name(proof->verdict));
    put_classes(out, kernel, claim, proof);
    if (proof->verdict == VERDICT_WRONG) {
        Target target = {&kernel->chip, kernel->op, kernel->dtype, kernel->saturate};
        const Builtin *best = library_offers(library, &target, "auto");
        put_string(out, "exact_method",
                   best && builtin_is_exact(best, &target) ? best->method : NULL);
    }
    put_string(
        out, "scope",
        kernel->chip.family->values_documented
            ? "The verdict is about the instruction semantics that Huawei documents, not "
              "about silicon. Nothing was run on an NPU."
            : "The verdict is about the instruction semantics that Huawei documents for A2 "
              "and A3, assumed for this family too, not about silicon. Nothing was run on an "
              "NPU.");
    put_string(out, "chip", kernel->chip.name);
    put_string(out, "op", operator_name(kernel->op));
    put_string(out, "dtype", dtype_name(kernel->dtype));
    put_string(out, "method", kernel->method);
    put_bool(out, "saturate", kernel->saturate);
    put_program(out, "recipe", &kernel->program);
    put_string(out, "engine", engine_names[proof->engine].name);
    put_bool(out, "cached", proof->cached);
    put_rounded(out, "host_ms", proof->host_ms, 3);
    close_object(out);
}

bool post_proof(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    Asked asked;
    if (!read_asked(service, request, &asked, error)) {
        return false;
    }
    const Kernel *kernel = &asked.kernel;
    Claim claim = {&kernel->program, kernel->op, kernel->dtype, kernel->saturate};
    if (asked.format == REPLY_SMT) {
        reply->content_type = "text/plain; charset=utf-8";
        http_add_header(reply, "Content-Disposition", "attachment; filename=\"%s_%s.smt2\"",
                        operator_name(kernel->op), dtype_name(kernel->dtype));
        smt_write_questions(&claim, &reply->body);
        return true;
    }
    TimeLimit time_limit = {clock_wall_ms() + 1e3 * (double)asked.seconds, request->abandoned};
    Proof proof;
    Engine engine = (Engine)asked.engine;
    if (!lease_take(request->lease, prover_footprint(service->prover, &claim, engine), error) ||
        !prover_prove(service->prover, &claim, engine, &time_limit, &proof, error)) {
        return false;
    }
    put_proof(&reply->body, service->recipes, kernel, &claim, &proof);
    return true;
}
