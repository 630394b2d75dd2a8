/* Plug-ins: tables of types, pairs and subscriptions that come and go as one. */
#ifndef VG3OBJ_PLUGIN_H
#define VG3OBJ_PLUGIN_H

#include "events.h"
#include "spawn.h"

VGAG3_BEGIN_API

/* Raised when plug-ins must be rebuilt. A new field in reserved words does not need that. */
enum { VGAG3_ABI = 2 };

struct vg3_plugin {
    unsigned int abi; /* VGAG3_ABI; first in every version */
    const char *name;
    const struct vg3_ofunc_objfunc *types;
    size_t type_count;
    const struct vg3_ofunc_objobjfunc *pairs;
    size_t pair_count;
    const struct vg3_subscription *subscriptions;
    size_t subscription_count;
    size_t version; /* VGAG3_VERSION, or 0; an older library refuses the plug-in */
    /* A name for the meaning of its category bits, or NULL for the game's own. The categories in a
     * pair or a subscription match only the types of the same family. */
    const char *family;
    VGAG3_RESERVED(7);
};

/* The type of `vg3_plugin_NAME`, the function that VGAG3_PLUGIN defines. A game that links
 * plug-ins in declares them with it: vg3_pluginfunc vg3_plugin_ball, vg3_plugin_bat; */
typedef const struct vg3_plugin *vg3_pluginfunc(void);

/* The one symbol that a loadable plug-in exports. */
const struct vg3_plugin *vg3_plugin_entry(void);

/* Registers all of a plug-in, or nothing. The table must stay valid until it is replaced. */
int VG3_plugin_add(struct vg3_ofunc *ofstruct, const struct vg3_plugin *plugin);

/* Swaps a plug-in for a new build of it, or changes nothing. Managed instances keep their state,
 * through `f_upgrade` if its size or version changed. Other instances are removed, those that are
 * not managed through the old `f_free`. If their type still exists, `respawn` gets each one's old
 * id, type, rectangle, slope and parent after the swap; NULL spawns them as they are. Inside a
 * callback it is EBUSY. */
int VG3_plugin_replace(struct vg3_ofunc *ofstruct, void *vgame, const struct vg3_plugin *old_plugin,
                       const struct vg3_plugin *new_plugin,
                       void (*respawn)(void *vgame, unsigned int old_id,
                                       const struct vg3_spawn *spawn));

/* Keeps a symbol out of a loadable file's exports, where the platform can. */
#ifdef _WIN32
#define VGAG3_UNEXPORTED
#else
#define VGAG3_UNEXPORTED __attribute__((visibility("hidden")))
#endif

/* For the two macros below, which paste the name first in case it is a macro, such as `linux`. The
 * entry symbol is weak, so that any number of plug-ins link into one program. */
#define VGAG3_ENTRY_FOR(FUNCTION)                                                                  \
    VGAG3_UNEXPORTED vg3_pluginfunc FUNCTION;                                                      \
    __attribute__((weak)) const struct vg3_plugin *vg3_plugin_entry(void)                          \
    {                                                                                              \
        return FUNCTION();                                                                         \
    }                                                                                              \
    const struct vg3_plugin *FUNCTION(void)

/* Starts `vg3_plugin_NAME`, for a table that is filled at run time; its body follows. */
#define VGAG3_PLUGIN_FUNCTION(NAME) VGAG3_ENTRY_FOR(vg3_plugin_##NAME)

/* Makes a source file a plug-in: VGAG3_PLUGIN(ball, VGAG3_TYPES(types), VGAG3_PAIRS(pairs)) */
#define VGAG3_PLUGIN(NAME, ...)                                                                    \
    VGAG3_ENTRY_FOR(vg3_plugin_##NAME)                                                             \
    {                                                                                              \
        static const struct vg3_plugin table = {                                                   \
            .abi = VGAG3_ABI, .version = VGAG3_VERSION, .name = #NAME, __VA_ARGS__};               \
        return &table;                                                                             \
    }
#define VGAG3_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define VGAG3_TYPES(array) .types = (array), .type_count = VGAG3_COUNT(array)
#define VGAG3_PAIRS(array) .pairs = (array), .pair_count = VGAG3_COUNT(array)
#define VGAG3_SUBSCRIPTIONS(array)                                                                 \
    .subscriptions = (array), .subscription_count = VGAG3_COUNT(array)

VGAG3_END_API

#endif
