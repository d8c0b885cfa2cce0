#include "support/solver.h"

#include "support/test.h"

const Solver test_solver = {"z3", 2048};

TimeLimit test_time_limit(void)
{
    return (TimeLimit){.deadline_ms = clock_wall_ms() + 300e3};
}

void need_solver(void)
{
    Text script = {0}, reply = {0};
    char reason[REASON_SIZE] = "";
    TimeLimit time_limit = test_time_limit();
    text_add(&script, "(check-sat)\n");
    bool ran = solver_run(&test_solver, &script, &time_limit, &reply, reason);
    text_free(&reply);
    text_free(&script);
    require(ran || !getenv("CI"), "%s", reason);
    if (!ran) {
        print_message("Skipped: %s\n", reason);
        skip();
    }
}
