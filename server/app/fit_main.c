/* tilescope-fit TIMINGS.csv MODEL.ini: fits the time model, writes its constants, and prints how
 * well they predict the sources that were left out. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "planner/fit/score.h"

static bool fit_all(const Timings *timings, Text *constants, Text *report, Error *error)
{
    text_add(constants,
             "# Written by ./dev fit. docs/time-model.md says what each constant means.\n");
    bool fitted = true;
    for (CoreKind kind = 0; fitted && kind < CORE_KIND_COUNT; kind++) {
        Fit fit;
        fitted = fit_core(timings, kind, &fit, error) && score_report(&fit, kind, report, error);
        costs_print(kind, fit.costs, constants);
        fit_free(&fit);
    }
    return fitted && ((!constants->failed && !report->failed) || FAIL_NO_MEMORY(error));
}

static bool write_file(const char *path, const Text *text, Error *error)
{
    FILE *file = fopen(path, "we");
    bool written = file && fputs(text->data, file) >= 0;
    written = file && fclose(file) == 0 && written;
    return written ||
           FAIL(error, ERROR_INVALID, NULL, "Cannot write %s: %s.", path, strerror(errno));
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("Usage: tilescope-fit TIMINGS.csv MODEL.ini\n", stderr);
        return 2;
    }
    Timings timings;
    Text constants = {0}, report = {0};
    Error error;
    bool done = timings_read(argv[1], &timings, &error) &&
                fit_all(&timings, &constants, &report, &error) &&
                write_file(argv[2], &constants, &error);
    if (done) {
        fputs(report.data, stdout);
    } else {
        fprintf(stderr, "tilescope-fit: %s\n", error.message);
    }
    text_free(&report);
    text_free(&constants);
    timings_free(&timings);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
