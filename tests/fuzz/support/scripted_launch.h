/* Runs a scripted kernel on the device, with every checker and every observer listening. */
#pragma once

#include "fuzz/support/script.h"
#include "simulator/estimate/launch_timing.h"
#include "simulator/launch/protocol.h"

enum {
    SCRIPTED_OUTPUT_BYTES = 256
};

typedef struct {
    Chip chip;
    TimingOptions timing;
    ChildAnswer *answer; /* as a child would give it, but with no cores */
    Text observed[OBSERVER_COUNT];
    bool finished;
    bool is_endless; /* It was stopped for doing too much, as a child's timer would stop it. */
} ScriptedLaunch;

/* The first statement is "launch FAMILY BLOCKS ROUNDS UB_KIB AUTO_SYNC ADDRESSES_ONLY". It gets one
 * more block and round than it says, and the chip's own UB for a size of 0. The regions are two
 * inputs, an output, a workspace and a tiling. False, with nothing to free, for a wrong word. */
bool scripted_launch(const Script *script, ScriptedLaunch *launch);

void scripted_launch_free(ScriptedLaunch *launch);
