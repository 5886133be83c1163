// The studio from start to end.
#ifndef ST_SHELL_APPLICATION_H
#define ST_SHELL_APPLICATION_H

/// Opens the files that the arguments name, and returns the exit status once the user has quit.
int st_run_studio(int count, char **arguments);

#endif
