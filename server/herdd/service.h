// What a service manager, such as systemd, expects of a program.
#pragma once

// Sends a state, such as "READY=1", to the manager that started this program, if it asked for one.
void service_notify(const char *state);

// Ends the program with success, if it is still running after so long.
void service_set_deadline(unsigned seconds);
