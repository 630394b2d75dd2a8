#include "host/platform/quit_signals.h"

#include <signal.h>
#include <stddef.h>
#include <unistd.h>

enum { SECONDS_TO_RESPOND = 10, STATUS_BASE = 128 };

/* SIGPIPE comes with the next message after the reader of the output has gone. */
static const int signals[] = {SIGHUP, SIGINT, SIGTERM, SIGPIPE};
static volatile sig_atomic_t received;

static void set_handler(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static void end_hung_game(int number)
{
    (void)number;
    set_handler(received, SIG_DFL);
    raise(received);
}

/* A second signal does not end the game at once: `timeout` and closing terminals send two. */
static void note_signal(int number)
{
    if (!received) {
        received = number;
        set_handler(SIGALRM, end_hung_game);
        alarm(SECONDS_TO_RESPOND);
    }
}

static void swap_handlers(void (*from)(int), void (*to)(int))
{
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction old;
        if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler == from) {
            set_handler(signals[i], to);
        }
    }
}

void vg3_quit_signals_catch(void)
{
    swap_handlers(SIG_DFL, note_signal);
}

void vg3_quit_signals_release(void)
{
    swap_handlers(note_signal, SIG_DFL);
    if (vg3_quit_signals_poll()) {
        set_handler(SIGALRM, SIG_DFL);
    }
    received = 0;
}

int vg3_quit_signals_poll(void)
{
    if (!received) {
        return 0;
    }
    alarm(0);
    return STATUS_BASE + received;
}
