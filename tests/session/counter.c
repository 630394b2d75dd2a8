/* A plug-in that counts steps, built once for each way in which a rebuild can turn out. */
#include <vgagames3.h>

#if defined VARIANT_wider || defined VARIANT_upgraded
struct state {
    int32_t added, count;
};
#else
struct state {
    int32_t count;
};
#endif

#ifdef VARIANT_plain
enum { STRIDE = 1 };
#else
enum { STRIDE = 100 };
#endif

int function_that_nobody_defines(void);

static int init(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game;
    ((struct state *)self->ostruct)->count = VG3_property_int(spawn, "from", 0);
    return 0;
}

static void run(void *game, struct vg3_ofunc_object *self)
{
    (void)game;
    struct state *state = self->ostruct;
    state->count += STRIDE;
#ifdef VARIANT_unresolved
    state->count += function_that_nobody_defines();
#endif
    VG3_var_set(VG3_world_of(self), "count", state->count);
}

#ifdef VARIANT_upgraded
static int upgrade(void *state, const void *old_state, size_t old_size, unsigned int old_version)
{
    (void)old_version;
    if (old_size != sizeof(int32_t)) {
        return -1;
    }
    ((struct state *)state)->count = *(const int32_t *)old_state;
    return 0;
}
#endif

static const struct vg3_ofunc_objfunc types[] = {
    {
        .oid = "counter",
        .state_size = sizeof(struct state),
        .f_init = init,
        .f_run = run,
#ifdef VARIANT_reversioned
        .state_version = 2,
#endif
#ifdef VARIANT_upgraded
        .f_upgrade = upgrade,
#endif
    },
#ifdef VARIANT_duplicate
    {.oid = "fresh", .state_size = 1},
    {.oid = "taken", .state_size = 1},
#endif
};

#if defined VARIANT_entryless
const struct vg3_ofunc_objfunc *const exported_instead = types;
#elif defined VARIANT_foreign
VGAG3_PLUGIN_FUNCTION(counter)
{
    static const struct vg3_plugin table = {.abi = VGAG3_ABI + 1, VGAG3_TYPES(types)};
    return &table;
}
#elif defined VARIANT_other
const struct vg3_ofunc_objfunc *const exported_instead = types;
static const struct vg3_ofunc_objfunc others[] = {{.oid = "fresh", .state_size = 1}};
VGAG3_PLUGIN(fresh, VGAG3_TYPES(others))
#elif defined VARIANT_pairs
/* Only a pair: its types come from elsewhere. */
const struct vg3_ofunc_objfunc *const exported_instead = types;
static const struct vg3_ofunc_objobjfunc pairs[] = {
    {.oid1 = "counter", .oid2 = "taken", .response = VGAG3_STOP}};
VGAG3_PLUGIN(counter_taken, VGAG3_PAIRS(pairs))
#else
VGAG3_PLUGIN(counter, VGAG3_TYPES(types))
#endif
