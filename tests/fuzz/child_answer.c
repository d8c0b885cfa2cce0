/* A child's answer or an observer's, after the user's code has written over parts of it. Whatever
 * the reader takes must be safe to use, and must make strict JSON.
 *
 * The first line names a sound answer. Each further line is "set ANCHOR DISTANCE LOG2_WIDTH VALUE",
 * "fill ANCHOR DISTANCE COUNT BYTE" or "cut COUNT". Answers are large and mostly zeros, so a place
 * is counted in bytes from an anchor: one of the answer's words that are not zero. */
#include "app/api/footprint_json.h"
#include "app/api/report_json.h"
#include "app/api/timing_json.h"
#include "core/json/write.h"
#include "fuzz/support/fuzz.h"
#include "fuzz/support/pick.h"
#include "fuzz/support/scripted_launch.h"
#include "fuzz/support/strict_json.h"
#include "simulator/engine/tiling_values.h"
#include "simulator/estimate/timing_advice.h"
#include "simulator/launch/answer.h"
#include "simulator/proof/traced.h"

enum {
    MOST_ANCHORS = 512,
    MOST_FILLED = 2048,
    TILING_BYTES = 24,
};

typedef struct {
    Text bytes;
    size_t anchor_count, anchors[MOST_ANCHORS];
} Sound;

/* It compares two inputs, writes past the output's end, and has several blocks that overlap. */
static const ScriptedLaunch *sound_launch(void)
{
    static char text[] = "launch 0 1 0 0 1\nbuffer 0 512\nbuffer 1 512\nbuffer 2 512\nbuffer 3 32\n"
                         "global 0\ncopy_in 1 1 16\nglobal 1\ncopy_in 2 1 16\nbarrier 4\n"
                         "count 256 1\ncompare 0 1\nelementwise 35 0x3C00\nslice 1 0\nselect 1 0\n"
                         "slice 0 2\ncast 4\nbarrier 4\ntype 4\nglobal 2 0 32\ncopy_out 0 1 8\n";
    static ScriptedLaunch launch;
    if (!launch.answer) {
        Script script;
        script_read(text, &script);
        expect(scripted_launch(&script, &launch) && launch.finished, "the sound launch stops");
    }
    return &launch;
}

static LaunchReport *new_report(const Signature *signature)
{
    LaunchReport *report = calloc(1, sizeof *report);
    expect(report, "out of memory");
    report->signature = *signature;
    report->a_case.chip = sound_launch()->chip;
    report->described = report->tiled = true;
    report->tiling.size = TILING_BYTES;
    return report;
}

static void put_and_free_report(Text *out, LaunchReport *report)
{
    Error error;
    expect_ok(name_tiling_values(report, &report->signature.tiling_structs, false, &error));
    put_launch_report_members(out, report);
    free(report->tiling_values);
    free(report);
}

static bool use_description(Text *bytes, Text *out)
{
    const ChildAnswer *answer = (const void *)bytes->data;
    if (!answer_is_valid(answer, STEP_DESCRIBE) || answer->ending != ENDING_DONE) {
        return false;
    }
    put_signature(out, "signature", &answer->signature);
    put_and_free_report(out, new_report(&answer->signature));
    return true;
}

static bool use_tiling(Text *bytes, Text *out)
{
    const ChildAnswer *answer = (const void *)bytes->data;
    if (!answer_is_valid(answer, STEP_TILE)) {
        return false;
    }
    LaunchReport *report = new_report(&pick);
    report->tiling = answer->tile.tiling;
    memcpy(report->a_case.tensors, answer->tile.tensors, sizeof report->a_case.tensors);
    for (size_t i = 0; i < MAX_PARAMETERS; i++) {
        expect(shape_elements(&answer->tile.tensors[i].shape) <= MAX_ELEMENTS, "tensor %zu", i);
    }
    put_and_free_report(out, report);
    return true;
}

static bool use_launch(Text *bytes, Text *out)
{
    const ChildAnswer *answer = (const void *)bytes->data;
    if (!answer_is_valid(answer, STEP_LAUNCH)) {
        return false;
    }
    const Origins *origins = &answer->kernel.origins;
    open_array(out, "origins");
    for (size_t i = 0; i < origins->count; i++) {
        put_string(out, NULL, origins->lines[origins->items[i].written].file);
        put_string(out, NULL, origins->lines[origins->items[i].computed].file);
    }
    close_array(out);
    LaunchReport *report = new_report(&pick);
    report->findings = answer->findings;
    report->trace = answer->kernel.trace;
    report->outcome = operator_findings_outcome(&report->findings, answer->ending == ENDING_DONE);
    put_and_free_report(out, report);
    return true;
}

static bool use_timing(Text *bytes, Text *out)
{
    LaunchTiming timing;
    launch_timing_read(bytes, &sound_launch()->timing, &timing);
    if (!timing.is_estimated) {
        return false;
    }
    expect(timing.estimate.time_us >= 0 && timing.core_utilization <= 1 + 1e-9, "%g us, %g",
           timing.estimate.time_us, timing.core_utilization);
    timing_advise(&timing, &sound_launch()->timing, &(SourceLine){0});
    put_launch_timing_members(out, &timing);
    put_timeline(out, &timing);
    Text trace = {0};
    put_chrome_trace(&trace, &timing);
    put_json(out, "trace", text_string(&trace));
    text_free(&trace);
    launch_timing_free(&timing);
    return true;
}

