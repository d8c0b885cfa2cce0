/* `tilescope run`: one case of a user's operator, on a simulated chip. */
#pragma once

/* The arguments start with the verb. Returns 0 for pass, 1 for fail, and 2 for unknown or a wrong
 * call. */
int run_command(int argc, char **argv);
