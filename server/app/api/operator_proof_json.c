#include "app/api/operator_proof_json.h"

#include "app/api/kernel_json.h"
#include "app/api/proof_json.h"
#include "app/api/report_json.h"
#include "app/api/trace_json.h"
#include "core/json/write.h"

static void put_shapes(Text *out, const InputShapes *shapes)
{
    open_array(out, "shapes");
    for (size_t i = 0; i < TRACED_INPUTS; i++) {
        put_shape(out, NULL, &shapes->of[i]);
    }
    close_array(out);
}

static void explain_in_operator(Text *out, const void *context, const Claim *claim,
                                const Example *example, InputClass input_class)
{
    const Witness *witness = &((const VariantProof *)context)->witnesses[input_class];
    const Path *path = witness->path;
    int step = witness->blame.step;
    if (step == NO_BLAMED_STEP) {
        put_json(out, "trace", "[]");
        open_object(out, "astray");
        put_string(out, "cause", path_kind_name(path->kind));
        put_null(out, "step");
        put_null(out, "instruction");
    } else {
        put_program_trace(out, &path->program, claim->rules, path->lines, example->x1, example->x2);
        open_object(out, "astray");
        put_string(out, "cause", "recipe");
        put_uint(out, "step", (uint64_t)step);
        put_string(out, "instruction", instruction_name(&path->program.instructions[step]));
    }
    put_line_members(out, &witness->line);
    put_string(out, "reason", witness->blame.reason);
    close_object(out);
    put_shapes(out, &witness->sample.shapes);
    put_uint(out, "element", witness->element);
    put_string(out, "repeat", text_string(&witness->repeat));
}

static void put_recipe(Text *out, const Path *path)
{
    if (path && path->kind == PATH_PROGRAM) {
        put_program(out, "recipe", &path->program);
    } else {
        put_null(out, "recipe");
    }
}

static void put_path(Text *out, const Path *path)
{
    open_object(out, NULL);
    put_string(out, "kind", path_kind_name(path->kind));
    put_string(out, "verdict", verdict_name(path->verdict));
    put_line_members(out, &path->place.line);
    put_uint(out, "tiling_key", path->tiling_key);
    put_bool(out, "broadcasts", path->broadcasts);
    put_uint(out, "cases", path->cases);
    put_shapes(out, &path->first_shapes);
    put_uint(out, "element", path->first_element);
    put_recipe(out, path);
    close_object(out);
}

static void put_findings_of(Text *out, const OperatorProof *proof, const VariantProof *only)
{
    open_array(out, "findings");
    for (const ProofFinding *each = proof->findings; each < proof->findings + proof->finding_count;
         each++) {
        if (only && each->variant != only) {
            continue;
        }
        open_object(out, NULL);
        put_finding_members(out, &each->finding, each->finding.message);
        if (each->variant) {
            open_object(out, "case");
            put_string(out, "chip", proof->chip.name);
            put_string(out, "dtype", dtype_name(each->variant->claim.dtype));
            put_shapes(out, &each->shapes);
            close_object(out);
        } else {
            put_null(out, "case");
        }
        put_string(out, "repeat", each->repeat ? text_string(each->repeat) : NULL);
        close_object(out);
    }
    close_array(out);
}

static void put_variant(Text *out, const OperatorProof *proof, const VariantProof *variant)
{
    Text scope = {0};
    variant_proof_scope(proof, variant, &scope);
    open_object(out, NULL);
    put_proof_members(out, &variant->claim, &variant->proof, explain_in_operator, variant);
    put_string(out, "scope", text_string(&scope));
    put_findings_of(out, proof, variant);
    put_string(out, "chip", proof->chip.name);
    put_string(out, "method", "operator");
    put_bool(out, "saturate", family_saturates(proof->chip.family, false));
    put_recipe(out, variant->paths[0]);
    put_uint(out, "variant", variant->variant);
    put_uint(out, "avoided_cases", variant->avoided_cases);
    open_array(out, "paths");
    for (size_t i = 0; i < variant->path_count; i++) {
        put_path(out, variant->paths[i]);
    }
    close_array(out);
    close_object(out);
    out->failed |= scope.failed;
    text_free(&scope);
}

void put_operator_proof_members(Text *out, const OperatorProof *proof)
{
    put_string(out, "verdict", outcome_name(proof->outcome));
    put_uint(out, "cases", proof->cases);
    open_array(out, "unchecked");
    for (size_t i = 0; i < proof->notes.unchecked_count; i++) {
        put_string(out, NULL, proof->notes.unchecked[i]);
    }
    close_array(out);
    put_findings_of(out, proof, NULL);
    put_string(out, "operator", *proof->signature.name ? proof->signature.name : NULL);
    open_array(out, "proofs");
    for (size_t i = 0; i < proof->variant_count; i++) {
        put_variant(out, proof, &proof->variants[i]);
    }
    close_array(out);
}
