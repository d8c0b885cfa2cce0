/* Makes the project from the files that a located operator needs. Private to this layer. */
#pragma once

#include "simulator/project/locate.h"

Project *select_project(const Upload *upload, const Location *location, Error *error);
