/* The tilescope executable. */
#include "app/cli/environment_language.h"
#include "app/cli/serve.h"

int main(int argc, char **argv)
{
    audience_set((Audience){.language = environment_language()});
    return serve_command(argc, argv);
}
