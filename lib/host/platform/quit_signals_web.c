/* A page has no signals, but a button that ends the game. */
#include "host/platform/quit_signals.h"

#include "host/platform/page_web.h"

/* What a shell reports after Ctrl+C. */
enum { INTERRUPTED = 130 };

void vg3_quit_signals_catch(void)
{
}

void vg3_quit_signals_release(void)
{
}

int vg3_quit_signals_poll(void)
{
    return vg3_page_wants_quit() ? INTERRUPTED : 0;
}
