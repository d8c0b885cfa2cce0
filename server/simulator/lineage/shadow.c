#include "simulator/lineage/shadow.h"

#include <stdlib.h>

#include "simulator/device/vector_lanes.h"

enum {
    MASK_PART = 8, /* The cell's term is then an index into the masks. */
    BYTE_BITS = 8,
    REGISTER_BYTES = MASK_LANES / BYTE_BITS,
    HELD_BYTES = MAX_HELD * sizeof(Bits),
};

struct Cell {
    Lineage value;
    uint32_t part; /* which byte of the value it is */
};

typedef struct {
    Lineage bits[BYTE_BITS];
} MaskByte;

void shadow_start(Shadow *shadow, const Device *device)
{
    terms_start(&shadow->terms);
    shadow->regions = device_regions(device, &shadow->region_count);
    for (unsigned i = 0; i < smaller(TRACED_INPUTS, shadow->region_count); i++) {
        DType dtype = shadow->regions[i].dtype;
        shadow->input_terms[i] =
            lineage_input(&shadow->terms, i, dtype == DTYPE_BOOL ? DTYPE_UINT8 : dtype).term;
    }
    shadow->core_count = device_options(device)->block_dim;
    shadow->ubs = (Cell **)calloc(shadow->core_count, sizeof(Cell *));
    shadow->failed = !shadow->ubs;
}

void shadow_free(Shadow *shadow)
{
    for (size_t i = 0; i < MAX_REGIONS; i++) {
        free(shadow->gm[i]);
    }
    for (size_t i = 0; shadow->ubs && i < shadow->core_count; i++) {
        free(shadow->ubs[i]);
    }
    free((void *)shadow->ubs);
    text_free(&shadow->masks);
}

bool shadow_enter(Shadow *shadow, const Core *core)
{
    Cell **ub = &shadow->ubs[core->index];
    shadow->ub = *ub = *ub ? *ub : calloc(core->ub_size + REGISTER_BYTES + HELD_BYTES, sizeof **ub);
    shadow->failed |= !*ub;
    return !shadow->failed;
}

void shadow_leave(Shadow *shadow, const Core *core)
{
    free(shadow->ubs[core->index]);
    shadow->ub = shadow->ubs[core->index] = NULL;
}

void shadow_clear_register(Shadow *shadow, const Core *core)
{
    memset(shadow->ub + core->ub_size, 0, REGISTER_BYTES * sizeof(Cell));
}

Access shadow_held(const Core *core, size_t index, unsigned size)
{
    uint64_t offset = core->ub_size + REGISTER_BYTES + index * sizeof(Bits);
    return (Access){SPACE_UB, NO_OWNER, (int64_t)offset, size, .element_size = size};
}

void shadow_steer(Shadow *shadow, const TsSite *site)
{
    if (!shadow->steering) {
        terms_move_to(&shadow->terms, site, "GetValue");
        shadow->steering = shadow->terms.place + 1;
    }
}

/* What a byte of a region holds before the launch. */
static Cell first_cell(Shadow *shadow, int owner, uint64_t offset)
{
    const Region *region = &shadow->regions[owner];
    if (region->role == REGION_TILING) {
        return (Cell){lineage_constant(&shadow->terms, region->bytes[offset], DTYPE_UINT8), 0};
    }
    Cell cell = {0};
    if (owner < TRACED_INPUTS) {
        unsigned size = dtype_size(region->dtype);
        cell.value.term = shadow->input_terms[owner];
        cell.value.elements[owner] = (uint32_t)(offset >> __builtin_ctz(size)) + 1;
        cell.part = offset & (size - 1);
    }
    return cell;
}

static bool is_in_region(const Shadow *shadow, const Access *access, uint64_t offset)
{
    return access->owner != NO_OWNER && offset < shadow->regions[access->owner].size;
}

static Cell get_cell(Shadow *shadow, const Access *from, uint64_t byte)
{
    uint64_t offset = (uint64_t)from->offset + byte;
    if (from->space == SPACE_UB) {
        return shadow->ub[offset];
    }
    if (!is_in_region(shadow, from, offset)) {
        return (Cell){0};
    }
    const Cell *cells = shadow->gm[from->owner];
    return cells ? cells[offset] : first_cell(shadow, from->owner, offset);
}

static Cell *region_cells(Shadow *shadow, int owner)
{
    const Region *region = &shadow->regions[owner];
    if (!shadow->gm[owner] && !shadow->failed) {
        Cell *cells = shadow->gm[owner] = calloc(region->size, sizeof *cells);
        bool has_values = region->role == REGION_INPUT || region->role == REGION_TILING;
        for (uint64_t i = 0; cells && has_values && i < region->size; i++) {
            cells[i] = first_cell(shadow, owner, i);
        }
        shadow->failed = !cells;
    }
    return shadow->gm[owner];
}

static void set_cell(Shadow *shadow, const Access *to, uint64_t byte, Cell cell)
{
    uint64_t offset = (uint64_t)to->offset + byte;
    if (to->space == SPACE_UB) {
        shadow->ub[offset] = cell;
    } else if (is_in_region(shadow, to, offset) && region_cells(shadow, to->owner)) {
        shadow->gm[to->owner][offset] = cell;
    }
}

