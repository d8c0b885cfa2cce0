/* Case files: a path on a line, and then the text of tilescope.json or of an msOpST file. A file
 * that only gets a remark counts as refused. */
#include "simulator/claims/claims.h"
#include "core/base/utf8.h"
#include "fuzz/support/fuzz.h"
#include "fuzz/support/pick.h"

static Claims *read_file(const char *path, const char *bytes, size_t size, Error *error)
{
    ProjectFile files[] = {{"st/pick.py", "", 0}, {path, bytes, size}};
    return claims_read(&(Project){.file_count = COUNT_OF(files), .files = files}, &pick, error);
}

static void check_layout(const Layout *layout, Text *summary)
{
    expect(layout->free_count <= MAX_FREE_LENGTHS, "%zu", layout->free_count);
    for (const FreeLength *each = layout->free; each < layout->free + layout->free_count; each++) {
        expect(each->step > 0 && each->least <= each->most && each->least % each->step == 0 &&
                   each->most % each->step == 0,
               "%ju to %ju by %ju", each->least, each->most, each->step);
        text_printf(summary, "%ju-%ju/%ju ", each->least, each->most, each->step);
    }
    for (size_t i = 0; i < pick.parameter_count; i++) {
        const ShapePattern *pattern = &layout->tensors[i];
        bool is_needed = i < pick.input_count && pick.parameters[i].presence == PRESENCE_REQUIRED;
        expect((pattern->is_set || !is_needed) && pattern->rank <= MAX_RANK, "tensor %zu", i);
        for (int axis = 0; axis < pattern->rank; axis++) {
            int index = pattern->axes[axis].free;
            expect(index == FIXED_LENGTH || (size_t)index < layout->free_count, "%d", index);
            text_printf(summary, "%d:%ju ", index, pattern->axes[axis].length);
        }
    }
}

/* Adds all that the claim states to the summary, and so reads each of its texts. */
static void check_claim(const Claim *claim, Text *summary)
{
    expect(memchr(claim->variants, true, pick.variant_count), "%s has no type", claim->source);
    if (claim->has_layout) {
        check_layout(&claim->layout, summary);
    }
    for (size_t i = 0; i < pick.parameter_count; i++) {
        const ValueRange *range = &claim->ranges[i];
        expect(!range->is_set || range->low <= range->high, "%g to %g", range->low, range->high);
        text_printf(summary, "%a %a %s ", range->low, range->high,
                    claim->values[i] ? claim->values[i] : "");
    }
    for (size_t i = 0; i < pick.attribute_count; i++) {
        for (size_t k = 0; k < claim->attributes[i].count; k++) {
            text_printf(summary, "%zu=%s ", i, claim->attributes[i].texts[k]);
        }
    }
    for (size_t i = 0; i < claim->expectation_count; i++) {
        text_printf(summary, "%s ", claim->expectations[i].text);
    }
    for (DType dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        const Tolerance *tolerance = &claim->tolerances.of[dtype];
        expect(tolerance->absolute >= 0 && tolerance->relative >= 0, "%s", claim->source);
    }
}

static Text check_claims(const Claims *claims)
{
    Text summary = {0};
    expect(claims->count <= MAX_CLAIMED_LAYOUTS, "%zu", claims->count);
    check_claim(&claims->general, &summary);
    for (size_t i = 0; i < claims->count; i++) {
        expect(claims->items[i].has_layout, "%s", claims->items[i].source);
        check_claim(&claims->items[i], &summary);
    }
    for (size_t i = 0; i < claims->chip_count; i++) {
        text_printf(&summary, "%s ", claims->chips[i]);
    }
    for (size_t i = 0; i < claims->remark_count; i++) {
        const char *remark = claims->remarks[i];
        expect(*remark && (!input_is_text() || utf8_is_valid(remark, strlen(remark))), "%s",
               remark);
    }
    return summary;
}

static void expect_same_from_notepad(const char *path, const char *text, size_t size,
                                     const Text *summary)
{
    Error error;
    Text saved = as_notepad_saves(text, size);
    if (saved.length > 0 && strncmp(text, "\uFEFF", strlen("\uFEFF")) != 0) {
        Claims *claims = read_file(path, saved.data, saved.length, &error);
        expect_ok(claims);
        Text again = check_claims(claims);
        expect(strcmp(text_string(&again), text_string(summary)) == 0, "%s", text_string(&again));
        text_free(&again);
        claims_free(claims);
    }
    text_free(&saved);
}

bool fuzz_target(char *input, size_t size)
{
    char *text = input;
    bool is_ours = strcmp(take_line(&text), "st/test.json") != 0;
    const char *path = is_ours ? "tilescope.json" : "st/test.json";
    size -= (size_t)(text - input);
    Error error;
    Claims *claims = read_file(path, text, size, &error);
    if (!claims) {
        expect(is_ours && strstr(error.message, path), "%s", error.message);
        return expect_refusal(&error);
    }
    Text summary = check_claims(claims);
    expect_same_from_notepad(path, text, size, &summary);
    bool is_used = claims->remark_count == 0 && (is_ours || claims->count > 0);
    text_free(&summary);
    claims_free(claims);
    return is_used;
}
