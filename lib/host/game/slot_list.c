#include "host/game/slot_list.h"

#include "host/base/last_error.h"
#include "host/files/paths.h"
#include "host/game/current_level.h"

#include <vg3obj-host/session.h>

#define ENDING ".save"

enum {
    NAME_SIZE = VGAG3_MAX_SLOT_NAME + 1,
    FILE_NAME_SIZE = (size_t)3 * NAME_SIZE + sizeof ENDING
};

/* Windows takes these for devices, whatever the ending. */
static bool is_device_name(const char *name)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};
    const size_t length = strlen(name);
    const bool has_digit = length == 4 && strchr("0123456789", name[length - 1]);
    for (size_t at = 0; at < VGAG3_COUNT(devices); at++) {
        if (strncmp(name, devices[at], 3) == 0) {
            return at < 4 ? length == 3 : has_digit;
        }
    }
    return false;
}

/* Any other byte than a-z, 0-9 and _ becomes %XX, so that a name is never a path, and no two names
 * share a file on a disk that ignores letter case. */
static void encode(char file_name[FILE_NAME_SIZE], const char *name)
{
    size_t used = 0;
    for (const char *next = name; *next; next++) {
        const bool is_plain =
            ((*next >= 'a' && *next <= 'z') || (*next >= '0' && *next <= '9') || *next == '_') &&
            !(next == name && is_device_name(name));
        used += (size_t)snprintf(file_name + used, FILE_NAME_SIZE - used,
                                 is_plain ? "%c" : "%%%02X", (unsigned char)*next);
    }
    memcpy(file_name + used, ENDING, sizeof ENDING);
}

/* Returns whether `file_name` is what `encode` makes of some name. */
static bool decode(char name[NAME_SIZE], const char *file_name)
{
    size_t length = 0;
    for (const char *next = file_name; *next && *next != '.' && length < VGAG3_MAX_SLOT_NAME;
         next++) {
        name[length++] = *next;
        if (*next == '%' && next[1] && next[2]) {
            name[length - 1] = (char)strtol((char[]){next[1], next[2], '\0'}, NULL, 16);
            next += 2;
        }
    }
    name[length] = '\0';
    char again[FILE_NAME_SIZE];
    encode(again, name);
    return *name && strcmp(again, file_name) == 0;
}

int vg3_slot_path(char path[PATH_SIZE], const char *prefix, const char *name)
{
    char file_name[FILE_NAME_SIZE];
    encode(file_name, name);
    return snprintf(path, PATH_SIZE, "%s%s", prefix, file_name) < PATH_SIZE
               ? 0
               : FAIL(ENAMETOOLONG, "%.200s: the path is too long", prefix);
}

int vg3_slot_error_of(int errnum)
{
    switch (errnum) {
    case 0:
        return 0;
    case ENOENT:
        return VGAG3_SLOT_EMPTY;
    case ENOSPC:
        return VGAG3_SLOT_NO_ROOM;
    case EBADMSG:
        return VGAG3_SLOT_DAMAGED;
    case ENOTSUP:
        return VGAG3_SLOT_UNSUPPORTED;
    default:
        return VGAG3_SLOT_FAILED;
    }
}

void vg3_slot_list_free(struct slot_list *list)
{
    free(list->bytes.items);
    free(list->entries.items);
    *list = (struct slot_list){0};
}

static int compare_with_entry(const void *name, const void *entry)
{
    return strcmp(name, ((const struct slot_entry *)entry)->visible.name);
}

struct slot_entry *vg3_slot_list_find(const struct slot_list *list, const char *name)
{
    return list->entries.count == 0 ? NULL
                                    : bsearch(name, list->entries.items, list->entries.count,
                                              sizeof(struct slot_entry), compare_with_entry);
}

static struct slot_entry take_entry(struct span *rest)
{
    struct slot_entry entry = {.record = *rest};
    entry.visible.name = vg3_take_text(rest);
    entry.visible.time = (int64_t)vg3_take_number(rest, 8);
    entry.visible.error = (int)vg3_take_number(rest, 2);
    entry.visible.steps = vg3_take_number(rest, 8);
    entry.visible.level = vg3_take_text(rest);
    entry.variables = *rest;
    while (*vg3_take_text(rest)) {
        vg3_take_number(rest, 8);
    }
    entry.record.size -= rest->size;
    return entry;
}

int vg3_slot_list_set(struct slot_list *list, struct span bytes)
{
    struct slot_list fresh = {0};
    vg3_buffer_add(&fresh.bytes, bytes.bytes, bytes.size);
    struct span rest = {.bytes = fresh.bytes.items, .size = fresh.bytes.count};
    while (rest.size > 0 && !rest.failed && ARRAY_ROOM(fresh.entries)) {
        ARRAY_PUSH(fresh.entries, take_entry(&rest));
    }
    if (fresh.bytes.failed || rest.size > 0 || rest.failed) {
        vg3_slot_list_free(&fresh);
        return rest.failed ? FAIL(EBADMSG, "the list of slots is damaged") : FAIL(NO_MEMORY);
    }
    vg3_slot_list_free(list);
    *list = fresh;
    return 0;
}

