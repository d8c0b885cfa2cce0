#include "simulator/check/checkers.h"

#include <stdio.h>
#include <stdlib.h>

#include "simulator/device/core.h"

struct Checkers {
    CheckOptions options;
};

Checkers *checkers_create(const CheckOptions *options, Error *error)
{
    Checkers *checkers = calloc(1, sizeof *checkers);
    if (!checkers) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    checkers->options = *options;
    return checkers;
}

void checkers_destroy(Checkers *checkers)
{
    free(checkers);
}

/* So far the only findings are the faults that the device itself announces. */
static void hear(void *context, const Event *event)
{
    const Checkers *checkers = context;
    const Fault *fault = event->fault;
    OperatorFinding *finding =
        event->kind == EVENT_FAULT
            ? report_finding(checkers->options.findings, fault->code, fault->severity,
                             event->site->file, event->site->line)
            : NULL;
    if (finding) {
        finding->block = event->core->block;
        snprintf(finding->message, sizeof finding->message, "%s", fault->message);
        snprintf(finding->fix, sizeof finding->fix, "%s", fault->fix ? fault->fix : "");
        if (fault->other) {
            finding->other = source_line(fault->other->file, fault->other->line);
        }
    }
}

EventListener checkers_listener(Checkers *checkers)
{
    return (EventListener){hear, checkers};
}

bool checkers_begin(Checkers *checkers, const Device *device, Error *error)
{
    (void)checkers, (void)device, (void)error;
    return true;
}

void checkers_end(Checkers *checkers, bool finished)
{
    (void)checkers, (void)finished;
}

const SourceLine *checkers_garbage_read(const Checkers *checkers)
{
    (void)checkers;
    return NULL;
}
