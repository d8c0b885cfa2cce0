/* Replays a launch's events on each core's pipes. replay.h has its question and its answer.
 *
 * A pipe waits where the kernel makes it wait: at queues, WaitFlag, PIPE_ALL barriers and
 * SyncAll. With --cce-auto-sync, GetValue and SetValue also wait for the calls that use their
 * buffer. Blocks that share a core run one after another.
 *
 * At SyncAll, all blocks wait for the last one, and then for the start of two copies. That last
 * part is a guess. */
#pragma once

#include "simulator/device/observer.h"

extern const Observer timing_observer;
