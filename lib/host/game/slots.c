#include "host/game/slots.h"

#include "host/base/allocate.h"
#include "host/base/host.h"
#include "host/game/current_level.h"
#include "host/game/slot_list.h"

struct request {
    int kind; /* of the event that answers it */
    char name[VGAG3_MAX_SLOT_NAME + 1];
    int error;
    bool follows_goto, is_done;
};

struct slots {
    struct vg3_game *game;
    struct slot_observer observer; /* all zero for none */
    ARRAY(struct request) requests;
    ARRAY(struct vg3_event) results; /* of those that were served last */
    char *prefix;                    /* of the files' paths; NULL until it is needed */
    struct slot_list list;
    bool is_list_checked;
    int list_error; /* of the last check */
};

struct slots *vg3_slots_new(struct vg3_game *game, const struct slot_observer *observer)
{
    struct slots *slots = allocate_zeroed(sizeof *slots);
    if (!slots) {
        return NULL;
    }
    slots->game = game;
    if (observer) {
        slots->observer = *observer;
    }
    if (vg3_slots_set_list(slots, slots->observer.first_list) < 0) {
        free(slots);
        return NULL;
    }
    return slots;
}

void vg3_slots_free(struct slots *slots)
{
    if (slots) {
        vg3_slot_list_free(&slots->list);
        free(slots->requests.items);
        free(slots->results.items);
        free(slots->prefix);
        free(slots);
    }
}

static int find_prefix(struct slots *slots)
{
    char prefix[PATH_SIZE];
    if (!slots->prefix && vg3_saving_preference_prefix(slots->game->host->saving, prefix) == 0) {
        slots->prefix = duplicate_text(prefix);
    }
    return slots->prefix ? 0 : -1;
}

static int use_file(const struct slots *slots, int kind, const char *path)
{
    const struct saving *saving = slots->game->host->saving;
    if (kind == VGAG3_EVENT_SAVED) {
        return vg3_saving_save(saving, path);
    }
    if (kind == VGAG3_EVENT_DELETED) {
        const int error = vg3_file_remove(path);
        return error ? vg3_fail_file(error, path, "cannot delete") : 0;
    }
    if (vg3_saving_load(saving, path) < 0) {
        return -1;
    }
    if (slots->observer.world_loaded) {
        slots->observer.world_loaded(slots->observer.context);
    }
    return 0;
}

int vg3_slots_do(struct slots *slots, int kind, const char *name)
{
    char path[PATH_SIZE];
    if (find_prefix(slots) == 0 && vg3_slot_path(path, slots->prefix, name) == 0) {
        if (kind != VGAG3_EVENT_SAVED && vg3_file_status(path).kind == KIND_MISSING &&
            errno == ENOENT) {
            return ENOENT;
        }
        /* Two saves in quick succession may have the same time, size and id. */
        struct slot_entry *entry = vg3_slot_list_find(&slots->list, name);
        if (entry && kind == VGAG3_EVENT_SAVED) {
            entry->status = (struct file_status){0};
        }
        slots->is_list_checked = false;
        if (use_file(slots, kind, path) == 0) {
            return 0;
        }
    }
    const int error = VG3_errmsg(NULL, 0);
    vg3_saving_report(slots->game->host->saving, kind == VGAG3_EVENT_SAVED    ? "not saved"
                                                 : kind == VGAG3_EVENT_LOADED ? "not loaded"
                                                                              : "not deleted");
    /* ENOENT stands for an empty slot, not for one whose level or plug-in is missing. */
    return error == ENOENT && kind == VGAG3_EVENT_LOADED ? ENOTSUP : error;
}

static void publish(struct slots *slots, const struct request *request)
{
    const struct slot_observer *observer = &slots->observer;
    const struct vg3_event event = {.kind = request->kind,
                                    .value = vg3_slot_error_of(request->error)};
    if (ARRAY_ROOM(slots->results)) {
        ARRAY_PUSH(slots->results, event);
    }
    if ((observer->publish ? observer->publish(observer->context, &event)
                           : VG3_publish(slots->game->ofstruct, &event)) < 0) {
        vg3_saving_report(slots->game->host->saving, "the game is not told about its slot");
    }
}

void vg3_slots_update_list(struct slots *slots)
{
    if (!slots->is_list_checked && !slots->observer.is_replay) {
        slots->is_list_checked = true;
        const int result =
            find_prefix(slots) < 0 ? -1 : vg3_slot_list_update(&slots->list, slots->prefix);
        const int error = result < 0 ? VG3_errmsg(NULL, 0) : 0;
        if (error && error != slots->list_error) {
            vg3_saving_report(slots->game->host->saving, "the slots are not listed");
        }
        slots->list_error = error;
        if (result > 0 && slots->observer.list_changed) {
            slots->observer.list_changed(slots->observer.context);
        }
    }
}

/* Online it changes only between steps, and then on all machines. */
static const struct slot_list *current_list(struct slots *slots)
{
    if (!slots->game->host->is_online) {
        vg3_slots_update_list(slots);
    }
    return &slots->list;
}

