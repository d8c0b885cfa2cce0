/* Keeps the buffers of the block whose UB is most worth a look. */
#pragma once

#include "simulator/footprint/footprint.h"

typedef enum {
    TROUBLE_NONE,
    TROUBLE_READ_OUTSIDE,
    TROUBLE_OVERFLOW,
    TROUBLE_WRITE_OUTSIDE,
} UbTrouble;

/* Zeroed, it is empty. */
typedef struct {
    UbFootprint shown;
    UbTrouble trouble; /* the worst of that block */
} UbLayout;

void ub_layout_note_buffer(UbLayout *layout, const Core *core, int index);

/* The access must have an owner. */
void ub_layout_note_access(UbLayout *layout, const Core *core, const Access *access, bool writes);
