#include "app/cli/verb.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/cli/terminal.h"
#include "core/base/arithmetic.h"
#include "core/base/cpu.h"
#include "core/formats/tensor_file.h"
#include "core/json/write.h"
#include "core/sandbox/confinement.h"

#define CACHE_BYTES (512 * MIB)
#define MAX_TENSOR_ELEMENTS (UINT64_C(1) << 32)
#define MAX_TENSOR_FILE (64 * GIB)
#define OVERALL_LIMIT_MS 1e9 /* Each step has its own limit, and the user can press Ctrl-C. */

enum {
    EXIT_UNKNOWN = 2
};

static bool read_chip_file(const char *path, Chip *chip, Error *error)
{
    Text bytes = {0};
    bool read = text_read_file(&bytes, path, MAX_CHIP_FILE, error) &&
                chip_parse(text_string(&bytes), bytes.length, NULL, CHIP_UPLOADED, chip, error);
    text_free(&bytes);
    return read;
}

static void list_chips(Catalogue *catalogue, const char *wanted, Error *error)
{
    size_t count = 0;
    Chip *chips = catalogue_list(catalogue, &count, error);
    if (!chips) {
        return;
    }
    char names[MESSAGE_SIZE] = "";
    for (size_t i = 0; i < count; i++) {
        list_add(names, sizeof names, chips[i].name);
    }
    error_set(error, ERROR_NOT_FOUND, NULL,
              "There is no chip \"%.64s\". Give a chip's .ini file, use {--cann-dir}, or use one "
              "of: %s.",
              wanted, names);
    free(chips);
}

bool verb_find_chip(const VerbCall *call, const char *name, Chip *chip, Error *error)
{
    if (filename_ends(name, ".ini")) {
        return read_chip_file(name, chip, error);
    }
    bool found = catalogue_find(call->catalogue, name, "--chip", chip, error);
    if (!found) {
        list_chips(call->catalogue, name, error);
    }
    return found;
}

/* A folder that the user named must be readable. The one that set_env.sh names need not be. */
static bool find_chips(VerbCall *call, Error *error)
{
    const VerbOptions *options = &call->options;
    const char *toolkit = options->cann_dir ? options->cann_dir : getenv("ASCEND_HOME_PATH");
    call->catalogue = catalogue_create(error);
    bool found = call->catalogue &&
                 (!toolkit || !*toolkit || catalogue_read_cann(call->catalogue, toolkit, error) ||
                  !options->cann_dir);
    for (size_t i = 0; found && i < options->chip_count; i++) {
        found = verb_find_chip(call, options->chips[i], &call->chips[i], error);
    }
    return found;
}

/* The XDG Base Directory Specification says to ignore a relative XDG_CACHE_HOME. */
static bool find_cache(const VerbOptions *options, char folder[PATH_MAX], Error *error)
{
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    int length = PATH_MAX;
    if (options->cache_dir) {
        length = snprintf(folder, PATH_MAX, "%s", options->cache_dir);
    } else if (cache && *cache == '/') {
        length = snprintf(folder, PATH_MAX, "%s/tilescope", cache);
    } else if (home && *home) {
        length = snprintf(folder, PATH_MAX, "%s/.cache/tilescope", home);
    }
    return length < PATH_MAX ||
           FAIL(error, ERROR_INVALID, NULL, "Name a folder for builds with {--cache-dir}.");
}

static void announce_wait(void)
{
    terminal_print_problem(translate("Preparing headers, so that later builds are quicker. This "
                                     "takes a few seconds, and is done once."));
}

static Simulator *create_simulator(const VerbOptions *options, Pool *pool, Error *error)
{
    char cache[PATH_MAX];
    if (!find_cache(options, cache, error)) {
        return NULL;
    }
    Error reason;
    bool confined = sandbox_works(&reason);
    if (!confined) {
        error_add(&reason, "The operator runs without a sandbox, with your own rights.");
        terminal_print_problem(reason.message);
    }
    const char *python = options->python ? options->python : getenv("TILESCOPE_PYTHON");
    const SimulatorOptions wanted = {
        .builder = {.compiler = options->compiler ? options->compiler : "g++",
                    .cache_folder = cache,
                    .cache_bytes = CACHE_BYTES,
                    .confined = confined,
                    .announce_wait = isatty(STDERR_FILENO) ? announce_wait : NULL},
        .launch_seconds = options->seconds,
        .max_elements = MAX_TENSOR_ELEMENTS,
        .python = python && *python ? python : NULL,
        .pool = pool};
    return simulator_create(&wanted, error);
}

