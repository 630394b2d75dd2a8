/* The command line of every game. */
#ifndef VG3_HOST_OPTIONS_H
#define VG3_HOST_OPTIONS_H

#include "host/online/online_options.h"
#include "host/session/session_options.h"

#include <vg3obj-host.h>

struct options {
    struct vg3_session_options session;
    const char **plugins; /* for the caller to free */
    char *map_rules;      /* likewise */
    uint64_t frames;      /* UINT64_MAX: no end */
    const char *screenshot;
    bool checks_rollback;
    struct online_options online;
};

enum { EXIT_USAGE = 2, OPTIONS_OK = -1 };

/* Returns OPTIONS_OK, or the exit status after it has printed help or an error. */
int vg3_options_read(struct options *options, const struct vg3_config *config, int argc,
                     char **argv);

#endif
