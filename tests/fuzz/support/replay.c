/* Runs a target without libFuzzer, on each seed in a folder, whole and cut short.
 *
 * A seed must be refused if its name starts with "refused", and accepted otherwise. Seeds that had
 * gone stale would else leave the fuzzer at the parser's door, and nobody would notice. */
#include <glob.h>
#include <limits.h>
#include <stdio.h>

#include "fuzz/support/fuzz.h"

enum {
    CUTS = 16
};

static void replay(const char *path)
{
    Text seed = {0};
    Error error;
    fprintf(stderr, "%s\n", path);
    expect_ok(text_read_file(&seed, path, MIB, &error));
    bool refused = strncmp(basename(path), "refused", strlen("refused")) == 0;
    expect(fuzz_run(text_string(&seed), seed.length) != refused, "the seed belies its name");
    for (size_t cut = 0; cut < CUTS; cut++) {
        fuzz_run(text_string(&seed), seed.length * cut / CUTS);
    }
    text_free(&seed);
}

int main(int argc, char **argv)
{
    expect(argc == 2, "name the folder of seeds");
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/*", argv[1]);
    glob_t seeds;
    expect(glob(pattern, 0, NULL, &seeds) == 0, "%s has no seeds", argv[1]);
    for (size_t i = 0; i < seeds.gl_pathc; i++) {
        replay(seeds.gl_pathv[i]);
    }
    globfree(&seeds);
    return EXIT_SUCCESS;
}