static void carry_out(struct slots *slots, size_t at)
{
    const struct request request = slots->requests.items[at];
    if (!request.is_done) {
        const int error = vg3_slots_do(slots, request.kind, request.name);
        slots->requests.items[at].error = error;
        slots->requests.items[at].is_done = true;
    }
}

int vg3_slots_save_before_goto(struct slots *slots)
{
    struct vg3_ofunc *world = slots->game->ofstruct;
    size_t count = 0;
    while (count < slots->requests.count && !slots->requests.items[count].follows_goto &&
           slots->requests.items[count].kind != VGAG3_EVENT_LOADED) {
        count++;
    }
    const struct vg3_host *host = slots->game->host;
    const bool has_own_slots = !host->is_online || host->seat == 0;
    if (count == 0 || !has_own_slots || !vg3_level_is_goto_due(world)) {
        return 0;
    }
    /* A recording has one list for each step, so the next level's start must see the old one. */
    current_list(slots);
    vg3_level_set_goto_due(world, false);
    for (size_t at = 0; at < count; at++) {
        carry_out(slots, at);
    }
    slots->is_list_checked = true;
    return vg3_level_set_goto_due(world, true);
}

void vg3_slots_serve(struct slots *slots)
{
    if (vg3_slots_save_before_goto(slots) < 0) {
        vg3_saving_report(slots->game->host->saving, "the level does not change");
    }
    /* A load runs callbacks, whose requests wait for the next call. */
    const size_t count = slots->requests.count;
    slots->results.count = 0;
    for (size_t at = 0; at < count; at++) {
        carry_out(slots, at);
    }
    /* Only now, so that no save holds these events and no load drops them. */
    for (size_t at = 0; at < count; at++) {
        publish(slots, &slots->requests.items[at]);
    }
    if (count > 0) {
        ARRAY_SHIFT(slots->requests, count);
    }
    slots->is_list_checked = false;
}

const struct vg3_event *vg3_slots_result(const struct slots *slots, size_t index)
{
    return index < slots->results.count ? &slots->results.items[index] : NULL;
}

bool vg3_slots_have_requests(const struct slots *slots)
{
    return slots->requests.count > 0;
}

void vg3_slots_drop_requests(struct slots *slots)
{
    slots->requests.count = 0;
}

struct span vg3_slots_get_list(const struct slots *slots)
{
    return (struct span){.bytes = slots->list.bytes.items, .size = slots->list.bytes.count};
}

int vg3_slots_set_list(struct slots *slots, struct span bytes)
{
    return vg3_slot_list_set(&slots->list, bytes);
}

static bool check_name(const struct vg3_game *game, const char *name)
{
    if (!check_game(game)) {
        return false;
    }
    if (!name || !*name || strlen(name) > VGAG3_MAX_SLOT_NAME) {
        vg3_host_error(name && *name ? ENAMETOOLONG : EINVAL, "a slot's name has 1 to %d bytes",
                       VGAG3_MAX_SLOT_NAME);
        return false;
    }
    return true;
}

static int ask(struct vg3_game *game, int kind, const char *name)
{
    if (!check_name(game, name)) {
        return -1;
    }
    const struct step_run *run = &game->host->run;
    if (game->host->is_online && !run->is_shared) {
        return FAIL(EBUSY, "online, only a step can save, load or delete a slot");
    }
    struct slots *slots = game->host->slots;
    const struct request *last =
        slots->requests.count ? &slots->requests.items[slots->requests.count - 1] : NULL;
    const bool follows_goto = vg3_level_is_goto_due(game->ofstruct);
    if (slots->observer.is_replay || run->is_guess ||
        (last && !last->is_done && last->follows_goto == follows_goto && last->kind == kind &&
         strcmp(last->name, name) == 0)) {
        return 0;
    }
    if (!ARRAY_ROOM(slots->requests)) {
        return -1;
    }
    struct request request = {.kind = kind, .follows_goto = follows_goto};
    memcpy(request.name, name, strlen(name));
    ARRAY_PUSH(slots->requests, request);
    return 0;
}

int VG3_slot_save(struct vg3_game *game, const char *name)
{
    return ask(game, VGAG3_EVENT_SAVED, name);
}

int VG3_slot_load(struct vg3_game *game, const char *name)
{
    return ask(game, VGAG3_EVENT_LOADED, name);
}

int VG3_slot_delete(struct vg3_game *game, const char *name)
{
    return ask(game, VGAG3_EVENT_DELETED, name);
}

const struct vg3_slot *VG3_slot(struct vg3_game *game, const char *name)
{
    if (!check_name(game, name)) {
        return NULL;
    }
    const struct slot_entry *entry = vg3_slot_list_find(current_list(game->host->slots), name);
    return entry ? &entry->visible : FAIL_NULL(ENOENT, "nothing is saved in the slot \"%s\"", name);
}

const struct vg3_slot *VG3_slot_at(struct vg3_game *game, int index)
{
    if (!check_game(game)) {
        return NULL;
    }
    const struct slot_list *list = current_list(game->host->slots);
    return index >= 0 && (size_t)index < list->entries.count ? &list->entries.items[index].visible
                                                             : NULL;
}
