/* What the verbs that work on an operator share: its project, chips and files, and the simulator.
 */
#pragma once

#include "app/cli/verb_options.h"
#include "core/chip/catalogue.h"

typedef struct {
    VerbOptions options;
    Catalogue *catalogue;
    Chip chips[MAX_OPTION_USES];

    /* These three are NULL if no operator was named. */
    Project *project;
    Pool *pool;
    Simulator *simulator;

    TimeLimit time_limit;

    /* One for each option that names a tensor. */
    size_t tensor_count;
    TensorRequest tensors[MAX_OPTION_USES];
    Text files[MAX_OPTION_USES];
} VerbCall;

/* Prints its report, and gives the verdict. */
typedef bool VerbAction(VerbCall *call, Outcome *outcome, Error *error);

/* The arguments start with the verb. Gives the exit status. */
int verb_command(Verb verb, VerbAction *action, int argc, char **argv);

/* Finds a chip by its name, or reads its .ini file. */
bool verb_find_chip(const VerbCall *call, const char *name, Chip *chip, Error *error);

/* For a call that has no simulator yet. */
bool verb_open_simulator(VerbCall *call, Error *error);

/* Prints a report on stdout, and frees it. With --json it is one object, which is not yet closed.
 */
bool verb_print(const VerbCall *call, Text *report, Error *error);
