/* A Service on a scratch database, with no runner and no prover. It is made on first use, and lasts
 * until the exit. */
#pragma once

#include "app/api/api.h"

Service *fuzz_service(void);

/* Its routes, as the HTTP server would get them. */
const HttpOptions *fuzz_api(void);
