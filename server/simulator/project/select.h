/* Makes the project from the files that a located operator needs. Private to this layer.
 *
 * Where CMakeLists.txt lists the sources of `optiling` one by one, the files in op_host that it
 * does not list are left out. So is the aclnn library's own code. */
#pragma once

#include "simulator/project/locate.h"

Project *select_project(const Upload *upload, const Location *location, Error *error);
