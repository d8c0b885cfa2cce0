/* The flags of `tilescope export` are the fields of POST /exports, so both have one reader. */
#pragma once

#include "app/cli/verb.h"
#include "core/json/read.h"

/* The request that the flags stand for, which the caller frees. A chip that is given as a file is
 * added to the call's catalogue. */
Json *export_fields_from_flags(VerbCall *call, Error *error);

/* Puts its flag in the place of each marked name in a message (see core/base/message.h). */
void export_fields_as_flags(char message[MESSAGE_SIZE]);
