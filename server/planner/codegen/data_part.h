/* The values that the README and the files in test/ take. */
#pragma once

#include "planner/codegen/kind.h"

void bind_test_data(Draft *draft);
