/* Finds the kernel entries in a project, and makes a copy of its files that g++ can compile. */
#pragma once

#include "simulator/build/tokens.h"

enum {
    MAX_ENTRIES = 64,
    MAX_LIST_ITEMS = 48,
};

/* The definition of a __global__ function. */
typedef struct {
    const Source *source;
    const Token *name;
    const Token *template_list; /* its <, or NULL */
} KernelEntry;

typedef struct {
    Sources sources;
    size_t entry_count; /* of different names and files */
    KernelEntry entries[MAX_ENTRIES];
    /* The copy has no <<<>>> launches or host functions that launch, and each entry's name has
     * ENTRY_PREFIX. That of a lone kernel also has no host functions, and does not include the
     * headers that only they need. */
    Project copy;
    Text *texts;
} DeviceCode;

/* Free the code in either case. */
bool device_code_read(const Project *project, DeviceCode *code, Error *error);
void device_code_free(DeviceCode *code);

/* The <<< of a launch, given the name of its kernel. NULL if no launch starts there. */
const Token *launch_after(const Token *name);

typedef struct {
    const Token *first;
    size_t count;
} ListItem;

/* Splits a list in () or <> at its commas. The count may exceed MAX_LIST_ITEMS, and then the rest
 * are not stored. */
size_t list_split(const Token *opening, ListItem items[MAX_LIST_ITEMS]);

/* The name that a parameter declares, or its last token if it has none. */
const Token *declared_name(ListItem parameter);

/* Adds the namespaces around the entry and its prefixed name. */
void entry_write_name(const KernelEntry *entry, Text *out);
