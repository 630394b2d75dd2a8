#include "host/level/reader.h"

#include "host/files/letter_case.h"
#include "host/files/whole_file.h"
#include "host/level/mistakes.h"
#include "host/level/origin.h"
#include "host/level/values.h"
#include "host/platform/file_system.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void vg3_reader_free(struct reader *reader)
{
    for (size_t index = 0; index < reader->contents.count; index++) {
        free(reader->contents.items[index].items);
    }
    free(reader->contents.items);
    free(reader->keys.items);
    free(reader->key_table.slots);
    name_map_free(&reader->files);
    name_map_free(&reader->labels);
    name_map_free(&reader->symbols);
    name_map_free(&reader->tilesets);
    name_map_free(&reader->templates);
    name_map_free(&reader->pictures);
    json_decref(reader->json);
    name_map_free(&reader->classes);
    vg3_arena_free(&reader->scratch);
}

void vg3_read_abort(struct reader *reader)
{
    longjmp(reader->on_failure, 1);
}

void vg3_read_go_on(struct reader *reader)
{
    if (vg3_mistakes_add(reader->mistakes, reader->level) != 0) {
        reader->must_stop |= reader->mistakes != NULL;
        vg3_read_abort(reader);
    }
}

bool vg3_read_attempt(struct reader *reader, void (*read)(void *context), void *context)
{
    if (!reader->mistakes) {
        read(context);
        return true;
    }
    if (vg3_read_try(reader, read, context)) {
        return true;
    }
    reader->has_skipped = true;
    vg3_read_go_on(reader);
    return false;
}

void vg3_read_skip(struct reader *reader)
{
    VG3_seterror(0, "");
    vg3_read_abort(reader);
}

void vg3_read_no_memory(struct reader *reader)
{
    vg3_level_no_memory(reader->at.file);
    vg3_read_abort(reader);
}

bool vg3_read_try(struct reader *reader, void (*read)(void *context), void *context)
{
    jmp_buf outer;
    memcpy(outer, reader->on_failure, sizeof outer);
    volatile bool is_complete = false;
    if (setjmp(reader->on_failure) == 0) {
        read(context);
        is_complete = true;
    }
    memcpy(reader->on_failure, outer, sizeof outer);
    if (!is_complete && (reader->must_stop || VG3_errmsg(NULL, 0) == ENOMEM)) {
        vg3_read_abort(reader);
    }
    return is_complete;
}

static void require_memory(struct reader *reader, bool allocated)
{
    if (!allocated) {
        vg3_read_no_memory(reader);
    }
}

static void check_memory_limit(struct reader *reader, const struct arena *arena, size_t count,
                               size_t size)
{
    if (count > MAX_MEMORY / size || arena->total + count * size > MAX_MEMORY) {
        GIVE_UP(reader, "the level needs more than %d MiB of memory; split it", MAX_MEMORY >> 20);
    }
}

void *vg3_read_allocate(struct reader *reader, struct arena *arena, size_t count, size_t size)
{
    check_memory_limit(reader, arena, count, size);
    void *memory = vg3_arena_allocate(arena, count * size);
    require_memory(reader, memory != NULL);
    return memory;
}

const char *vg3_read_keep_text(struct reader *reader, const char *text)
{
    const size_t size = strlen(text) + 1;
    return memcpy(KEEP(reader, char, size), text, size);
}

void **vg3_read_lookup(struct reader *reader, struct name_map *map, const char *key)
{
    void **value = name_map_find(map, key);
    if (!value) {
        const size_t size = strlen(key) + 1;
        const char *copy = memcpy(SCRATCH(reader, char, size), key, size);
        value = SCRATCH(reader, void *, 1);
        require_memory(reader, name_map_add(map, copy, value));
    }
    return value;
}

static void note_file(struct reader *reader, const char *path)
{
    struct vg3_level *level = reader->level;
    void **seen = vg3_read_lookup(reader, &reader->files, path);
    if (!*seen) {
        *seen = level;
        const char *kept = vg3_read_keep_text(reader, path);
        require_memory(reader, ARRAY_ROOM(level->files));
        ARRAY_PUSH(level->files, kept);
    }
}