int64_t VG3_slot_var(const struct vg3_slot *slot, const char *name)
{
    if (!slot || !name) {
        return 0;
    }
    struct span rest = ((const struct slot_entry *)slot)->variables;
    for (const char *next; *(next = vg3_take_text(&rest));) {
        const int64_t value = (int64_t)vg3_take_number(&rest, 8);
        if (strcmp(next, name) == 0) {
            return value;
        }
    }
    return 0;
}

struct slot_file {
    char name[NAME_SIZE];
    struct file_status status;
};

struct scan {
    const char *prefix;
    ARRAY(struct slot_file) files;
};

static int note_file(const char *file_name, void *context)
{
    struct scan *scan = context;
    const char *start = vg3_path_file_name(scan->prefix);
    struct slot_file file = {0};
    char path[PATH_SIZE];
    if (strncmp(file_name, start, strlen(start)) != 0 ||
        !decode(file.name, file_name + strlen(start)) ||
        vg3_slot_path(path, scan->prefix, file.name) < 0) {
        return 0;
    }
    file.status = vg3_file_status(path);
    if (file.status.kind != KIND_FILE) {
        return 0;
    }
    if (!ARRAY_ROOM(scan->files)) {
        return ENOMEM;
    }
    ARRAY_PUSH(scan->files, file);
    return 0;
}

static int compare_files(const void *first, const void *second)
{
    return strcmp(((const struct slot_file *)first)->name,
                  ((const struct slot_file *)second)->name);
}

static int scan_folder(struct scan *scan)
{
    char folder[PATH_SIZE];
    vg3_path_beside(folder, scan->prefix, "");
    const int error = vg3_folder_each(folder, note_file, scan);
    if (scan->files.count > 1) {
        qsort(scan->files.items, scan->files.count, sizeof(struct slot_file), compare_files);
    }
    return error && error != ENOENT ? vg3_fail_file(error, folder, "cannot list the folder") : 0;
}

static void put_variable(const struct vg3_value *value, void *out)
{
    if (value->id == 0 && strcmp(value->owner, "variable") == 0) {
        vg3_put_text(out, value->name);
        vg3_put_number(out, (uint64_t)value->number, 8);
    }
}

/* A file that cannot be read is listed with its error. Only a lack of memory is a failure. */
static int put_record(struct buffer *out, const char *prefix, const struct slot_file *file)
{
    char path[PATH_SIZE];
    vg3_slot_path(path, prefix, file->name);
    struct vg3_ofunc *world = VG3_save_open(path, NULL, 0);
    const int error = world ? 0 : VG3_errmsg(NULL, 0);
    char level[LEVEL_NAME_SIZE] = "";
    if (world) {
        vg3_level_name_get(world, level);
        VG3_ofunc_objlist_call_free(world, NULL, NULL); /* so that there is less to inspect */
    }
    vg3_put_text(out, file->name);
    vg3_put_number(out, file->status.modified / 1000000, 8);
    vg3_put_number(out, (uint64_t)vg3_slot_error_of(error), 2);
    vg3_put_number(out, world ? VG3_step_count(world) : 0, 8);
    vg3_put_text(out, level);
    const bool failed = error == ENOMEM || (world && VG3_inspect(world, 0, put_variable, out) < 0);
    vg3_put_text(out, "");
    VG3_ofunc_free(world);
    return failed ? -1 : 0;
}

static int put_records(struct buffer *out, const struct slot_list *old, const struct scan *scan)
{
    for (size_t at = 0; at < scan->files.count; at++) {
        const struct slot_file *file = &scan->files.items[at];
        const struct slot_entry *known = vg3_slot_list_find(old, file->name);
        if (known && is_same_version(&known->status, &file->status)) {
            vg3_buffer_add(out, known->record.bytes, known->record.size);
        } else if (put_record(out, scan->prefix, file) < 0) {
            return -1;
        }
    }
    return out->failed ? FAIL(NO_MEMORY) : 0;
}

int vg3_slot_list_update(struct slot_list *list, const char *prefix)
{
    struct scan scan = {.prefix = prefix};
    struct buffer bytes = {0};
    int result = scan_folder(&scan) < 0 ? -1 : put_records(&bytes, list, &scan);
    if (result == 0 &&
        (bytes.count != list->bytes.count ||
         (bytes.count > 0 && memcmp(bytes.items, list->bytes.items, bytes.count) != 0))) {
        result =
            vg3_slot_list_set(list, (struct span){.bytes = bytes.items, .size = bytes.count}) < 0
                ? -1
                : 1;
    }
    for (size_t at = 0; result >= 0 && at < scan.files.count; at++) {
        list->entries.items[at].status = scan.files.items[at].status;
    }
    free(scan.files.items);
    free(bytes.items);
    return result;
}
