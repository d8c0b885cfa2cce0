// The Ascend C kernel API, as Tilescope's simulated chip implements it.
#pragma once

#include "tilescope/kernel/base.h"
#include "tilescope/kernel/copy.h"
#include "tilescope/kernel/internals.h"
#include "tilescope/kernel/library_rows.h"
#include "tilescope/kernel/queue.h"
#include "tilescope/kernel/scalar.h"
#include "tilescope/kernel/system.h"
#include "tilescope/kernel/tensor.h"
#include "tilescope/kernel/vector_elements.h"
#include "tilescope/kernel/vector_masks.h"
#include "tilescope/kernel/vector_moves.h"
#include "tilescope/kernel/vector_operators.h"
#include "tilescope/kernel/vector_reduce.h"
