/* `vg3obj check`: finds a level's mistakes without running it. */
#ifndef CLI_CHECK_H
#define CLI_CHECK_H

/* `argv[0]` is "check". Returns the exit status. */
int check_command(int argc, char **argv);

#endif
