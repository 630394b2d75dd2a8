/* Who calls each frame, and who waits between two. A desktop program does both itself; a browser
 * does them for the program. */
#ifndef VG3_HOST_MAIN_LOOP_H
#define VG3_HOST_MAIN_LOOP_H

enum { MAIN_LOOP_DONE = -1 };

struct main_loop {
    /* Does one frame's work without sleeping. Returns the milliseconds until it should be called
     * again, or MAIN_LOOP_DONE. */
    int (*frame)(void *context);
    /* Is called once, after MAIN_LOOP_DONE. Frees `context`, and returns the exit status. */
    int (*stop)(void *context);
    /* Is called between frames when the program may be ended without warning, as a hidden page
     * may. It writes what would be lost. */
    void (*suspend)(void *context);
    void *context;
};

/* Calls `frame` until it is done, and returns the result of `stop`. In a browser it never returns,
 * and what its callers have on their stacks stays valid. */
int vg3_main_loop_run(struct main_loop loop);

#endif
