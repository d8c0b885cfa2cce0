/* Finding chip files. catalogue_read_cann, in catalogue.h, is also here. */
#pragma once

#include "core/chip/catalogue.h"

bool catalogue_read_bundled(Catalogue *catalogue, Error *error);
