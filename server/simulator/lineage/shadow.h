/* Keeps, beside each byte of UB and of global memory, the value that it is a part of. */
#pragma once

#include "simulator/device/core.h"
#include "simulator/lineage/terms.h"

enum {
    MAX_HELD = 2 /* values that the kernel's own code has read, and that are still followed */
};

typedef struct Cell Cell;

typedef struct {
    Terms terms;
    const Region *regions;
    size_t region_count;
    uint32_t input_terms[TRACED_INPUTS];
    Cell *gm[MAX_REGIONS]; /* NULL until the region is written */
    Cell **ubs;            /* of each core; NULL while it runs no block */
    size_t core_count;
    Cell *ub;             /* of the running core */
    Text masks;           /* the eight values of each byte of a mask that was ever written */
    uint16_t steering;    /* as LineageHeader has it */
    bool has_raw_pointer; /* The kernel may have written UB unseen. */
    bool failed;          /* Memory ran out, so nothing is known. */
} Shadow;

/* It must be zeroed first. The first regions are the inputs. */
void shadow_start(Shadow *shadow, const Device *device);
void shadow_free(Shadow *shadow);

/* Makes this the running core, or forgets its UB. The first fails for lack of memory. */
bool shadow_enter(Shadow *shadow, const Core *core);
void shadow_leave(Shadow *shadow, const Core *core);

/* Each Compare into the compare register replaces all of it. */
void shadow_clear_register(Shadow *shadow, const Core *core);

/* The room for a held value. It lies past the end of UB, as the compare register does. */
Access shadow_held(const Core *core, size_t index, unsigned size);

/* Notes that the kernel's own code got a value here, unless an earlier place is known. */
void shadow_steer(Shadow *shadow, const TsSite *site);

/* These take element `index` of the access, which for a mask is a bit. */
Lineage shadow_read(Shadow *shadow, const Access *from, uint64_t index, DType dtype);
void shadow_write(Shadow *shadow, const Access *to, uint64_t first, const Lineage *values,
                  uint64_t count);

/* Garbage that goes to global memory gets a term, so it differs from what no call wrote there. */
void shadow_copy(Shadow *shadow, const Access *to, const Access *from);

/* Copies one element into each element of `to`. */
void shadow_fill(Shadow *shadow, const Access *to, const Access *from);

/* Whether its bytes are sure to be the same, whatever the inputs hold. */
bool shadow_is_fixed(Shadow *shadow, const Access *access);

/* Whether Compare wrote any of its bytes. */
bool shadow_holds_mask(const Shadow *shadow, const Access *access);
