/* Finds the relays in a project's source. See contract/lineage.h. */
#pragma once

#include "simulator/contract/lineage.h"
#include "simulator/project/project.h"

/* A line that is in any doubt is left out, and so is any line after the first MAX_RELAYS. */
bool relays_find(const Project *project, Relays *relays, Error *error);
