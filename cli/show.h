/* `vg3obj show`: prints a save as text. */
#ifndef CLI_SHOW_H
#define CLI_SHOW_H

/* `argv[0]` is "show". Returns the exit status. */
int show_command(int argc, char **argv);

#endif