static void expect_closed_program(const Program *program)
{
    for (int i = 0; i < program->instruction_count; i++) {
        const Instruction *step = &program->instructions[i];
        const Slot slots[] = {step->dst, step->a, step->b, step->mask};
        for (size_t k = 0; k < COUNT_OF(slots); k++) {
            expect(slots[k] == NO_SLOT || (int)slots[k] < program->buffer_count, "step %d", i);
        }
    }
}

static bool use_lineage(Text *bytes, Text *out)
{
    Traced traced;
    if (!traced_read(bytes, DTYPE_FLOAT16, SCRIPTED_OUTPUT_BYTES, &traced)) {
        return false;
    }
    open_array(out, "calls");
    for (uint32_t term = 0; term < traced.counts.term_count; term++) {
        Program program;
        SourceLine lines[MAX_BUFFERS];
        if (traced_program(&traced, term, DTYPE_FLOAT16, &program, lines)) {
            expect_closed_program(&program);
        }
        put_string(out, NULL, traced.places[traced.terms[term].place].call);
    }
    close_array(out);
    return true;
}

static bool use_footprint(Text *bytes, Text *out)
{
    static const Stretches none_wrong[MAX_PARAMETERS];
    LaunchReport *report = new_report(&pick);
    report->observed = *bytes;
    put_footprint(out, report, none_wrong);
    free(report);
    return strstr(out->data, "\"tensors\"") != NULL;
}

static const struct {
    const char *name;
    bool (*use)(Text *bytes, Text *out);
    ObserverKind observer;
    ChildStep step; /* if it has no observer */
} kinds[] = {
    {"description", use_description, .step = STEP_DESCRIBE},
    {"tiling", use_tiling, .step = STEP_TILE},
    {"launch", use_launch, .step = STEP_LAUNCH},
    {"timing", use_timing, .observer = OBSERVER_TIMING},
    {"lineage", use_lineage, .observer = OBSERVER_LINEAGE},
    {"footprint", use_footprint, .observer = OBSERVER_FOOTPRINT},
};

static void write_child_answer(ChildStep step, Text *bytes)
{
    static const TileAnswer tile = {
        true,
        {{true, {2, {3, 5}}}, [3] = {true, {1, {15}}}},
        {8, {"host.cpp", 7}, {1, 1, {{true, 1}}}, 64, true, "Tiling", TILING_BYTES, {1}}};
    ChildAnswer *answer = calloc(1, sizeof *answer);
    expect(answer, "out of memory");
    answer->started = true;
    answer->ending = ENDING_DONE;
    if (step == STEP_DESCRIBE) {
        answer->signature = pick;
    } else if (step == STEP_TILE) {
        answer->tile = tile;
    }
    text_append(bytes, step == STEP_LAUNCH ? sound_launch()->answer : answer, sizeof *answer);
    free(answer);
}

static const Sound *sound_answer(size_t kind)
{
    static Sound sounds[COUNT_OF(kinds)];
    Sound *sound = &sounds[kind];
    if (sound->anchor_count > 0) {
        return sound;
    }
    if (kinds[kind].observer == OBSERVER_NONE) {
        write_child_answer(kinds[kind].step, &sound->bytes);
    } else {
        sound->bytes = sound_launch()->observed[kinds[kind].observer];
    }
    const Text *bytes = &sound->bytes;
    for (size_t at = 0; at + sizeof(uint64_t) <= bytes->length; at += sizeof(uint64_t)) {
        if (sound->anchor_count < MOST_ANCHORS && value_load(bytes->data + at, 0, sizeof(Bits))) {
            sound->anchors[sound->anchor_count++] = at;
        }
    }
    expect(sound->anchor_count > 0, "%s has no sound answer", kinds[kind].name);
    return sound;
}

/* The mailbox has a fixed size, so only an observer's answer can be cut. */
static void damage(Text *bytes, const Sound *sound, const Statement *change, bool may_cut)
{
    const uint64_t *n = change->numbers;
    expect(sound->bytes.length > 0, "the answer is empty");
    size_t at = (sound->anchors[n[0] % sound->anchor_count] + n[1]) % sound->bytes.length;
    if (strcmp(change->word, "set") == 0) {
        memcpy(bytes->data + at, &n[3], smaller(1U << n[2] % 4, sound->bytes.length - at));
    } else if (strcmp(change->word, "fill") == 0) {
        memset(bytes->data + at, (uint8_t)n[3],
               smaller(n[2] % MOST_FILLED, sound->bytes.length - at));
    } else if (strcmp(change->word, "cut") == 0 && may_cut) {
        bytes->length = excess(bytes->length, n[0]);
    }
}

bool fuzz_target(char *input, size_t size)
{
    (void)size;
    Script script;
    script_read(input, &script);
    size_t kind = 0;
    while (strcmp(kinds[kind].name, script.items[0].word) != 0) {
        if (++kind == COUNT_OF(kinds)) {
            return false;
        }
    }
    const Sound *sound = sound_answer(kind);
    Text bytes = {0}, out = {0};
    text_append(&bytes, sound->bytes.data, sound->bytes.length);
    expect(!bytes.failed, "out of memory");
    for (size_t i = 1; i < script.count; i++) {
        damage(&bytes, sound, &script.items[i], kinds[kind].observer != OBSERVER_NONE);
    }
    open_object(&out, NULL);
    bool taken = kinds[kind].use(&bytes, &out);
    close_object(&out);
    expect(!out.failed && is_strict_json(out.data, out.length), "%s", text_string(&out));
    text_free(&bytes);
    text_free(&out);
    return taken;
}
