/* What a built kernel says about the layout of its structs and arguments. The builder reads these
 * records from the library's file, and never loads it. */
#pragma once

#include <stdint.h>

#define TS_LAYOUT_MARK UINT64_C(0x8F3A5CE17B09D264)

enum {
    TS_LAYOUT_NAME_SIZE = 64
};

typedef enum {
    TS_LAYOUT_VALUE,
    TS_LAYOUT_ARRAY,
    TS_LAYOUT_POINTER, /* the type and sizes are of what it points to */
} TsLayoutKind;

/* A whole struct or argument comes first, and its fields follow it. */
typedef struct {
    uint64_t mark;
    uint32_t argument; /* which of the kernel's arguments it is, or is part of */
    uint32_t kind;     /* a TsLayoutKind */
    uint32_t type;     /* a TsType */
    uint32_t offset, element_size, count, whole_size;
    char name[TS_LAYOUT_NAME_SIZE];
} TsLayoutRecord;
