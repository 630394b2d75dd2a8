/* How the commands end. Each function returns the exit status. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

enum { EXIT_USAGE = 2 };

int report_last_error(void);

/* Fails with a message if the standard output could not be written. */
int finish_output(void);

#endif
