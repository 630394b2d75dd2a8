#include "host/saves/head_chunk.h"

#include "host/base/last_error.h"
#include "host/plugins/plugins.h"

enum { HAS_CHECKSUM = 1, TIMERS_LAST = 2, HAS_RULES = 4, HAS_SETTINGS = 8, HAS_VERSION = 16 };

const struct head_chunk vg3_empty_head = {
    .level = {.as_given = "", .from_file = "", .from_game = ""},
    .game_name = "",
    .first_level = "",
    .map_rules = ""};

static void put_plugin(const char *name, const char *file_name, void *out)
{
    vg3_put_text(out, name);
    vg3_put_text(out, file_name);
}

void vg3_head_write(struct chunk_writer *writer, const struct head_chunk *head,
                    const struct vg3_plugins *plugins)
{
    struct buffer *out = &writer->out;
    vg3_chunk_open(writer, "HEAD");
    vg3_put_number(out, head->seed, 8);
    vg3_put_text(out, head->level.as_given);
    vg3_put_text(out, head->level.from_file);
    vg3_put_text(out, head->level.from_game);
    vg3_put_number(out, head->level.checksum, 4);
    vg3_put_number(
        out,
        (head->level.has_checksum ? HAS_CHECKSUM : 0U) | (head->timers_last ? TIMERS_LAST : 0U) |
            (*head->map_rules ? HAS_RULES : 0U) | (head->settings.size ? HAS_SETTINGS : 0U) |
            (head->rules_version ? HAS_VERSION : 0U),
        4);
    vg3_put_text(out, head->game_name);
    vg3_put_text(out, head->first_level);
    if (*head->map_rules) {
        vg3_put_text(out, head->map_rules);
    }
    if (head->settings.size) {
        vg3_put_number(out, head->settings.size, 2);
        vg3_buffer_add(out, head->settings.bytes, head->settings.size);
    }
    if (head->rules_version) {
        vg3_put_number(out, head->rules_version, 4);
    }
    if (plugins) {
        vg3_plugins_each_requested(plugins, put_plugin, out);
    }
    vg3_chunk_close(writer);
}

static void take_since_version_2(struct head_chunk *head, struct span *body)
{
    head->level.from_file = vg3_take_text(body);
    head->level.from_game = vg3_take_text(body);
    head->level.checksum = (uint32_t)vg3_take_number(body, 4);
    const uint64_t flags = vg3_take_number(body, 4);
    head->level.has_checksum = flags & HAS_CHECKSUM;
    head->timers_last = flags & TIMERS_LAST;
    head->game_name = vg3_take_text(body);
    head->first_level = vg3_take_text(body);
    head->map_rules = flags & HAS_RULES ? vg3_take_text(body) : "";
    if (flags & HAS_SETTINGS) {
        head->settings = vg3_take_bytes(body, (size_t)vg3_take_number(body, 2));
    }
    head->rules_version = flags & HAS_VERSION ? (uint32_t)vg3_take_number(body, 4) : 0;
}

int vg3_head_read(struct head_chunk *head, struct chunk_file *file, const char *path,
                  const struct format *format)
{
    if (file->unread.size == 0) {
        return vg3_fail_truncated(path, format);
    }
    struct chunk chunk = vg3_take_chunk(&file->unread);
    *head = vg3_empty_head;
    head->seed = vg3_take_number(&chunk.body, 8);
    head->level.as_given = vg3_take_text(&chunk.body);
    if (file->version == 1) {
        head->level.from_file = head->level.from_game = head->level.as_given;
        head->timers_last = true;
    } else {
        take_since_version_2(head, &chunk.body);
    }
    head->plugins = chunk.body;
    while (chunk.body.size > 0 && !chunk.body.failed) {
        vg3_take_text(&chunk.body);
        vg3_take_text(&chunk.body);
    }
    return vg3_chunk_is(&chunk, "HEAD") && !chunk.body.failed ? 0 : vg3_fail_damaged(path, format);
}

/* A missing plug-in is not loaded here: opening a file from someone else must not run code. */
int vg3_head_check_plugins(const struct head_chunk *head, const struct vg3_plugins *plugins,
                           vg3_pluginfunc *const *linked)
{
    for (struct span rest = head->plugins; rest.size > 0;) {
        const char *name = vg3_take_text(&rest);
        const char *file = vg3_take_text(&rest);
        if (!vg3_plugins_has(plugins, linked, name)) {
            return FAIL(ENOENT, "it needs the plug-in \"%s\"; add --plugin %s", name, file);
        }
    }
    return 0;
}
