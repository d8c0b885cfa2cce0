/* The routes under /api/v1, as the HTTP server needs them. */
#pragma once

#include "app/http/http.h"
#include "app/service/service.h"

/* Fills in the routes, the context and the error format. */
void api_attach(Service *service, HttpOptions *options);