static bool read_tensors(VerbCall *call, Error *error)
{
    for (size_t i = 0; i < call->options.tensor_count; i++) {
        const TensorOption *option = &call->options.tensors[i];
        bool has_file = option->kind == TENSOR_INPUT || option->kind == TENSOR_GOLDEN;
        if (has_file && !text_read_file(&call->files[i], option->text, MAX_TENSOR_FILE, error)) {
            return false;
        }
        call->tensors[call->tensor_count] = (TensorRequest){
            .name = option->name,
            .filename = has_file ? option->text : NULL,
            .shape = option->kind == TENSOR_SHAPE ? &option->shape : NULL,
            .dtype = option->kind == TENSOR_DTYPE ? &option->dtype : NULL,
            .range = option->kind == TENSOR_RANGE ? &option->range : NULL,
            .elements = option->kind == TENSOR_ELEMENTS ? option->text : NULL,
            .file = option->kind == TENSOR_INPUT ? &call->files[i] : NULL,
            .golden_file = option->kind == TENSOR_GOLDEN ? &call->files[i] : NULL,
            .is_output = option->kind == TENSOR_OUTPUT,
        };
        call->tensor_count += option->name != NULL;
    }
    return true;
}

bool verb_open_simulator(VerbCall *call, Error *error)
{
    call->pool = pool_create(cpu_count()); /* Without threads, the work is only slower. */
    call->simulator = create_simulator(&call->options, call->pool, error);
    return call->simulator != NULL;
}

static bool open_call(VerbCall *call, Error *error)
{
    call->time_limit.deadline_ms = clock_wall_ms() + OVERALL_LIMIT_MS;
    if (!find_chips(call, error) || !read_tensors(call, error)) {
        return false;
    }
    if (!call->options.project) {
        return true;
    }
    call->project = project_from_path(call->options.project, error);
    return call->project && verb_open_simulator(call, error);
}

static void close_call(VerbCall *call)
{
    simulator_destroy(call->simulator);
    pool_destroy(call->pool);
    project_free(call->project);
    if (call->catalogue) {
        catalogue_destroy(call->catalogue);
    }
    for (size_t i = 0; i < MAX_OPTION_USES; i++) {
        text_free(&call->files[i]);
    }
}

bool verb_print(const VerbCall *call, Text *report, Error *error)
{
    if (call->options.json) {
        close_object(report);
        text_add(report, "\n");
        fwrite(text_string(report), 1, report->length, stdout);
    } else {
        terminal_print(stdout, text_string(report), report->length);
    }
    bool whole = !report->failed;
    text_free(report);
    return (whole || FAIL_NO_MEMORY(error)) &&
           ((fflush(stdout) == 0 && !ferror(stdout)) ||
            FAIL(error, ERROR_INVALID, NULL, "Cannot write %s: %s.", "stdout", strerror(errno)));
}

int verb_command(Verb verb, VerbAction *action, int argc, char **argv)
{
    static const int statuses[] = {[OUTCOME_PASS] = EXIT_SUCCESS,
                                   [OUTCOME_FAIL] = EXIT_FAILURE,
                                   [OUTCOME_UNKNOWN] = EXIT_UNKNOWN};
    VerbCall call = {0};
    Error error;
    Outcome outcome = OUTCOME_PASS;
    bool understood = verb_options_read(verb, argc, argv, &call.options, &error);
    if (understood && call.options.help) {
        verb_options_print_help(verb, stdout);
    } else if (!understood || !open_call(&call, &error) || !action(&call, &outcome, &error)) {
        terminal_print_problem(error.message);
        outcome = OUTCOME_UNKNOWN;
    }
    close_call(&call);
    return statuses[outcome];
}
