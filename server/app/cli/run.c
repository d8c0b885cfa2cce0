#include "app/cli/run.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/api/report_json.h"
#include "app/cli/report_text.h"
#include "app/cli/run_options.h"
#include "app/cli/terminal.h"
#include "core/base/arithmetic.h"
#include "core/chip/catalogue.h"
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

/* All that one call owns. */
typedef struct {
    RunOptions options;
    Chip chip;
    Project *project;
    Simulator *simulator;
    Text files[MAX_NAMED_OPTIONS];
    TensorRequest tensors[MAX_NAMED_OPTIONS];
    LaunchReport *report;
} RunCall;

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

/* A folder that the user named must be readable. The one that set_env.sh names need not be. */
static bool find_chip(const RunOptions *options, Chip *chip, Error *error)
{
    if (filename_ends(options->chip, ".ini")) {
        return read_chip_file(options->chip, chip, error);
    }
    const char *toolkit = options->cann_dir ? options->cann_dir : getenv("ASCEND_HOME_PATH");
    Catalogue *catalogue = catalogue_create(error);
    bool found =
        catalogue && (!toolkit || !*toolkit || catalogue_read_cann(catalogue, toolkit, error) ||
                      !options->cann_dir);
    if (found && !catalogue_find(catalogue, options->chip, "--chip", chip, error)) {
        list_chips(catalogue, options->chip, error);
        found = false;
    }
    if (catalogue) {
        catalogue_destroy(catalogue);
    }
    return found;
}

/* The XDG Base Directory Specification says to ignore a relative XDG_CACHE_HOME. */
static bool find_cache(const RunOptions *options, char folder[PATH_MAX], Error *error)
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

static Simulator *create_simulator(const RunOptions *options, Error *error)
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
    const SimulatorOptions wanted = {
        .builder = {.compiler = options->compiler ? options->compiler : "g++",
                    .cache_folder = cache,
                    .cache_bytes = CACHE_BYTES,
                    .confined = confined,
                    .announce_wait = isatty(STDERR_FILENO) ? announce_wait : NULL},
        .launch_seconds = options->seconds,
        .max_elements = MAX_TENSOR_ELEMENTS};
    return simulator_create(&wanted, error);
}

static bool read_tensors(RunCall *run, Error *error)
{
    for (size_t i = 0; i < run->options.tensor_count; i++) {
        const TensorOption *option = &run->options.tensors[i];
        run->tensors[i] = (TensorRequest){
            .name = option->name,
            .filename = option->path,
            .shape = option->kind == TENSOR_SHAPE ? &option->shape : NULL,
            .dtype = option->kind == TENSOR_DTYPE ? &option->dtype : NULL,
            .file = option->kind == TENSOR_INPUT ? &run->files[i] : NULL,
            .golden_file = option->kind == TENSOR_GOLDEN ? &run->files[i] : NULL,
            .is_output = option->kind == TENSOR_OUTPUT,
        };
        if ((run->tensors[i].file || run->tensors[i].golden_file) &&
            !text_read_file(&run->files[i], option->path, MAX_TENSOR_FILE, error)) {
            return false;
        }
    }
    return true;
}

static bool launch(RunCall *run, Error *error)
{
    const RunOptions *options = &run->options;
    const TimeLimit time_limit = {.deadline_ms = clock_wall_ms() + OVERALL_LIMIT_MS};
    const LaunchRequest request = {.project = run->project,
                                   .chip = &run->chip,
                                   .dtype = options->has_dtype ? &options->dtype : NULL,
                                   .shape = options->has_shape ? &options->shape : NULL,
                                   .seed = options->seed,
                                   .tensors = run->tensors,
                                   .tensor_count = options->tensor_count,
                                   .attributes = options->attributes,
                                   .attribute_count = options->attribute_count,
                                   .block_dim = options->block_dim,
                                   .tiling_only = options->tiling_only,
                                   .time_limit = &time_limit};
    run->report = simulator_launch(run->simulator, &request, error);
    return run->report != NULL;
}

static bool save_tensor(const Tensor *tensor, const char *path, Error *error)
{
    Text header = {0};
    if (filename_ends(path, ".npy")) {
        npy_write_header(&header, tensor->dtype, &tensor->shape);
    }
    FILE *file = header.failed ? NULL : fopen(path, "wbe");
    bool saved = file && fwrite(text_string(&header), 1, header.length, file) == header.length &&
                 fwrite(tensor->data, 1, tensor_bytes(tensor), file) == tensor_bytes(tensor);
    saved = file && fclose(file) == 0 && saved;
    if (!saved) {
        error_set(error, ERROR_INVALID, NULL, "Cannot write %s: %s.", path, strerror(errno));
    }
    text_free(&header);
    return saved;
}

/* A kernel that did not finish has no outputs to save. */
static bool save_outputs(const RunCall *run, Error *error)
{
    const LaunchReport *report = run->report;
    const Signature *signature = &report->signature;
    for (size_t i = 0; report->finished && i < run->options.tensor_count; i++) {
        const TensorOption *option = &run->options.tensors[i];
        for (size_t j = signature->input_count; j < signature->parameter_count; j++) {
            if (option->kind == TENSOR_OUTPUT && report->tensors[j].data &&
                strcmp(option->name, signature->parameters[j].name) == 0 &&
                !save_tensor(&report->tensors[j], option->path, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool print_report(const RunCall *run, Error *error)
{
    Text out = {0};
    if (run->options.json) {
        open_object(&out, NULL);
        put_launch_report_members(&out, run->report);
        close_object(&out);
        text_add(&out, "\n");
        fwrite(text_string(&out), 1, out.length, stdout);
    } else {
        add_launch_report_text(&out, run->report, run->project);
        terminal_print(stdout, text_string(&out), out.length);
    }
    bool whole = !out.failed;
    text_free(&out);
    return (whole || FAIL_NO_MEMORY(error)) &&
           ((fflush(stdout) == 0 && !ferror(stdout)) ||
            FAIL(error, ERROR_INVALID, NULL, "Cannot write %s: %s.", "stdout", strerror(errno)));
}

static bool perform(RunCall *run, Error *error)
{
    if (!find_chip(&run->options, &run->chip, error) || !read_tensors(run, error)) {
        return false;
    }
    run->project = project_from_path(run->options.project, error);
    run->simulator = run->project ? create_simulator(&run->options, error) : NULL;
    return run->simulator && launch(run, error) && print_report(run, error) &&
           save_outputs(run, error);
}

int run_command(int argc, char **argv)
{
    static const int statuses[] = {[OUTCOME_PASS] = EXIT_SUCCESS,
                                   [OUTCOME_FAIL] = EXIT_FAILURE,
                                   [OUTCOME_UNKNOWN] = EXIT_UNKNOWN};
    RunCall run = {0};
    Error error;
    int status = EXIT_UNKNOWN;
    bool understood = run_options_read(argc, argv, &run.options, &error);
    if (understood && run.options.help) {
        run_options_print_help(stdout);
        status = EXIT_SUCCESS;
    } else if (understood && perform(&run, &error)) {
        status = statuses[run.report->outcome];
    } else {
        terminal_print_problem(error.message);
    }
    launch_report_free(run.report);
    simulator_destroy(run.simulator);
    project_free(run.project);
    for (size_t i = 0; i < MAX_NAMED_OPTIONS; i++) {
        text_free(&run.files[i]);
    }
    return status;
}
