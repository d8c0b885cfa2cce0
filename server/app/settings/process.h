/* What the system lets this process use, and what it uses now. */
#pragma once

#include <stdint.h>

/* The least of the machine's memory, its container's or service's limit, and `ulimit -v` or `-d`.
 */
uint64_t process_memory_limit(void);

/* How much more `ulimit -v` and `-d` let it map. They count whole stacks, used or not. */
uint64_t process_mappable_bytes(void);

/* Makes the allocator's use of memory follow the program's, and under those two limits makes stacks
 * smaller. Call it before any thread starts. */
void process_tune_allocator(void);

/* Raises the limit on open files towards `wanted`, and gives the limit that then holds. */
uint64_t process_claim_descriptors(uint64_t wanted);

/* Each returns 0 if /proc cannot be read. */
uint64_t process_resident_bytes(void);
uint64_t process_open_descriptors(void);

/* Returns "" if the user has no home folder. */
const char *process_home_folder(void);
