/* Decides whether a sighting is the operator's fault, or may be that of a guess.
 *
 * A failure is an error only if the user stated the call, or if the same kind of call works at
 * other sizes. An operator that treats its elements as one list is meant to take any size. These
 * faults are warnings that name their condition:
 * - one at a guessed rank at which nothing works, while other ranks do;
 * - one where the tiling function reads an axis that the guessed shape lacks, or where the output
 *   may need another shape;
 * - one with one guessed attribute value, and not with the others;
 * - one that goes away with other integers, which may be indices;
 * - one that shows only after earlier calls, since the host code keeps values in global variables,
 *   which also makes the verdict `unknown` at best;
 * - one that needs an empty tensor, a tensor of 2 GiB or more, or unusual values. */
#pragma once

#include "simulator/search/state.h"

typedef enum {
    BLAME_OPERATOR,
    BLAME_CONTROLS,
    BLAME_SHAPES,
    BLAME_DOUBT,
} Blame;

/* Every track must have been searched. */
Blame blame_of(const Search *search, const Track *track, const Sighting *sighting);

/* Whether its findings count at all. */
bool setting_counts(const Setting *setting);
