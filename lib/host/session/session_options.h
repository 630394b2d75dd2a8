/* The part of the command line that a session acts on. */
#ifndef VG3_HOST_SESSION_OPTIONS_H
#define VG3_HOST_SESSION_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The strings must outlive the session. */
struct vg3_session_options {
    const char *program; /* starts each message, and names the folder of the quick save */
    const char *const *plugins;
    size_t plugin_count;
    bool installed_types;  /* also load the installed types, as `vg3obj run` does */
    const char *level;     /* or NULL */
    const char *map_rules; /* those of all --rule, or NULL */
    uint64_t seed;
    const char *record, *replay, *save, *load;
    bool headless;
    bool shipped; /* nothing is reloaded or kept for a rewind */
};

#endif
