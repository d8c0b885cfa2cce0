/* The routes under /api/v1, as the HTTP server needs them. */
#pragma once

#include "app/api/service.h"
#include "app/http/http.h"

/* Fills in the routes, the context and the error format. */
void api_attach(Service *service, HttpOptions *options);

/* Puts the stored uploads back in the catalogue. One that cannot be read becomes a problem. */
bool api_restore_chips(Service *service, Error *error);

/* Puts the stored calibrations back in force. */
bool api_restore_calibrations(Service *service, Error *error);
