/* What the builds of an operator's kernel and of a lone kernel share. Each compiles a generated
 * source that includes the user's file and ends with TS_KERNEL_ENTRY. */
#pragma once

#include "simulator/build/compiler.h"
#include "simulator/build/device_code.h"

/* With this macro defined, the generated source describes no struct's fields. */
#define NO_FIELDS_MACRO "TS_NO_FIELDS"

/* Writes the #include of the user's file, and TS_KERNEL_ENTRY, which calls `function`. The
 * compiler's errors about the call point at `line` of that file. */
void kernel_source_write_entry(const char *path, int line, const char *function, Text *source);

typedef struct {
    const DeviceCode *code;
    const Family *family;
    const Text *source;
    const char *type_name; /* may be NULL */
    bool describes_fields;
} KernelSource;

BuildResult kernel_source_compile(const Builder *builder, const BuildRequest *request,
                                  const KernelSource *kernel, BuiltLibrary *library, Error *error);
