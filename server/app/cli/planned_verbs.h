/* The verbs that are planned, which would otherwise be taken for wrong options of the server. */
#pragma once

#include <stdbool.h>

bool verb_is_planned(const char *verb);

/* Says that the verb does not exist yet, and gives the exit status. */
int planned_verb_command(const char *verb);
