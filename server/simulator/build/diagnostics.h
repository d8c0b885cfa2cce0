/* Turns the messages of a failed compilation into findings.
 *
 * An error is the user's only if Tilescope's headers cannot be its cause. Any other is reported as
 * not modelled. Later errors often follow from the first, so only those of its kind are kept. */
#pragma once

#include "simulator/contract/finding.h"
#include "simulator/project/project.h"

typedef struct {
    const char *text; /* as g++ prints it in the C locale */
    const Project *project;
    const char *headers;   /* the folder of Tilescope's headers */
    const char *type_name; /* of the variant; may be NULL */
} CompilerMessages;

/* Adds at least one finding. */
void diagnostics_report(const CompilerMessages *messages, OperatorFindings *findings);

/* Reads "PATH:LINE", and resolves each "." and ".." in the path. False if it is anything else. */
bool source_line_parse(const char *text, size_t length, SourceLine *at);
