/* Finds the relays in a project's source. See contract/lineage.h.
 *
 * A relay is alone on its line, uses no macro of the project, and has one of these forms:
 *
 *     to.SetValue(i, from.GetValue(j));
 *     Duplicate(tile, from.GetValue(j), count);
 *     y.SetValue(i, x1.GetValue(i) <= x2.GetValue(i));
 *
 * In the first two, both tensors have the same type, or are integers of the same size. The third
 * takes any comparison, also inside a static_cast to uint8_t, int8_t or bool. Both its sides
 * have the same type, which is an integer, bool or float, and its result has one byte. No index
 * may depend on the inputs' values. Up to MAX_RELAYS lines are followed. */
#pragma once

#include "simulator/contract/lineage.h"
#include "simulator/project/project.h"

/* A line that is in any doubt is left out, and so is any line after the first MAX_RELAYS. */
bool relays_find(const Project *project, Relays *relays, Error *error);