static Lineage bit_of(Shadow *shadow, Cell cell, unsigned bit)
{
    Terms *terms = &shadow->terms;
    if (cell.part == MASK_PART) {
        return ((const MaskByte *)shadow->masks.data)[cell.value.term].bits[bit];
    }
    const LineageTerm *term = term_of(terms, cell.value);
    if (term_is_constant(term)) {
        return lineage_truth(terms, term->scalar >> (BYTE_BITS * cell.part + bit) & 1);
    }
    return is_followed(terms, cell.value) ? lineage_lost(terms, TERM_UNFOLLOWED) : cell.value;
}

static Lineage value_of(Shadow *shadow, const Cell *cells, DType dtype)
{
    Terms *terms = &shadow->terms;
    if (cells->part == MASK_PART) {
        return lineage_lost(terms, TERM_MIXED);
    }
    if (is_lost(terms, cells->value)) {
        return cells->value;
    }
    unsigned size = dtype_size(dtype), same = 1;
    while (same < size && cells[same].part == cells->part + same && cells[same].part != MASK_PART &&
           memcmp(&cells[same].value, &cells->value, sizeof(Lineage)) == 0) {
        same++;
    }
    if (same == size) {
        return lineage_bytes(terms, cells->value, cells->part, dtype);
    }
    DType half = unsigned_of_size(size / 2);
    Lineage low = value_of(shadow, cells, half), high = value_of(shadow, cells + size / 2, half);
    return lineage_bytes(terms, lineage_join(terms, low, high, size / 2), 0, dtype);
}

Lineage shadow_read(Shadow *shadow, const Access *from, uint64_t index, DType dtype)
{
    if (from->element_size == 0) {
        uint64_t bit = from->first_bit + index;
        return bit_of(shadow, get_cell(shadow, from, bit / BYTE_BITS), bit % BYTE_BITS);
    }
    if (from->element_size != dtype_size(dtype)) {
        return lineage_lost(&shadow->terms, TERM_UNFOLLOWED);
    }
    Cell cells[sizeof(Bits)];
    cells[0] = get_cell(shadow, from, index * from->element_size);
    for (unsigned i = 1; i < from->element_size; i++) {
        cells[i] = get_cell(shadow, from, index * from->element_size + i);
    }
    return value_of(shadow, cells, dtype);
}

static void write_bits(Shadow *shadow, const Access *to, uint64_t first, const Lineage *values,
                       uint64_t count)
{
    for (uint64_t byte = first / BYTE_BITS; byte * BYTE_BITS < first + count; byte++) {
        MaskByte mask;
        for (unsigned bit = 0; bit < BYTE_BITS; bit++) {
            uint64_t at = byte * BYTE_BITS + bit - first;
            mask.bits[bit] =
                at < count ? values[at] : bit_of(shadow, get_cell(shadow, to, byte), bit);
        }
        const Cell cell = {{.term = (uint32_t)(shadow->masks.length / sizeof mask)}, MASK_PART};
        text_append(&shadow->masks, &mask, sizeof mask);
        shadow->failed |= shadow->masks.failed;
        set_cell(shadow, to, byte, shadow->failed ? (Cell){0} : cell);
    }
}

void shadow_write(Shadow *shadow, const Access *to, uint64_t first, const Lineage *values,
                  uint64_t count)
{
    if (to->element_size == 0) {
        write_bits(shadow, to, to->first_bit + first, values, count);
        return;
    }
    for (uint64_t i = 0, byte = first * to->element_size; i < count; i++) {
        for (unsigned part = 0; part < to->element_size && byte < to->size; part++) {
            set_cell(shadow, to, byte++, (Cell){values[i], part % sizeof(Bits)});
        }
    }
}

void shadow_copy(Shadow *shadow, const Access *to, const Access *from)
{
    if (to->space == SPACE_UB && from->space == SPACE_UB) {
        memmove(shadow->ub + to->offset, shadow->ub + from->offset, to->size * sizeof(Cell));
        return;
    }
    for (uint64_t byte = 0; byte < to->size; byte++) {
        Cell cell = get_cell(shadow, from, byte);
        if (to->space == SPACE_GM && cell.part != MASK_PART && cell.value.term == NO_TERM &&
            !shadow->has_raw_pointer) {
            cell.value = lineage_lost(&shadow->terms, TERM_GARBAGE);
        }
        set_cell(shadow, to, byte, cell);
    }
}

void shadow_fill(Shadow *shadow, const Access *to, const Access *from)
{
    Access each = *to;
    each.size = each.element_size;
    for (uint64_t done = 0; done < to->size; done += each.size) {
        each.offset = to->offset + (int64_t)done;
        shadow_copy(shadow, &each, from);
    }
}

bool shadow_is_fixed(Shadow *shadow, const Access *access)
{
    if (access->space == SPACE_GM && access->owner != NO_OWNER &&
        shadow->regions[access->owner].role == REGION_TILING) {
        return true; /* A kernel that writes there counts as steered. */
    }
    for (uint64_t byte = 0; byte < access->size; byte++) {
        const Cell cell = get_cell(shadow, access, byte);
        if (cell.part == MASK_PART || is_lost(&shadow->terms, cell.value) ||
            uses_input(cell.value)) {
            return false;
        }
    }
    return true;
}

bool shadow_holds_mask(const Shadow *shadow, const Access *access)
{
    for (uint64_t i = 0; access->space == SPACE_UB && i < access->size; i++) {
        if (shadow->ub[(uint64_t)access->offset + i].part == MASK_PART) {
            return true;
        }
    }
    return false;
}
