/* What a kernel asks of the system around it: the workspace, printing, traps and casts. */
#pragma once

#include "device.h"

typedef enum {
    TS_PRINT_INTEGER,
    TS_PRINT_FLOAT,
    TS_PRINT_TEXT,
} TsPrintKind;

typedef struct {
    TsPrintKind kind;
    uint32_t size; /* of an integer, in bytes */
    int64_t integer;
    double number;
    const char *text;
} TsPrintArgument;

/* The part of the workspace that is the operator's own, or `fallback` if the launch has none. */
TS_EXPORT uint8_t *ts_user_workspace(TsDevice *device, uint8_t *fallback);

/* `mode` is a RoundMode. */
TS_EXPORT void ts_scalar_cast(const TsSite *site, float value, TsType to, int mode, void *result);

/* It only refuses a chip that lacks the call. */
TS_EXPORT void ts_clean_cache(const TsSite *site);

/* `condition` is that of a failed assert, or NULL for Trap. */
TS_EXPORT __attribute__((noreturn)) void ts_trap(const TsSite *site, const char *condition);

TS_EXPORT void ts_print(TsDevice *device, const char *format, const TsPrintArgument *arguments,
                        uint32_t count);

/* Printing is not a use of the values, so checkers do not hear of these. */
TS_EXPORT void ts_dump_local(const TsSite *site, const TsLocal *tensor, uint32_t label,
                             uint32_t count);
TS_EXPORT void ts_dump_global(const TsSite *site, const TsGlobal *tensor, uint32_t label,
                              uint32_t count);
