// The Ascend C kernel API, as Tilescope's simulated chip implements it.
#pragma once

#include "tilescope/kernel/base.h"
#include "tilescope/kernel/copy.h"
#include "tilescope/kernel/queue.h"
#include "tilescope/kernel/tensor.h"
