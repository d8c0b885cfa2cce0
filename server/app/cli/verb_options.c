#include "app/cli/verb_options.h"

#include "app/cli/flag.h"
#include "core/base/arithmetic.h"
#include "core/base/name.h"

enum {
    DEFAULT_SECONDS = 10,
    FLAG_SIZE = 64,
};

static const struct {
    const char *name;
    bool takes_lists; /* it may be given several chips, types and shapes */
    const char *usage;
} verbs[] = {
    [VERB_RUN] = {"run", false,
                  TRANSLATABLE(
                      "Usage: tilescope run DIR --chip NAME [OPTION]...\n"
                      "Builds an Ascend C operator from its folder or archive, runs one case on a\n"
                      "simulated chip, and reports what is wrong with it.\n")},
    [VERB_CHECK] =
        {"check", true,
         TRANSLATABLE(
             "Usage: tilescope check DIR [OPTION]...\n"
             "Builds an Ascend C operator in every type, runs thousands of cases on simulated\n"
             "chips, and reports the smallest case that shows each fault. An option that\n"
             "names a chip, type, shape or attribute narrows the search, and may be repeated.\n")},
    [VERB_SWEEP] =
        {"sweep", false,
         TRANSLATABLE(
             "Usage: tilescope sweep DIR --chip NAME --dtype TYPE --shape SHAPE [OPTION]...\n"
             "Runs one case of an Ascend C operator while the platform reports 1, 2, 3 and more\n"
             "cores, and charts the simulated core utilization and the estimated time.\n")},
    [VERB_PROVE] =
        {"prove", true,
         TRANSLATABLE(
             "Usage: tilescope prove DIR --chip NAME [OPTION]...\n"
             "Proves that a comparison operator is right for every pair of inputs, or shows a\n"
             "pair that breaks it. --dtype may be repeated. Without it, every type is proved.\n")},
    [VERB_EXPORT] =
        {"export", true,
         TRANSLATABLE(
             "Usage: tilescope export [OUT] --op NAME --chip NAME --dtype TYPE [OPTION]...\n"
             "       tilescope export [OUT] --input NAME --output NAME --chip NAME --dtype TYPE\n"
             "       tilescope export [OUT] --like DIR [OPTION]...\n"
             "Writes a complete Ascend C operator into the new folder OUT (./NAME). It is a known\n"
             "operator, a template whose Compute() you fill in, or a replacement for your own.\n"
             "--chip, --dtype, --input, --output and --temp may be repeated.\n")},
};
static_assert(COUNT_OF(verbs) == VERB_COUNT, "Each verb has a row");

#define MEMBER(name) offsetof(VerbOptions, name)

enum {
    RUN = 1 << VERB_RUN,
    CHECK = 1 << VERB_CHECK,
    SWEEP = 1 << VERB_SWEEP,
    PROVE = 1 << VERB_PROVE,
    EXPORT = 1 << VERB_EXPORT,
    TESTS = RUN | CHECK | SWEEP | PROVE,
    ALL = TESTS | EXPORT,
};

