#include "planner/emulate/trace.h"

#include "planner/emulate/machine.h"

Bits trace_pair(const Program *program, ValueRules rules, Bits x1, Bits x2,
                Bits results[MAX_INSTRUCTIONS])
{
    Sequence machine;
    machine_bind(&machine, program, rules);

    Bits cells[MAX_BUFFERS] = {[SLOT_X1] = x1, [SLOT_X2] = x2};
    uint8_t *buffers[MAX_BUFFERS];
    for (int slot = 0; slot < MAX_BUFFERS; slot++) {
        buffers[slot] = (uint8_t *)&cells[slot];
    }
    for (int i = 0; i < program->instruction_count; i++) {
        sequence_step(&machine, i, buffers, 1);
        results[i] = cells[program->instructions[i].dst];
    }
    return cells[SLOT_Y];
}
