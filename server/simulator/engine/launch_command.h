/* Writes a launch as the shell command that repeats it. */
#pragma once

#include "simulator/engine/simulator.h"

/* Adds a space and the word, in quotes if a shell needs them. */
void add_shell_word(Text *out, const char *word);

/* `folder` and `chip_word` are what the user wrote, and each may be NULL. */
void add_launch_command(Text *out, const char *folder, const char *chip_word,
                        const LaunchRequest *request, const LaunchReport *example);
