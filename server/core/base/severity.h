/* How much a finding matters. Both engines use these. */
#pragma once

typedef enum {
    SEVERITY_ERROR,   /* the kernel gives a wrong result, or does not run */
    SEVERITY_WARNING, /* it runs, but wastes the chip or needs care */
    SEVERITY_NOTE,
} Severity;

static inline const char *severity_name(Severity severity)
{
    static const char *const names[] = {
        [SEVERITY_ERROR] = "error", [SEVERITY_WARNING] = "warning", [SEVERITY_NOTE] = "note"};
    return names[severity];
}
