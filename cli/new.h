/* `vg3obj new`: a folder with a working plug-in, to start from. */
#ifndef CLI_NEW_H
#define CLI_NEW_H

/* `argv[0]` is "new". Returns the exit status. */
int new_command(int argc, char **argv);

#endif
