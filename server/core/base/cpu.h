/* What the host's processor is. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The processors that this process may run on; at least 1. */
unsigned cpu_count(void);

/* The model name that the kernel reports, or else the architecture. */
void cpu_model(char *name, size_t size);

/* Whether AVX2 and F16C may both be used. */
bool cpu_has_avx2(void);

/* Whether AVX-512 F, BW and DQ may all be used. */
bool cpu_has_avx512(void);
