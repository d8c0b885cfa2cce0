#include "app/api/evaluation.h"
#include "app/api/handlers.h"

bool post_compare(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    Evaluation evaluation = {0};
    bool done = evaluation_read(service, request, &evaluation, error) &&
                evaluation_compute(&evaluation, service->pool, request->abandoned, error);
    if (done) {
        evaluation_write(&evaluation, service->pool, reply);
    }
    evaluation_free(&evaluation);
    return done;
}
