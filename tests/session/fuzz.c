/* A libFuzzer target: for saves, or with FUZZ_RECORDINGS for recordings. `make fuzz-sessions`. */
#include "hive.h"

#include "host/game/slot_list.h"
#include "host/level/adopt.h"
#include "host/saves/save_file.h"
#include "host/session/recorder.h"
#include "host/session/replay.h"

#include <SDL.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <vg3obj-host/session.h>

#ifdef FUZZ_RECORDINGS
static const bool recordings = true;
#else
static const bool recordings = false;
#endif

static int descriptor;
static char path[32];
static struct vg3_level *level;

/* Stands in for SDL's, so that every checksum is 0 and a changed file gets past them. */
Uint32 SDL_crc32(Uint32 crc, const void *data, size_t len)
{
    (void)crc, (void)data, (void)len;
    return 0;
}

#define require(condition) require_at(condition, #condition)

static void require_at(bool condition, const char *source)
{
    if (!condition) {
        char text[1024];
        VG3_errmsg(text, sizeof text);
        fprintf(stderr, "failed: %s\nlast error: %s\n", source, text);
        abort();
    }
}

VGAG3_STRUCT(sting, (struct vg3_point, tip), (int16_t, uses[2][2]), (char, name[4]), (bool, sharp));

/* A hive with all else that a snapshot can hold: described fields, attachments and a grid. */
static struct vg3_ofunc *make_world(void)
{
    static const struct vg3_ofunc_objfunc type = {"sting", VGAG3_STATE(struct sting)};
    static const struct vg3_cell_kind kinds[] = {[1] = {"comb", "tiles", .frame = 3},
                                                 {"comb", .slope = {0, 8}},
                                                 {"drop", .part = {0, 0, 8, 2}}};
    struct vg3_ofunc *world = hive_new(3);
    require(VG3_ofunc_add_objfunc(world, &type) == 0);
    unsigned int parent = 0;
    VG3_query_all(world, &(struct vg3_filter){.oid = "bee"}, &parent, 1);
    for (int i = 0; i < 2; i++) {
        struct vg3_ofunc_object *sting =
            VG3_create(world, &(struct vg3_spawn){"sting", {0, 0, 2, 2}, .origin = 7});
        *(struct sting *)sting->ostruct = (struct sting){{1, 2}, {{3}, {4}}, "ow", true};
        require(VG3_attach(sting, VGAG3_COMPONENT(world, "spare", struct sting)) != NULL);
        require(VG3_attach_to(sting, parent, (struct vg3_point){4, i}) == 0);
        parent = sting->instanceid;
    }
    struct vg3_ofunc_object *map = VG3_create(world, &(struct vg3_spawn){.oid = VGAG3_GRID_TYPE});
    require(VG3_set_grid(map, &(struct vg3_grid){{0, 0, 8, 8}, 70, 6, VGAG3_KINDS(kinds)}) == 0);
    for (int kind = 1; kind <= 3; kind++) {
        require(VG3_set_cells(map, (struct vg3_rect){kind, kind == 2 ? 5 : 0, 21 * kind, 1},
                              kind) == 0);
    }
    return world;
}

static void write_seeds(void)
{
    struct vg3_ofunc *world = make_world();
    struct recorder recorder = {0};
    if (recordings) {
        vg3_recorder_note_jump(&recorder, false);
        static const unsigned char slots[] = "one\0timetime\0\0stepsteplevel\0score\0"
                                             "12345678";
        const struct recording_start start = {"seeds/play", world, &vg3_empty_head,
                                              .slot_list = {slots, sizeof slots}};
        require(vg3_recorder_start(&recorder, &start) == 0);
    }
    for (uint32_t frame = 0; frame < 40; frame++) {
        recorder.jumped = frame == 30;
        vg3_recorder_before_step(&recorder, &(struct vg3_input){.held = {frame / 20}});
        VG3_step(world, NULL);
        vg3_recorder_after_step(&recorder);
        if (frame == 5) {
            vg3_recorder_publish(&recorder, world, &(struct vg3_event){.kind = VGAG3_EVENT_SAVED});
        }
        recorder.digest.hash = frame < 3 ? recorder.digest.hash : 0;
    }
    require(vg3_recorder_finish(&recorder, NULL) == 0);
    if (!recordings) {
        require(vg3_save_write("seeds/save", world, &vg3_empty_head, NULL) == 0);
    }
    struct vg3_snapshot bare = {0};
    FILE *stream = fopen("seeds/bare", "wb");
    require(stream && VG3_snapshot(world, &bare) == 0);
    require(fwrite(bare.bytes, 1, bare.size, stream) == bare.size && fclose(stream) == 0);
    VG3_snapshot_free(&bare);
    hive_free(world);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) /* NOLINT(readability-non-const-parameter) */
{
    (void)argc, (void)argv;
    descriptor = (int)syscall(SYS_memfd_create, "input", 0);
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    level = VG3_level_read("hive.level");
    if (access("seeds", W_OK) == 0) {
        write_seeds();
    }
    return 0;
}

