#include "api/comparison.h"
#include "api/handlers.h"

bool post_compare(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    Comparison comparison = {0};
    bool done = comparison_read(service, request, &comparison, error) &&
                comparison_compute(&comparison, service->pool, request->abandoned, error);
    if (done) {
        comparison_write(&comparison, service->pool, reply);
    }
    comparison_free(&comparison);
    return done;
}
