/* Keeping a game from writing over a file that it has read, whichever paths lead to that file. */
#ifndef VG3_HOST_INPUT_GUARD_H
#define VG3_HOST_INPUT_GUARD_H

/* Starts to watch for reads of a file that will be written later. It watches one at a time, for
 * this thread; NULL ends that. */
void vg3_input_guard_watch(const char *output);

/* Call it for each file that the game reads. */
void vg3_input_guard_note_read(const char *path);

/* Fails if `path` leads to the watched file, and that has been read. */
int vg3_input_guard_check(const char *path);

#endif