static const Flag flags[] = {
    {"--chip", "NAME", flag_read_chip, 0, TESTS,
     TRANSLATABLE("The chip, such as Ascend910B1, or its .ini file")},
    {"--dtype", "[NAME=]TYPE", flag_read_tensor, TENSOR_DTYPE, RUN | SWEEP,
     TRANSLATABLE("The type of the first input, or of the named tensor")},
    {"--dtype", "TYPE", flag_read_tensor, TENSOR_DTYPE, CHECK | PROVE,
     TRANSLATABLE("The type of the first input")},
    {"--shape", "[NAME=]SHAPE", flag_read_tensor, TENSOR_SHAPE, RUN | SWEEP,
     TRANSLATABLE("The shape of every input (8,2048), or of the named tensor")},
    {"--shape", "[NAME=]SHAPE", flag_read_tensor, TENSOR_SHAPE, CHECK,
     TRANSLATABLE("The shape of every input, or of the named tensor")},
    {"--attr", "NAME=VALUE", flag_read_attribute, 0, TESTS,
     TRANSLATABLE("An attribute, such as axes=0,2")},
    {"--expect", "[NAME=]NUMPY", flag_read_expectation, 0, RUN | CHECK,
     TRANSLATABLE("The right values: a NumPy expression, or FILE.py:FUNCTION")},
    {"--tolerance", "ABS[,REL]", flag_read_tolerance, 0, RUN | CHECK,
     TRANSLATABLE("How far a float may be from its right value (by type)")},
    {"--range", "[NAME=]LOW,HIGH", flag_read_tensor, TENSOR_RANGE, TESTS & ~PROVE,
     TRANSLATABLE("The values that every input, or the named one, may hold")},
    {"--input", "NAME=FILE", flag_read_tensor, TENSOR_INPUT, RUN | CHECK,
     TRANSLATABLE("An input, as .npy or raw bytes. Others are generated")},
    {"--golden", "NAME=FILE", flag_read_tensor, TENSOR_GOLDEN, RUN | CHECK,
     TRANSLATABLE("Compare an output with this file")},
    {"--output", "NAME=FILE", flag_read_tensor, TENSOR_OUTPUT, RUN,
     TRANSLATABLE("Save an output, as .npy or else as raw bytes")},
    {"--elements", "NAME=LIST", flag_read_tensor, TENSOR_ELEMENTS, RUN | SWEEP,
     TRANSLATABLE("An input's values, such as axes=0,2. They repeat to fill it")},
    {"--values", "KIND", flag_read_values, 0, RUN,
     TRANSLATABLE("What to generate: ties, wide, edge, every and more (ordinary)")},
    {"--seed", "N", flag_read_seed, MEMBER(seed), TESTS,
     TRANSLATABLE("The seed for all that is generated (0)")},
    {"--cases", "N", flag_read_cases, MEMBER(cases), CHECK,
     TRANSLATABLE("About how many cases to try (2400)")},
    {"--block-dim", "N", flag_read_block_dim, MEMBER(block_dim), RUN | CHECK | SWEEP,
     TRANSLATABLE("BLOCK_DIM, for a kernel that has no host code")},
    {"--arg", "NAME=VALUE", flag_read_attribute, 0, RUN | CHECK | SWEEP,
     TRANSLATABLE("An argument, for a kernel that has no host code")},
    {"--other-cores", "N", flag_read_block_dim, MEMBER(other_cores), RUN,
     TRANSLATABLE("With no reference, compare with a launch on N cores")},
    {"--cache", "STATE", flag_read_cache, 0, RUN,
     TRANSLATABLE("For the estimated time, whether L2 starts warm or cold (cold)")},
    {"--trace", "FILE", flag_read_text, MEMBER(trace), RUN,
     TRANSLATABLE("Save the estimated timeline, in Chrome's trace format")},
    {"--addresses-only", "", flag_read_switch, MEMBER(addresses_only), RUN,
     TRANSLATABLE("Compute no values, so that any size takes little memory")},
    {"--tiling-only", "", flag_read_switch, MEMBER(tiling_only), RUN,
     TRANSLATABLE("Run only the host code, which is quick at any size")},
    {"--op", "NAME", flag_read_text, MEMBER(op), PROVE,
     TRANSLATABLE("The comparison, such as less_equal (from the operator's name)")},
    {"--engine", "NAME", flag_read_text, MEMBER(engine), PROVE,
     TRANSLATABLE("search, solver, or auto, which searches up to 16 bits (auto)")},
    {"--z3", "PROGRAM", flag_read_text, MEMBER(z3), PROVE,
     TRANSLATABLE("The solver for proofs (z3, on PATH)")},
    {"--proof-seconds", "N", flag_read_seconds, MEMBER(proof_seconds), PROVE,
     TRANSLATABLE("Most time for the proofs of all types (600)")},
    {"--op", "NAME", flag_read_field, FIELD_ONCE, EXPORT,
     TRANSLATABLE("What it computes, such as less_equal, add, sum or softmax")},
    {"--like", "DIR", flag_read_text, MEMBER(project), EXPORT,
     TRANSLATABLE("Replace the operator in this folder or archive")},
    {"--chip", "NAME", flag_read_field, FIELD_REPEATS, EXPORT,
     TRANSLATABLE("A chip such as Ascend910B1, its .ini file, or all")},
    {"--dtype", "TYPE", flag_read_field, FIELD_REPEATS, EXPORT,
     TRANSLATABLE("A type of the inputs, or all")},
    {"--shape", "SHAPE", flag_read_field, FIELD_ONCE, EXPORT,
     TRANSLATABLE("A typical shape of the inputs. Any other works too (4096,1024)")},
    {"--shape2", "SHAPE", flag_read_field, FIELD_ONCE, EXPORT,
     TRANSLATABLE("A typical shape of the second input, if it is broadcast")},
    {"--name", "NAME", flag_read_field, FIELD_ONCE, EXPORT,
     TRANSLATABLE("The operator's name, such as LessEqualCustom")},
    {"--out", "DIR", flag_read_text, MEMBER(out), EXPORT, TRANSLATABLE("Another way to give OUT")},
    {"--input", "NAME[:TYPE]", flag_read_field, FIELD_REPEATS, EXPORT,
     TRANSLATABLE("An input. Without a type, it takes each --dtype in turn")},
    {"--output", "NAME[:TYPE]", flag_read_field, FIELD_REPEATS, EXPORT, TRANSLATABLE("An output")},
    {"--temp", "NAME[:TYPE]", flag_read_field, FIELD_REPEATS, EXPORT,
     TRANSLATABLE("A temporary tensor in UB")},
    {"--source", "FILE", flag_read_field, FIELD_ONCE, EXPORT,
     TRANSLATABLE("The body of Compute(), or with --op your own recipe")},
    {"--encoding", "NAME", flag_read_field, FIELD_ONCE, EXPORT,
     TRANSLATABLE("That file's encoding (UTF-8, UTF-16 or GBK, as it shows)")},
    {"--method", "NAME", flag_read_field, FIELD_ONCE, EXPORT,
     TRANSLATABLE("The built-in recipe (auto, the cheapest that is exact)")},
    {"--axis", "AXIS[,AXIS]", flag_read_field, FIELD_ONCE, EXPORT,
     TRANSLATABLE("The axis to work along, or neighbouring axes (-1)")},
    {"--keep-dims", "", flag_read_field, FIELD_ONCE, EXPORT,
     TRANSLATABLE("Keep each reduced axis, with length 1")},
    {"--no-broadcast", "", flag_read_field, FIELD_ONCE, EXPORT,
     TRANSLATABLE("Leave out the code for broadcasts")},
    {"--block-dim", "N", flag_read_field, FIELD_ONCE, EXPORT,
     TRANSLATABLE("The most cores to use (chosen)")},
    {"--tile-length", "N", flag_read_field, FIELD_ONCE, EXPORT,
     TRANSLATABLE("The elements in a tile (chosen)")},
    {"--buffers", "N", flag_read_field, FIELD_ONCE, EXPORT,
     TRANSLATABLE("The depth of each queue (chosen)")},
    {"--language", "en|zh", flag_read_field, FIELD_ONCE, EXPORT,
     TRANSLATABLE("The language of comments and the README (from the locale)")},
    {"--json", "", flag_read_switch, MEMBER(json), ALL, TRANSLATABLE("Print the report as JSON")},
    {"--time-limit", "SECONDS", flag_read_seconds, MEMBER(seconds), ALL,
     TRANSLATABLE("When code counts as looping for ever (10, and 1 more per MiB)")},
    {"--cann-dir", "DIR", flag_read_text, MEMBER(cann_dir), ALL,
     TRANSLATABLE("A CANN toolkit, for its chips ($ASCEND_HOME_PATH)")},
    {"--cache-dir", "DIR", flag_read_text, MEMBER(cache_dir), ALL,
     TRANSLATABLE("Where builds are kept ($XDG_CACHE_HOME/tilescope)")},
    {"--compiler", "PROGRAM", flag_read_text, MEMBER(compiler), ALL,
     TRANSLATABLE("The C++ compiler (g++)")},
    {"--python", "PROGRAM", flag_read_text, MEMBER(python), RUN | CHECK,
     TRANSLATABLE("The Python that has NumPy ($TILESCOPE_PYTHON, or python3)")},
    {"--help", "", flag_read_switch, MEMBER(help), ALL, TRANSLATABLE("Show this text")},
};

