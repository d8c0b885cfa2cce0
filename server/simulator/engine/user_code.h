/* Runs one step of a user's code in a child, and words what went wrong as findings. */
#pragma once

#include "simulator/engine/launch_state.h"

/* A request with the members that every step has. The caller frees it. */
ChildRequest *user_code_request(const Simulator *simulator, ChildStep step,
                                const BuiltLibrary *library, Error *error);

/* Works as child_ask does, and adds the answer's findings, crash or refusal to the build's. */
ChildAnswer *user_code_run(Simulator *simulator, const BuildRequest *build,
                           const ChildRequest *request, const TensorMemory *memory, Text *log,
                           Error *error);
