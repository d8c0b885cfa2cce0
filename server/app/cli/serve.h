/* `tilescope [OPTION]...` serves the dashboard and the API until SIGTERM or SIGINT comes. */
#pragma once

/* Call it before any thread starts. Returns the exit status. */
int serve_command(int argc, char **argv);
