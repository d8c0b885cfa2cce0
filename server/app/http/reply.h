/* Private to this layer. */
#pragma once

#include "app/http/http.h"

/* Frees what a reply owns, and leaves it empty. */
void reply_free(HttpReply *reply);
