/* Reads the text that a user gave for an option. */
#pragma once

#include "app/settings/options.h"

/* Stores the value in the option's member of `settings`. A relative path in the config file starts
 * from the folder of `config_file`. */
bool option_parse(const Option *option, OptionSource source, const char *text,
                  const char *config_file, Settings *settings, Error *error);
