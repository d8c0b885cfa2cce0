/* `tilescope export`. */
#pragma once

#include "app/cli/verb.h"

VerbAction export_action;
