/* The tilescope executable. With no verb, it is the server. */
#include <string.h>

#include "app/cli/check.h"
#include "app/cli/environment_language.h"
#include "app/cli/export.h"
#include "app/cli/prove.h"
#include "app/cli/run.h"
#include "app/cli/serve.h"
#include "app/cli/sweep.h"
#include "core/base/arithmetic.h"
#include "simulator/launch/child.h"

static VerbAction *const actions[] = {[VERB_RUN] = run_action,
                                      [VERB_CHECK] = check_action,
                                      [VERB_SWEEP] = sweep_action,
                                      [VERB_PROVE] = prove_action,
                                      [VERB_EXPORT] = export_action};
static_assert(COUNT_OF(actions) == VERB_COUNT, "Each verb has an action");

int main(int argc, char **argv)
{
    const char *verb = argc > 1 ? argv[1] : "";
    if (strcmp(verb, CHILD_VERB) == 0) {
        child_main();
    }
    audience_set((Audience){.language = environment_language()});
    Verb found;
    return verb_find(verb, &found) ? verb_command(found, actions[found], argc - 1, argv + 1)
                                   : serve_command(argc, argv);
}