static bool takes(Verb verb, const Flag *flag)
{
    return flag->verbs >> verb & 1;
}

static const Flag *find_flag(Verb verb, const char *name, Error *error)
{
    Name names[COUNT_OF(flags)];
    size_t count = 0;
    for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        if (takes(verb, flag) &&
            strcmp(strcmp(name, "-h") == 0 ? "--help" : name, flag->name) == 0) {
            return flag;
        }
        names[count] = (Name){.name = flag->name};
        count += takes(verb, flag);
    }
    error_set(error, ERROR_INVALID, NULL, "`tilescope %s` has no option %.64s.", verbs[verb].name,
              name);
    name_suggest(names, count, name, error);
    return NULL;
}

/* Reads --flag, --flag=value or --flag value, and moves `at` to the last argument that it used. */
static bool read_flag(char ***at, VerbOptions *options, Error *error)
{
    char *name = **at, *value = strchr(name, '=');
    if (value) {
        *value++ = '\0';
    }
    const Flag *flag = find_flag(options->verb, name, error);
    if (!flag) {
        return false;
    }
    if (*flag->placeholder && !value && (*at)[1] && strncmp((*at)[1], "--", 2) != 0) {
        value = *++*at;
    }
    if (*flag->placeholder && (!value || !*value)) {
        return FAIL(error, ERROR_INVALID, NULL, "{%s} needs a value: %s.", name, flag->placeholder);
    }
    return flag->read(flag, value, options, error);
}

