/* Requests from outside to end the program, such as Ctrl+C or the closing of its terminal. */
#ifndef VG3_HOST_QUIT_SIGNALS_H
#define VG3_HOST_QUIT_SIGNALS_H

/* From now on a request is noted, so that the game can write its files first. A game that hangs,
 * and so never asks, is still ended some seconds later. Signals that the program ignores or handles
 * itself are left alone. */
void vg3_quit_signals_catch(void);
void vg3_quit_signals_release(void);

/* Returns 0, or after a request the exit status of a program that it has ended. */
int vg3_quit_signals_poll(void);

#endif
