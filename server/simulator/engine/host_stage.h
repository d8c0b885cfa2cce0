/* The stages that run an operator's host code. */
#pragma once

#include "simulator/engine/launch_state.h"

/* Builds the host code and asks what it defines. What it prints is added to `log`. */
BuildResult describe_host(Simulator *simulator, const BuildRequest *request, BuiltLibrary *library,
                          Signature *signature, Text *log, Error *error);

/* Gives the case its outputs' shapes, and the report its tiling. */
StageResult run_tiling(Launch *launch, Error *error);
