/* Receiving a request. Private to this layer. */
#pragma once

#include "app/http/exchange.h"

/* libmicrohttpd's callbacks, in the order it calls them. Their context is the HttpServer. */
void *receive_request_line(void *context, const char *raw_url, struct MHD_Connection *connection);
enum MHD_Result receive_next(void *context, struct MHD_Connection *connection, const char *url,
                             const char *method, const char *version, const char *upload,
                             size_t *upload_size, void **state);
void receive_end(void *context, struct MHD_Connection *connection, void **state,
                 enum MHD_RequestTerminationCode reason);
