/* POST /compare. */
#include "app/api/evaluation_json.h"
#include "app/api/handlers.h"

bool post_evaluation(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    Evaluation evaluation = {0};
    EvaluationView view = {0};
    bool done = evaluation_read(service, request, &evaluation, &view, error) &&
                evaluation_compute(&evaluation, service->pool, request->abandoned, error);
    if (done) {
        evaluation_write(&evaluation, &view, service->pool, reply);
    }
    evaluation_free(&evaluation);
    return done;
}
