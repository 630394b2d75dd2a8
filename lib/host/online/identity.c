#include "host/online/identity.h"

#include "host/base/host.h"
#include "host/files/whole_file.h"
#include "host/game/current_level.h"
#include "host/game/game.h"
#include "host/platform/system_paths.h"
#include "host/saves/chunks.h"

#include <SDL.h>
#include <inttypes.h>

/* Raise it when a packet, a snapshot or an input changes its layout. */
enum { PROTOCOL_VERSION = 1 };

static void put_numbers(struct buffer *out, const int64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        vg3_put_number(out, (uint64_t)numbers[i], 8);
    }
}

#define PUT_NUMBERS(out, ...)                                                                      \
    put_numbers(out, (int64_t[]){__VA_ARGS__}, sizeof(int64_t[]){__VA_ARGS__} / sizeof(int64_t))

static void put_type(struct buffer *out, const struct vg3_ofunc_objfunc *type)
{
    vg3_put_text(out, type->oid);
    PUT_NUMBERS(out, (int64_t)type->state_size, type->state_version, type->categories, type->width,
                type->height, type->movable, type->round, type->moves, type->gravity,
                type->max_fall);
    for (const struct vg3_field *field = type->fields ? type->fields() : NULL;
         field && field->declarator; field++) {
        vg3_put_text(out, field->declarator);
    }
}

/* Input names actions, menus and settings by their positions. */
static void put_build(struct buffer *out, const struct vg3_game *game)
{
    const struct vg3_config *config = vg3_game_config(game);
    vg3_put_text(out, PACKAGE_VERSION);
    vg3_put_text(out, config->name);
    PUT_NUMBERS(out, PROTOCOL_VERSION, config->rules_version, config->width, config->height);
    const struct vg3_ofunc_objfunc *type;
    for (int i = 0; (type = VG3_type_at(game->ofstruct, i)); i++) {
        put_type(out, type);
    }
    for (const struct vg3_action *action = VG3_actions(game); action->name; action++) {
        vg3_put_text(out, action->name);
    }
    for (const struct vg3_menu *menu = config->menus; menu && menu->name; menu++) {
        vg3_put_text(out, menu->name);
    }
    for (const struct vg3_setting *setting = config->settings; setting && setting->name;
         setting++) {
        vg3_put_text(out, setting->name);
    }
}

/* A checkout on Windows may have other line ends, and its editors a byte order mark. */
static int put_level(struct buffer *out, const char *path)
{
    struct buffer file = {0};
    if (vg3_read_file(path, "", &file) < 0) {
        return -1;
    }
    const bool has_mark = file.count >= 3 && memcmp(file.items, "\xef\xbb\xbf", 3) == 0;
    for (size_t i = has_mark ? 3 : 0; i < file.count; i++) {
        vg3_buffer_add(out, &file.items[i], file.items[i] != '\r');
    }
    free(file.items);
    return 0;
}

/* Frees the bytes. */
static int sum_up(struct identity_part *part, struct buffer *bytes, const char *name)
{
    const uint32_t checksum = SDL_crc32(0, bytes->items, bytes->count);
    part->value = checksum;
    snprintf(part->text, sizeof part->text, "%.80s (%08" PRIx32 ")", name, checksum);
    free(bytes->items);
    return bytes->failed ? FAIL(NO_MEMORY) : 0;
}

int vg3_identity_of(struct identity *identity, const struct vg3_game *game, uint64_t seed)
{
    const struct vg3_config *config = vg3_game_config(game);
    struct identity_part *parts = identity->parts;
    parts[IDENTITY_SEED].value = seed;
    snprintf(parts[IDENTITY_SEED].text, sizeof parts->text, "%" PRIu64, seed);

    struct buffer build = {0};
    char name[sizeof parts->text];
    put_build(&build, game);
    snprintf(name, sizeof name, "%.40s %" PRIu32 " on vg3obj %s", config->name,
             config->rules_version, PACKAGE_VERSION);
    const char *path = vg3_current_level_first_path(game->host->current_level);
    struct buffer level = {0};
    if (sum_up(&parts[IDENTITY_BUILD], &build, name) < 0 || (path && put_level(&level, path) < 0)) {
        return -1;
    }
    vg3_put_text(&level, config->map_rules ? config->map_rules : "");
    return sum_up(&parts[IDENTITY_LEVEL], &level, path ? vg3_path_file_name(path) : "none");
}

bool vg3_identity_matches(const struct identity *server, const struct identity *joiner, char *text,
                          size_t room)
{
    static const char *const names[IDENTITY_PARTS] = {"build", "level", "seed"};
    *text = '\0';
    for (int i = 0; i < IDENTITY_PARTS; i++) {
        if (server->parts[i].value != joiner->parts[i].value) {
            const size_t used = strlen(text);
            snprintf(text + used, room - used, "%sthe host has another %s: %s there, %s here",
                     used ? "; " : "", names[i], server->parts[i].text, joiner->parts[i].text);
        }
    }
    return *text == '\0';
}
