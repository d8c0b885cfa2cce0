#include "app/cli/serve.h"

#include <signal.h>
#include <stdlib.h>

#include "app/api/api.h"
#include "app/cli/help.h"
#include "app/settings/process.h"
#include "app/settings/warning.h"
#include "core/base/arithmetic.h"
#include "core/base/version.h"

enum {
    EXIT_USAGE = 2,
    WRITE_WORKERS = 2,
    COMPUTE_WORKERS = 4, /* each spreads over the pool, so a few keep every processor busy */
    QUEUE_LENGTH = 64,
    IDLE_SECONDS = 30,
    DRAIN_MS = 3000,
    OTHER_DESCRIPTORS = SURPLUS_CONNECTIONS + 128, /* the database, spools and solvers */
};

static unsigned claim_connections(uint64_t wanted)
{
    uint64_t descriptors = process_claim_descriptors(2 * wanted + OTHER_DESCRIPTORS);
    uint64_t possible = larger(excess(descriptors, OTHER_DESCRIPTORS), descriptors / 4);
    if (possible < wanted) {
        warning_print(translate("Taking at most %ju connections, since only %ju files may be open. "
                                "Raise `ulimit -n`."),
                      possible, descriptors);
    }
    return (unsigned)smaller(wanted, possible);
}

/* Call it once every thread has its stack. Work gets two thirds of what is then left. The rest
 * is for connections, the database, and memory that is mapped but not yet used. */
static void fit_budget(Budget *budget)
{
    uint64_t room = round_down(process_mappable_bytes() / 3 * 2, MIB);
    if (room < budget->limit) {
        budget->limit = room;
        warning_print(translate("Using at most %ju MiB for work, since the server itself needs "
                                "part of what `ulimit -v` or `-d` allows."),
                      room / MIB);
    }
}

static bool serve_until(const sigset_t *stop_signals, const Settings *settings, Service *service,
                        Error *error)
{
    HttpOptions options = {
        .access = {.token = *settings->token ? settings->token : NULL,
                   .allowed_hosts = *settings->allowed_hosts ? settings->allowed_hosts : NULL,
                   .no_auth = settings->no_auth},
        .address = settings->listen,
        .port = (uint16_t)settings->port,
        .workers = {[LANE_WRITE] = WRITE_WORKERS,
                    [LANE_COMPUTE] = COMPUTE_WORKERS,
                    [LANE_PROOF] = CONCURRENT_PROOFS,
                    [LANE_OPERATOR] = CONCURRENT_LAUNCHES},
        .queue_length = QUEUE_LENGTH,
        .max_connections = claim_connections(settings->max_connections),
        .idle_seconds = (unsigned)smaller(IDLE_SECONDS, settings->request_seconds),
        .request_seconds = (unsigned)settings->request_seconds,
        .memory = service->memory,
        .drain_ms = DRAIN_MS,
        .max_upload = settings->max_upload,
        .log = stderr,
    };
    simulation_open(&service->simulation, settings,
                    http_access_is_private(&options.access, options.address), service->pool);
    api_attach(service, &options);
    HttpServer *server = http_start(&options, error);
    if (!server) {
        return false;
    }
    fit_budget(service->memory);
    printf(translate("Tilescope is listening on %s\n"), http_url(server));
    fflush(stdout);

    int received = 0;
    sigwait(stop_signals, &received);
    http_stop(server);
    return true;
}

static bool run(const Settings *settings, Error *error)
{
    /* Blocked before any thread starts, these reach the process only through sigwait. */
    sigset_t stop_signals;
    sigemptyset(&stop_signals);
    sigaddset(&stop_signals, SIGTERM);
    sigaddset(&stop_signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stop_signals, NULL);
    /* A closed log pipe or a file size limit then fails one write, not the process. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    unsetenv("TILESCOPE_TOKEN"); /* the solver has no need of it */
    process_tune_allocator();

    Service service;
    bool served = service_open(settings, &service, error) &&
                  serve_until(&stop_signals, settings, &service, error);
    service_close(&service);
    return served;
}

static int report(const Error *error, int exit_code)
{
    fprintf(stderr, "tilescope: %s\n", error->message);
    return exit_code;
}

int serve_command(int argc, char **argv)
{
    Settings settings;
    Error error;
    if (!settings_read(argc, argv, &settings, &error)) {
        return report(&error, EXIT_USAGE);
    }
    if (settings.action == ACTION_HELP) {
        help_print(stdout);
    } else if (settings.action == ACTION_VERSION) {
        printf("tilescope %s\n", tilescope_version);
    } else if (!run(&settings, &error)) {
        return report(&error, error.kind == ERROR_FORBIDDEN ? EXIT_USAGE : EXIT_FAILURE);
    }
    return EXIT_SUCCESS;
}
