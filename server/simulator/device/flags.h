/* The flags that order one core's pipes. This is private to the layer. */
#pragma once

#include "simulator/device/core.h"

/* Takes an event ID, and sets its flag. */
BufferFlag flag_raise(Core *core, TsRoute route);

/* If the flag is set, waits for it and gives its event ID back. */
void flag_lower(Core *core, BufferFlag *flag);

void flags_report_left_set(Core *core);
