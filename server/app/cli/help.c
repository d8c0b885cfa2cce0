#include "app/cli/help.h"

#include "app/settings/options.h"

static void print_option(FILE *out, const char *name, const char *placeholder, const char *help)
{
    char usage[SPELLING_SIZE];
    snprintf(usage, sizeof usage, "--%s %s", name, placeholder);
    fprintf(out, "  %-21s %s\n", usage, help);
}

void help_print(FILE *out)
{
    fputs(translate("Usage: tilescope [OPTION]...\n"
                    "Serves the Tilescope dashboard and API, which check, time and plan Ascend C\n"
                    "operators without an NPU.\n\n"
                    "Options, with their defaults:\n"),
          out);
    for (const Option *option = option_table; option < option_table + OPTION_COUNT; option++) {
        if (option->kind != OPTION_SECRET) {
            print_option(out, option->name, option->placeholder, translate(option->help));
        }
    }
    print_option(out, "help", "", translate("Show this text"));
    print_option(out, "version", "", translate("Show the version"));
    fputc('\n', out);
    fputs(
        translate("An option is also a variable (TILESCOPE_CANN_DIR) and a key in the config file\n"
                  "(cann_dir). A flag wins over a variable, and a variable over the file.\n"),
        out);
    fputc('\n', out);
    fputs(translate(
              "These need no server, and each has its own --help:\n"
              "  tilescope check DIR   Looks for an operator's faults on simulated chips\n"
              "  tilescope prove DIR   Proves a comparison right for every input, or breaks it\n"
              "  tilescope run DIR     Runs one case of an operator\n"),
          out);
    fputs(translate(
              "  tilescope sweep DIR   Charts its core utilization and time at each core count\n"),
          out);
    fputs(translate("  tilescope export      Writes a new operator, or a replacement for yours\n"),
          out);
}
