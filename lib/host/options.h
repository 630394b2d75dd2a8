/* The command line of every game. */
#ifndef VG3_HOST_OPTIONS_H
#define VG3_HOST_OPTIONS_H

#include "session/session.h"

#include <vg3obj-host.h>

struct options {
    struct vg3_session_options session;
    const char **plugins; /* for the caller to free */
    uint64_t frames;      /* UINT64_MAX: no end */
    const char *screenshot;
};

enum { EXIT_USAGE = 2, GO_ON = -1 };

/* Gives GO_ON, or the exit status after it has printed help or a complaint. */
int vg3_options_read(struct options *options, const struct vg3_config *config, int argc,
                     char **argv);

#endif