/* Input without the magic is a bare snapshot, which may then grow and shrink freely. */
static void write_input(const uint8_t *data, size_t size)
{
    const struct format *format = recordings ? &vg3_recording_format : &vg3_save_format;
    struct chunk_writer writer = {0};
    if (size >= 8 && memcmp(data, format->magic, 8) != 0) {
        vg3_writer_start(&writer, format);
        vg3_head_write(&writer, &vg3_empty_head, NULL);
        vg3_chunk_open(&writer, recordings ? "JUMP" : "WRLD");
        vg3_buffer_add(&writer.out, &(struct vg3_digest){0},
                       recordings ? sizeof(struct vg3_digest) : 0);
        vg3_buffer_add(&writer.out, data, size);
        vg3_chunk_close(&writer);
        data = writer.out.items;
        size = writer.out.count;
    }
    require(ftruncate(descriptor, 0) == 0 && pwrite(descriptor, data, size, 0) == (ssize_t)size);
    free(writer.out.items);
}

static void read_slots(struct span bytes)
{
    struct slot_list list = {0};
    vg3_slot_list_set(&list, bytes);
    for (size_t i = 0; i < list.entries.count; i++) {
        const struct vg3_slot *slot = &list.entries.items[i].visible;
        vg3_slot_list_find(&list, slot->level);
        VG3_slot_var(slot, "score");
    }
    vg3_slot_list_free(&list);
}

static bool follow(struct replay *replay, struct vg3_ofunc *world)
{
    struct interlude interlude;
    if (vg3_replay_slots(replay, &interlude.bytes)) {
        read_slots(interlude.bytes);
    }
    int result;
    while ((result = vg3_replay_follow(replay, world, &interlude)) > 0) {
        if (interlude.kind == INTERLUDE_JUMP) {
            VG3_restore(world, NULL, interlude.bytes.bytes, interlude.bytes.size);
        } else if (interlude.kind == INTERLUDE_EVENT) {
            VG3_publish(world, &interlude.event);
        } else {
            read_slots(interlude.bytes);
        }
    }
    return result == 0;
}

static void replay_input(struct vg3_ofunc *world)
{
    struct replay replay;
    struct vg3_input input;
    if (vg3_replay_read(&replay, path) == 0) {
        while (follow(&replay, world) && vg3_replay_next(&replay, &input)) {
            VG3_step(world, NULL);
        }
    }
    vg3_replay_free(&replay);
}

/* As a game fits a save to its level and its types. */
static void fit_input(struct vg3_ofunc *world)
{
    char head[64];
    struct vg3_ofunc *saved = VG3_save_open(path, head, sizeof head);
    struct vg3_snapshot edited = {0};
    if (saved && level && vg3_level_adopt(level, saved) == 0) {
        VG3_ofunc_objlist_call_free(saved, NULL, "drop");
        require(VG3_snapshot(saved, &edited) == 0);
        VG3_restore(world, NULL, edited.bytes, edited.size);
    }
    VG3_snapshot_free(&edited);
    VG3_ofunc_free(saved);
}

static void load_input(struct vg3_ofunc *world)
{
    const uint64_t before = VG3_hash(world);
    if (VG3_load(world, NULL, path) < 0) {
        require(VG3_hash(world) == before);
    }
    fit_input(world);
}

/* A world that was let in must run, and come back from a snapshot of its own. */
static void check_sound(struct vg3_ofunc *world)
{
    for (int i = 0; i < 3; i++) {
        VG3_step(world, NULL);
    }
    struct vg3_snapshot snapshot = {0};
    const uint64_t hash = VG3_hash(world);
    require(VG3_snapshot(world, &snapshot) == 0);
    require(VG3_restore(world, NULL, snapshot.bytes, snapshot.size) == 0);
    require(VG3_hash(world) == hash);
    VG3_snapshot_free(&snapshot);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    write_input(data, size);
    struct vg3_ofunc *world = make_world();
    (recordings ? replay_input : load_input)(world);
    check_sound(world);
    hive_free(world);
    return 0;
}
