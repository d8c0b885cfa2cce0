/* Who may be served. Private to this layer.
 *
 * The token keeps out those who can reach the port. Origin and Host keep out pages of other sites,
 * which reach it through a visitor's browser: by naming its address (Origin), or by pointing a name
 * of their own at that address (Host). A request is forbidden in these cases:
 * - Its Origin is neither its own Host nor an allowed host. The port must match too.
 * - It has no Origin, and the browser marks it as another site's image, frame or the like.
 *   Following a link is allowed.
 * - Its Host is neither a loopback name nor an allowed host. This holds only with no token, and if
 *   the server is on loopback or has allowed hosts.
 * No CORS headers are sent, so an allowed site can send requests but cannot read the replies. */
#pragma once

#include "app/http/http.h"

/* The headers that say where a request comes from; "" if absent. */
typedef struct {
    const char *host, *origin;
    const char *fetch_site, *fetch_dest; /* Sec-Fetch-*, which only browsers send */
} Provenance;

/* Refuses a list that is not of hosts. */
bool access_validate(const HttpAccess *access, Error *error);

/* Fails with ERROR_FORBIDDEN. `loopback` says whether the server listens there alone. */
bool access_check_site(const HttpAccess *access, bool loopback, const Provenance *from,
                       Error *error);

/* Fails with ERROR_UNAUTHORIZED. Its time says nothing of how much of the token was right. */
bool access_check_token(const HttpAccess *access, const char *authorization, Error *error);
