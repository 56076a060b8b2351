// herdctl's subcommands, and what they share. Each takes the command line from its own name on, and
// returns the exit status.
#pragma once

#include <stdlib.h>

#include "common/bytes.h"
#include "common/flags.h"

int run_main(int argc, char **argv);
int sweep_main(int argc, char **argv);
int terrain_main(int argc, char **argv);
int verify_main(int argc, char **argv);
int send_main(int argc, char **argv);
int state_main(int argc, char **argv);
int watch_main(int argc, char **argv);
int export_main(int argc, char **argv);
int backup_main(int argc, char **argv);
int snapshot_main(int argc, char **argv);
int doctor_main(int argc, char **argv);

// Reads a scenario, and mentions it if that runs on the first model only for want of naming one.
struct Scenario;
bool ctl_read_scenario(const char *path, struct Scenario *out, Error *err);

// Reports the error, and returns EXIT_FAILURE.
int ctl_fail(const Error *err);

// Writes a result at once, and empties the buffer. Returns false if no more can be written: then
// `*status` is left alone if the reader has only had enough, as `head` does.
bool ctl_print(Buffer *text, int *status);