bool verb_find(const char *name, Verb *verb)
{
    for (*verb = 0; *verb < VERB_COUNT; ++*verb) {
        if (strcmp(name, verbs[*verb].name) == 0) {
            return true;
        }
    }
    return false;
}

/* The argument that is not a flag names the operator. An export's names the folder to write. */
static bool read_folder(const char *path, VerbOptions *options, Error *error)
{
    const char **folder = options->verb == VERB_EXPORT ? &options->out : &options->project;
    if (*folder) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "Name only one folder or archive. Both \"%.200s\" and \"%.200s\" were given.",
                    *folder, path);
    }
    *folder = path;
    return true;
}

bool verb_options_read(Verb verb, int argc, char **argv, VerbOptions *options, Error *error)
{
    *options = (VerbOptions){
        .verb = verb, .takes_lists = verbs[verb].takes_lists, .seconds = DEFAULT_SECONDS};
    for (char **at = argv + 1; at < argv + argc; at++) {
        if (!(**at == '-' ? read_flag(&at, options, error) : read_folder(*at, options, error))) {
            return false;
        }
    }
    if (options->help || verb == VERB_EXPORT) {
        return true;
    }
    if (!options->project) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "Name the operator's folder or archive. `tilescope %s --help` says how.",
                    verbs[verb].name);
    }
    return options->chip_count > 0 || verbs[verb].takes_lists ||
           FAIL(error, ERROR_INVALID, NULL, "Name a chip with {--chip}, such as Ascend910B1.");
}

void verb_options_print_help(Verb verb, FILE *out)
{
    fprintf(out, "%s\n%s\n", translate(verbs[verb].usage),
            translate("Options, with their defaults:"));
    for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        char usage[FLAG_SIZE];
        snprintf(usage, sizeof usage, "%s %s", flag->name, flag->placeholder);
        if (takes(verb, flag)) {
            fprintf(out, "  %-23s %s\n", usage, translate(flag->help));
        }
    }
    fputc('\n', out);
    fputs(verb == VERB_EXPORT
              ? translate("The exit status is 0 if the operator was written, and otherwise 2.\n")
              : translate("The exit status is 0 for pass, 1 for fail, and 2 for unknown or a wrong "
                          "call.\n"),
          out);
}
