#include "planner/recipe/reuse.h"

#include <string.h>

static int last_use(const Program *program, Slot slot)
{
    int i = program->instruction_count - 1;
    while (program->instructions[i].dst != slot &&
           !instruction_reads(&program->instructions[i], slot)) {
        i--;
    }
    return i;
}

void share_temporaries(Program *program)
{
    Buffer shared[MAX_BUFFERS];
    int busy_until[MAX_BUFFERS], count = FIRST_TEMPORARY;
    Slot places[MAX_BUFFERS];
    for (int slot = 0; slot < MAX_BUFFERS; slot++) {
        places[slot] = (Slot)(slot < FIRST_TEMPORARY ? slot : NO_SLOT);
    }
    for (int i = 0; i < program->instruction_count; i++) {
        Slot dst = program->instructions[i].dst;
        if (places[dst] != NO_SLOT) {
            continue;
        }
        /* An instruction may overwrite a source that it is the last to read. */
        int place = FIRST_TEMPORARY;
        while (place < count &&
               (shared[place].dtype != program->buffers[dst].dtype || busy_until[place] > i)) {
            place++;
        }
        if (place == count) {
            shared[count++] = program->buffers[dst];
        }
        places[dst] = (Slot)place;
        busy_until[place] = last_use(program, dst);
    }
    for (int i = 0; i < program->instruction_count; i++) {
        instruction_move(&program->instructions[i], places);
    }
    memcpy(program->buffers + FIRST_TEMPORARY, shared + FIRST_TEMPORARY,
           (size_t)(count - FIRST_TEMPORARY) * sizeof *shared);
    program->buffer_count = count;
}