static _Noreturn void refuse_file(struct reader *reader, const char *path, const char *what,
                                  int errnum, const char *cause)
{
    if (path == reader->at.file) {
        vg3_level_error(errnum, reader->at, "cannot read the %s: %s", what, cause);
    } else {
        vg3_level_error(errnum, reader->at, "cannot read the %s %s: %s", what, path, cause);
    }
    vg3_read_abort(reader);
}

struct content vg3_read_content(struct reader *reader, const char *path, const char *what)
{
    /* A pipe could keep the game waiting, and could not be read again for a reload. */
    const enum file_kind kind = vg3_file_status(path).kind;
    if (kind == KIND_MISSING) {
        const int error = errno;
        char cause[MESSAGE_SIZE];
        refuse_file(reader, path, what, error,
                    vg3_explain_letter_case(cause, path) ? cause : strerror(error));
    }
    if (kind != KIND_FILE) {
        refuse_file(reader, path, what, EINVAL,
                    kind == KIND_FOLDER ? "it is a folder" : "it is not a regular file");
    }
    note_file(reader, path);
    require_memory(reader, ARRAY_ROOM(reader->contents));

    struct buffer file = {0};
    const int error = vg3_try_read_file(path, "", MAX_FILE_SIZE, &file);
    require_memory(reader, error != ENOMEM);
    if (error) {
        refuse_file(reader, path, what, error,
                    error == EFBIG ? "it is larger than 256 MiB" : strerror(error));
    }
    ARRAY_PUSH(reader->contents, file);
    /* The files share the scratch arena's limit. */
    check_memory_limit(reader, &reader->scratch, file.count, 1);
    reader->scratch.total += file.count;
    return (struct content){(char *)file.items, file.count};
}

void vg3_read_set_property(struct reader *reader, struct properties *list, struct property property,
                           bool (*is_same)(const char *, const char *))
{
    size_t index = 0;
    while (index < list->count && !is_same(list->items[index].value.name, property.value.name)) {
        index++;
    }
    if (index == MAX_PROPERTIES) {
        REFUSE(reader, "there are more than %d properties", MAX_PROPERTIES);
    }
    list->items[index] = property;
    list->count += index == list->count;
}

size_t vg3_read_label(struct reader *reader, const char *name)
{
    struct vg3_level *level = reader->level;
    void **slot = vg3_read_lookup(reader, &reader->labels, name);
    if (!*slot) {
        size_t *number = SCRATCH(reader, size_t, 1);
        const struct label label = {.name = vg3_read_keep_text(reader, name)};
        require_memory(reader, ARRAY_ROOM(level->labels));
        *number = level->labels.count;
        ARRAY_PUSH(level->labels, label);
        *slot = number;
    }
    return *(size_t *)*slot;
}

/* The key that is looked for is the last in the list. */
static bool is_last_key(uint32_t position, const void *context)
{
    const struct reader *reader = context;
    return reader->keys.items[position].key == reader->keys.items[reader->keys.count - 1].key;
}

uint64_t vg3_read_unique_key(struct reader *reader, uint64_t key)
{
    require_memory(reader, ARRAY_ROOM(reader->keys) &&
                               hash_table_reserve(&reader->key_table, reader->keys.count + 1));
    ARRAY_PUSH(reader->keys, (struct used_key){.key = key});
    const uint32_t first =
        hash_table_find(&reader->key_table, hash_number(key), is_last_key, reader);
    if (first == NOT_FOUND) {
        hash_table_add(&reader->key_table, hash_number(key), reader->keys.count - 1);
        return key;
    }
    reader->keys.count--;
    return vg3_key_add_number(key, ++reader->keys.items[first].uses);
}

struct blueprint *vg3_read_blueprint(struct reader *reader, const char *type)
{
    if (strlen(type) >= VGAG3_OID_SIZE && !reader->level->map) { /* in a map, it is scenery */
        REFUSE(reader, "the type '%.64s...' has a name of more than %d bytes", type,
               VGAG3_OID_SIZE - 1);
    }
    struct blueprint *blueprint = KEEP(reader, struct blueprint, 1);
    blueprint->type = vg3_read_keep_text(reader, type);
    blueprint->location = reader->at;
    blueprint->index = SIZE_MAX;
    blueprint->key = vg3_key_add_text(0, type);
    return blueprint;
}

