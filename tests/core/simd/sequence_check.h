#pragma once

/* Runs seeded random programs in chains on every instruction set that this processor has, and holds
 * them to the portable primitives, step by step. Returns how many failed. */
unsigned check_sequences(void);
