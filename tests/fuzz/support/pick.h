/* An operator with one of each kind of parameter, attribute and tiling field. */
#pragma once

#include "simulator/contract/signature.h"

extern const Signature pick;
