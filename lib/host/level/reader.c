#include "reader.h"

#include "values.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* A node of a hash trie: two bits of the hash choose each branch, so a table never moves. */
struct entry {
    struct entry *branches[4];
    const char *key;
    void *value;
};

void vg3_read_abandon(struct reader *reader)
{
    longjmp(reader->on_failure, 1);
}

void vg3_read_no_memory(struct reader *reader)
{
    vg3_level_no_memory(reader->at.file);
    vg3_read_abandon(reader);
}

void *vg3_read_take(struct reader *reader, struct arena *arena, size_t count, size_t size)
{
    if (count > MAX_MEMORY / size || arena->total + count * size > MAX_MEMORY) {
        REFUSE(reader, "the level needs more than %d MiB of memory; split it", MAX_MEMORY >> 20);
    }
    void *memory = vg3_arena_take(arena, count * size);
    if (!memory) {
        vg3_read_no_memory(reader);
    }
    return memory;
}

const char *vg3_read_keep_text(struct reader *reader, const char *text)
{
    const size_t size = strlen(text) + 1;
    return memcpy(KEEP(reader, char, size), text, size);
}

void **vg3_read_lookup(struct reader *reader, struct entry **table, const char *key)
{
    uint64_t hash = 1;
    size_t length = 0;
    for (; key[length]; length++) {
        hash = (hash ^ (unsigned char)key[length]) * UINT64_C(0x9e3779b97f4a7c15);
    }
    for (; *table; hash <<= 2) {
        if (strcmp((*table)->key, key) == 0) {
            return &(*table)->value;
        }
        table = &(*table)->branches[hash >> 62];
    }
    const char *copy = memcpy(SCRATCH(reader, char, length + 1), key, length + 1);
    *table = SCRATCH(reader, struct entry, 1);
    (*table)->key = copy;
    return &(*table)->value;
}

/* Gives one of the level's own arrays room for one more. */
static void *grow(struct reader *reader, void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity) {
        return items;
    }
    *capacity = count ? 2 * count : 16;
    items = realloc(items, *capacity * size);
    if (!items) {
        vg3_read_no_memory(reader);
    }
    return items;
}

static void note_file(struct reader *reader, const char *path)
{
    struct vg3_level *level = reader->level;
    void **seen = vg3_read_lookup(reader, &reader->files, path);
    if (!*seen) {
        *seen = level;
        level->files = grow(reader, level->files, level->file_count, &reader->file_capacity,
                            sizeof *level->files);
        level->files[level->file_count++] = vg3_read_keep_text(reader, path);
    }
}

static _Noreturn void refuse_file(struct reader *reader, const char *path, const char *what,
                                  int errnum, const char *cause)
{
    if (reader->at.line == 0) {
        vg3_level_error(errnum, reader->at, "cannot read the %s: %s", what, cause);
    } else {
        vg3_level_error(errnum, reader->at, "cannot read the %s %s: %s", what, path, cause);
    }
    vg3_read_abandon(reader);
}

struct content vg3_read_content(struct reader *reader, const char *path, const char *what)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        refuse_file(reader, path, what, errno, strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        refuse_file(reader, path, what, EINVAL,
                    S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file");
    }
    if (status.st_size > MAX_FILE_SIZE) {
        refuse_file(reader, path, what, EFBIG, "it is larger than 256 MiB");
    }
    note_file(reader, path);

    const size_t size = (size_t)status.st_size;
    struct content content = {SCRATCH(reader, char, size + 1), 0};
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        refuse_file(reader, path, what, errno, strerror(errno));
    }
    ssize_t got;
    while ((got = read(file, content.bytes + content.size, size - content.size)) > 0) {
        content.size += (size_t)got;
    }
    const int errnum = errno;
    close(file);
    if (got < 0) {
        refuse_file(reader, path, what, errnum, strerror(errnum));
    }
    return content;
}

void vg3_read_set_property(struct reader *reader, struct properties *list, struct property property)
{
    size_t index = 0;
    while (index < list->count &&
           strcasecmp(list->items[index].value.name, property.value.name) != 0) {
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
        level->labels = grow(reader, level->labels, level->label_count, &reader->label_capacity,
                             sizeof *level->labels);
        *number = level->label_count++;
        level->labels[*number] = (struct label){vg3_read_keep_text(reader, name), 0};
        *slot = number;
    }
    return *(size_t *)*slot;
}

struct blueprint *vg3_read_blueprint(struct reader *reader, const char *type)
{
    if (strlen(type) >= VGAG3_OID_SIZE) {
        REFUSE(reader, "the type '%.64s...' has a name of more than %d bytes", type,
               VGAG3_OID_SIZE - 1);
    }
    struct blueprint *blueprint = KEEP(reader, struct blueprint, 1);
    blueprint->type = vg3_read_keep_text(reader, type);
    blueprint->origin = reader->at;
    blueprint->index = SIZE_MAX;
    return blueprint;
}

/* A blueprint counts from its first use, so a tileset may have types that a game lacks. */
static void list_blueprint(struct reader *reader, struct blueprint *blueprint)
{
    struct vg3_level *level = reader->level;
    blueprint->index = level->blueprint_count++;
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
    if (level->placement_count == MAX_OBJECTS) {
        REFUSE(reader, "the level has more than %d objects", MAX_OBJECTS);
    }
    reader->details += blueprint->properties.count + blueprint->point_count;
    if (reader->details > MAX_DETAILS) {
        REFUSE(reader, "the objects have more than %d properties and points in all", MAX_DETAILS);
    }
    if (!in_world(rect.x, rect.w) || !in_world(rect.y, rect.h)) {
        REFUSE(reader, "an object reaches more than %d pixels from 0,0", VGAG3_MAX_COORDINATE);
    }
    if (blueprint->index == SIZE_MAX) {
        list_blueprint(reader, blueprint);
    }
    level->placements = grow(reader, level->placements, level->placement_count,
                             &reader->placement_capacity, sizeof *level->placements);
    struct placement *placement = &level->placements[level->placement_count++];
    *placement = (struct placement){.blueprint = blueprint, .rect = rect};
    return placement;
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
        {.name = "music", .kind = VGAG3_PROPERTY_TEXT},
        {.name = "background", .kind = VGAG3_PROPERTY_COLOR},
        {0}};
    struct vg3_property *values = KEEP(reader, struct vg3_property, settings.count);
    for (size_t index = 0; index < settings.count; index++) {
        const struct property *setting = &settings.items[index];
        const struct vg3_property *declared = vg3_find_declared(known, setting->value.name);
        values[index] = setting->value;
        if (declared && vg3_convert_property(setting, declared, &values[index]) != 0) {
            vg3_read_abandon(reader);
        }
        if (values[index].kind == VGAG3_PROPERTY_OBJECT) {
            values[index].number = 0;
        }
    }
    reader->level->info.properties = values;
    reader->level->info.property_count = settings.count;
}