/* Only blueprints that are placed get listed, so a tileset may name types that a game lacks. */
static void list_blueprint(struct reader *reader, struct blueprint *blueprint)
{
    struct vg3_level *level = reader->level;
    blueprint->index = level->blueprint_count++;
    blueprint->first_placement = level->placements.count;
    *reader->blueprint_tail = blueprint;
    reader->blueprint_tail = &blueprint->next;
    if (blueprint->properties.count > level->most_properties) {
        level->most_properties = blueprint->properties.count;
    }
    if (blueprint->point_count > level->most_points) {
        level->most_points = blueprint->point_count;
    }
}

static bool in_world(int start, int size)
{
    return start >= -VGAG3_MAX_COORDINATE && (int64_t)start + size <= VGAG3_MAX_COORDINATE;
}

struct placement *vg3_read_place(struct reader *reader, struct blueprint *blueprint,
                                 struct vg3_rect rect)
{
    struct vg3_level *level = reader->level;
    if (level->placements.count == MAX_OBJECTS) {
        GIVE_UP(reader, "the level has more than %d objects", MAX_OBJECTS);
    }
    reader->details += blueprint->properties.count + blueprint->point_count;
    if (reader->details > MAX_DETAILS) {
        GIVE_UP(reader, "the objects have more than %d properties and points in all", MAX_DETAILS);
    }
    if (!in_world(rect.x, rect.w) || !in_world(rect.y, rect.h)) {
        REFUSE(reader, "an object reaches more than %d pixels from 0,0", VGAG3_MAX_COORDINATE);
    }
    if (blueprint->index == SIZE_MAX) {
        list_blueprint(reader, blueprint);
    }
    require_memory(reader, ARRAY_ROOM(level->placements));
    ARRAY_PUSH(level->placements, (struct placement){.blueprint = blueprint, .rect = rect});
    return &level->placements.items[level->placements.count - 1];
}

int vg3_read_pixels(struct reader *reader, double value)
{
    if (!(fabs(value) < VGAG3_MAX_COORDINATE - 1)) {
        REFUSE(reader, "%.0f is out of range: places and sizes stay below %d pixels", value,
               VGAG3_MAX_COORDINATE);
    }
    return vg3_round_half_up(value);
}

void vg3_read_settings(struct reader *reader, struct properties settings)
{
    static const struct vg3_property known[] = {
        {.name = "title", .kind = VGAG3_PROPERTY_TEXT},
        {.name = "grid_types", .kind = VGAG3_PROPERTY_TEXT},
        {.name = "music", .kind = VGAG3_PROPERTY_TEXT},
        {.name = "background", .kind = VGAG3_PROPERTY_COLOR},
        {0}};
    struct vg3_property *values = KEEP(reader, struct vg3_property, settings.count);
    for (size_t index = 0; index < settings.count; index++) {
        const struct property *setting = &settings.items[index];
        const struct vg3_property *declared = vg3_find_declared(known, setting->value.name);
        declared = vg3_yields_to_exact(settings, setting, declared) ? NULL : declared;
        if (reader->level->map && declared && !setting->too_large &&
            vg3_convert_property(setting, declared, &values[index]) != 0) {
            reader->at = setting->location; /* another engine gives the name another meaning */
            WARN(reader, "'%s' must be %s, not '%.80s'; only the game can make use of it",
                 declared->name, vg3_describe_kind(declared->kind), setting->value.text);
            declared = NULL;
        }
        if (vg3_convert_property(setting, declared, &values[index]) != 0) {
            vg3_read_go_on(reader);
        }
        if (values[index].kind == VGAG3_PROPERTY_OBJECT) {
            values[index].number = 0;
        }
    }
    reader->level->info.properties = values;
    reader->level->info.property_count = settings.count;
}
