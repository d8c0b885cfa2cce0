/* The tilescope executable. With no verb, it is the server. */
#include <string.h>

#include "app/cli/environment_language.h"
#include "app/cli/run.h"
#include "app/cli/serve.h"
#include "simulator/launch/child.h"

int main(int argc, char **argv)
{
    const char *verb = argc > 1 ? argv[1] : "";
    if (strcmp(verb, CHILD_VERB) == 0) {
        child_main();
    }
    audience_set((Audience){.language = environment_language()});
    return strcmp(verb, "run") == 0 ? run_command(argc - 1, argv + 1) : serve_command(argc, argv);
}
