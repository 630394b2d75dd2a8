/* Finding the names in pairs and subscriptions that no type has. */
#include "host/base/last_error.h"
#include "host/level/level_types.h"
#include "host/plugins/plugin_file.h"

static bool is_either(const char *name, const char *oid1, const char *oid2)
{
    return (oid1 && strcmp(oid1, name) == 0) || (oid2 && strcmp(oid2, name) == 0);
}

static bool mentions(const struct vg3_plugin *table, const char *name)
{
    bool found = false;
    for (size_t i = 0; i < table->pair_count; i++) {
        found |= is_either(name, table->pairs[i].oid1, table->pairs[i].oid2);
    }
    for (size_t i = 0; i < table->subscription_count; i++) {
        found |= is_either(name, table->subscriptions[i].oid1, table->subscriptions[i].oid2);
    }
    return found;
}

/* The installed plug-ins name each other's types, of which a game may want only a few. */
static bool is_only_in_installed(const struct vg3_plugins *plugins, const char *name)
{
    bool found = false;
    for (const struct plugin_file *file = plugins->first; file; file = file->next) {
        if (mentions(file->code.table, name)) {
            if (!file->installed) {
                return false;
            }
            found = true;
        }
    }
    return found;
}

int VG3_plugins_check(const struct vg3_plugins *plugins)
{
    if (!plugins) {
        return FAIL(IS_NULL("plugins"));
    }
    char list[MESSAGE_SIZE] = "";
    size_t used = 0;
    const char *name;
    for (int i = 0; used < sizeof list && (name = VG3_unknown_type(plugins->world, i)); i++) {
        if (!is_only_in_installed(plugins, name)) {
            const char *hint = vg3_type_near(plugins->world, name);
            used += (size_t)snprintf(list + used, sizeof list - used, "%s'%s'%s%s%s",
                                     used ? ", " : "", name, hint ? " (did you mean '" : "",
                                     hint ? hint : "", hint ? "'?)" : "");
        }
    }
    return used ? FAIL(EINVAL, "a pair or subscription names a type that nothing registers: %s",
                       list)
                : 0;
}
