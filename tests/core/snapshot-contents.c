/* What a hash and a snapshot cover, and what the world that takes one must have. */
#include "support/fixture.h"

#include <string.h>

static struct vg3_ofunc *world_with(struct vg3_ofunc_objfunc type)
{
    struct vg3_ofunc *world = new_world();
    EXPECT_OK(VG3_ofunc_add_objfunc(world, &type));
    return world;
}

static void change_one_thing(struct vg3_ofunc *world, struct vg3_ofunc_object *objp, int which)
{
    switch (which) {
    case 1:
        ((unsigned char *)objp->ostruct)[12] = 1;
        break;
    case 2:
        objp->subid = 1;
        break;
    case 3:
        objp->drawlevel = 5;
        break;
    case 4:
        EXPECT_OK(VG3_place(objp, RECT(0, 0, 4, 5)));
        break;
    case 5:
        VG3_coll_q_remove(VG3_tree(world), objp);
        break;
    case 6:
        EXPECT_OK(VG3_set_slope(objp, (struct vg3_slope){0, 1}));
        break;
    case 7:
        EXPECT_OK(VG3_free_after(objp, 9));
        break;
    case 8:
        EXPECT_OK(VG3_timer(world, 0, 9, 0));
        break;
    case 9:
        EXPECT_OK(VG3_publish(world, &(struct vg3_event){.kind = VGAG3_EVENT_GAME}));
        break;
    case 10:
        EXPECT(VG3_attach(objp, VG3_component(world, "tag", 0)));
        break;
    case 11:
        EXPECT_OK(VG3_var_set(world, "score", 1));
        break;
    case 12:
        VG3_random(world, 0, 1);
        break;
    case 13:
        run_steps(world, NULL, 1);
        break;
    case 14:
        VG3_free(NULL, put(world, "t", RECT(0, 0, 1, 1)));
        break;
    default:
        break;
    }
}

TEST(each_part_of_a_world_is_in_its_hash_and_is_rewound)
{
    struct vg3_ofunc *world = world_with((struct vg3_ofunc_objfunc){"t", .state_size = 13});
    put(world, "t", RECT(0, 0, 4, 4));
    struct vg3_snapshot start = snapshot_of(world);
    struct vg3_snapshot changed = {0};
    uint64_t hashes[15];
    for (int which = 0; which < COUNT(hashes); which++) {
        set_context("change %d", which);
        change_one_thing(world, VG3_ofunc_objlist_find_id(world, 1), which);
        hashes[which] = VG3_hash(world);
        for (int other = 0; other < which; other++) {
            EXPECT(hashes[other] != hashes[which]);
        }
        EXPECT_OK(VG3_snapshot(world, &changed));
        for (int turn = 0; turn < 3; turn++) {
            const struct vg3_snapshot *next = turn % 2 ? &changed : &start;
            EXPECT_OK(VG3_restore(world, NULL, next->bytes, next->size));
            EXPECT(VG3_hash(world) == hashes[turn % 2 ? which : 0]);
        }
    }
    VG3_snapshot_free(&start);
    VG3_snapshot_free(&changed);
    end_world(world, NULL);
}

TEST(the_hash_ignores_the_trees_history_and_the_order_of_registration)
{
    uint64_t hashes[2];
    for (int other_history = 0; other_history <= 1; other_history++) {
        struct vg3_ofunc *world = new_world();
        ADD_TYPE(world, "unused", .state_size = 1U + (unsigned int)other_history);
        for (int i = 0; i < 2; i++) {
            struct vg3_ofunc_objfunc type = {.oid = {(char)('a' + (i ^ other_history))},
                                             .state_size = 3};
            EXPECT_OK(VG3_ofunc_add_objfunc(world, &type));
            EXPECT_OK(VG3_var_set(world, type.oid, type.oid[0]));
        }
        for (int i = 0; i < 500; i++) {
            put(world, i % 3 ? "a" : "b", RECT(other_history ? -9000 * i : 7 * i, 0, 5, 5));
        }
        for (int i = 499; i >= 0 && other_history; i--) {
            EXPECT_OK(VG3_place(VG3_ofunc_objlist_find_id(world, (unsigned int)i + 1),
                                RECT(7 * i, 0, 5, 5)));
        }
        hashes[other_history] = VG3_hash(world);
        end_world(world, NULL);
    }
    EXPECT(hashes[0] != 0 && hashes[0] == hashes[1]);
}

static int widen(void *state, const void *old_state, size_t old_size, unsigned int old_version)
{
    log_word("from:%d,%u", (int)old_size, old_version);
    *(int64_t *)state = *(const int16_t *)old_state;
    return *(int64_t *)state < 0 ? -1 : 0;
}

TEST(an_older_state_is_upgraded_or_refused_by_name)
{
    struct vg3_ofunc *old =
        world_with((struct vg3_ofunc_objfunc){"mole", .state_size = 2, .state_version = 3});
    int16_t *state = put(old, "mole", RECT(0, 0, 1, 1))->ostruct;
    *state = 77;
    struct vg3_snapshot snapshot = snapshot_of(old);

    static const struct vg3_ofunc_objfunc mismatched[] = {
        {"other", .state_size = 2, .state_version = 3},
        {"mole", .state_size = 4, .state_version = 3},
        {"mole", .state_size = 2, .state_version = 4},
        {"mole", .state_version = 3, .f_free = free_own}};
    for (int i = 0; i < COUNT(mismatched); i++) {
        struct vg3_ofunc *world = world_with(mismatched[i]);
        EXPECT_FAILS(VG3_restore(world, NULL, snapshot.bytes, snapshot.size),
                     i > 0 ? ENOTSUP : ENOENT, "mole");
        end_world(world, NULL);
    }

    struct vg3_ofunc *unmanaged =
        world_with((struct vg3_ofunc_objfunc){"mole", .f_free = free_own, .f_upgrade = widen});
    EXPECT(VG3_restore(unmanaged, NULL, snapshot.bytes, snapshot.size) == -1);
    end_world(unmanaged, NULL);

    struct vg3_ofunc *world = world_with((struct vg3_ofunc_objfunc){
        "mole", .state_size = 8, .state_version = 4, .f_upgrade = widen});
    EXPECT_OK(VG3_restore(world, NULL, snapshot.bytes, snapshot.size));
    EXPECT_LOG("from:2,3");
    *state = -1;
    EXPECT_OK(VG3_snapshot(old, &snapshot));
    EXPECT_FAILS(VG3_restore(world, NULL, snapshot.bytes, snapshot.size), ENOTSUP, "mole");
    EXPECT_EQ(*(int64_t *)VG3_ofunc_objlist_find_id(world, 1)->ostruct, 77);
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
    end_world(old, NULL);
}

/* Its state is `subid` bytes of that value. */
static size_t save_blob(const struct vg3_ofunc_object *objp, void *bytes, size_t room)
{
    if (objp->subid > 0 && room >= objp->subid) {
        memset(bytes, objp->subid, objp->subid);
    }
    return objp->subid;
}

static struct vg3_ofunc_object *load_blob(void *vgame, const void *bytes, size_t size,
                                          unsigned int version)
{
    EXPECT(version == 6 && (size == 0 || ((const unsigned char *)bytes)[size - 1] == size % 256));
    if (vgame && size == *(const size_t *)vgame) {
        return NULL;
    }
    struct vg3_ofunc_object *objp = allocate(1, sizeof *objp);
    set_name(objp->oid, "blob");
    return objp;
}

TEST(a_type_with_its_own_memory_takes_part_through_save_and_load)
{
    struct vg3_ofunc *world = world_with((struct vg3_ofunc_objfunc){
        "blob", .f_free = free_own, .f_save = save_blob, .f_load = load_blob, .state_version = 6});
    size_t sizes[] = {5, 0, 60000};
    for (int i = 0; i < COUNT(sizes); i++) {
        new_own(world, "blob")->subid = (unsigned short)sizes[i];
    }
    struct vg3_snapshot snapshot = snapshot_of(world);
    const uint64_t hash = VG3_hash(world);
    VG3_free(NULL, VG3_ofunc_objlist_find_id(world, 1));
    const uint64_t later_hash = VG3_hash(world);
    EXPECT_FAILS(VG3_restore(world, &sizes[2], snapshot.bytes, snapshot.size), ENOTSUP, "blob");
    EXPECT(VG3_hash(world) == later_hash);
    EXPECT_OK(VG3_restore(world, NULL, snapshot.bytes, snapshot.size));
    EXPECT(VG3_hash(world) == hash);

    ADD_TYPE(world, "no_f_load", .f_free = free_own, .f_save = save_blob);
    EXPECT_OK(VG3_snapshot(world, &snapshot));
    new_own(world, "no_f_load");
    EXPECT_FAILS(VG3_snapshot(world, &snapshot), ENOTSUP, "no_f_load");
    EXPECT(VG3_hash(world) != 0 && VG3_hash(world) != hash);
    EXPECT_OK(VG3_restore(world, NULL, snapshot.bytes, snapshot.size));
    EXPECT(VG3_hash(world) == hash);
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
}

static void snapshot_in_a_callback(void *vgame)
{
    struct vg3_snapshot snapshot = {0};
    EXPECT_FAILS(VG3_snapshot(vgame, &snapshot), EBUSY, "callback");
    EXPECT_FAILS(VG3_restore(vgame, NULL, "", 0), EBUSY, "callback");
    EXPECT_ERROR(EXPECT(VG3_hash(vgame) == 0), EBUSY, "callback");
    log_word("refused");
}

TEST(a_world_in_the_middle_of_a_step_has_no_snapshot)
{
    struct vg3_ofunc *world =
        world_with((struct vg3_ofunc_objfunc){"t", .f_manage = snapshot_in_a_callback});
    run_steps(world, world, 1);
    EXPECT_LOG("refused");
    end_world(world, NULL);
}

TEST(components_are_restored_by_name)
{
    const struct vg3_ofunc_objfunc type = {"t", .state_size = 1};
    struct vg3_ofunc *source = world_with(type);
    *(int32_t *)VG3_attach(put(source, "t", RECT(0, 0, 1, 1)), VG3_component(source, "heat", 4)) =
        99;
    struct vg3_snapshot snapshot = snapshot_of(source);
    for (size_t size = 0; size <= 8; size += 4) {
        struct vg3_ofunc *world = world_with(type);
        EXPECT_EQ(VG3_component(world, "other", 4), 0);
        EXPECT(size == 0 || VG3_component(world, "heat", size) == 1);
        EXPECT_OK(VG3_restore(world, NULL, snapshot.bytes, snapshot.size));
        const int32_t *heat = VG3_component_of(VG3_ofunc_objlist_find_id(world, 1),
                                               VG3_component(world, "heat", size ? size : 4));
        EXPECT(heat && *heat == 99 &&
               (size == 8 ? heat[1] == 0 : VG3_hash(world) == VG3_hash(source)));
        end_world(world, NULL);
    }
    VG3_snapshot_free(&snapshot);
    end_world(source, NULL);
}

TEST(a_refused_snapshot_leaves_no_component_and_no_tree_behind)
{
    static const char *const names[] = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"};
    const struct vg3_ofunc_objfunc type = {"t", .state_size = 1};
    struct vg3_ofunc *source = world_with(type);
    struct vg3_ofunc *world = world_with(type);
    struct vg3_ofunc_object *objp = put(source, "t", RECT(0, 0, 1, 1));
    for (int i = 0; i < COUNT(names); i++) {
        EXPECT(VG3_attach(objp, VG3_component(source, names[i], 4)));
        EXPECT(i % 2 || VG3_component(world, names[i], 4) == i / 2);
    }
    struct vg3_snapshot snapshot = snapshot_of(source);
    EXPECT_FAILS(VG3_restore(world, NULL, snapshot.bytes, snapshot.size - 1), EINVAL, "damaged");
    for (int i = 0; i < COUNT(names); i++) {
        EXPECT_EQ(VG3_component(world, names[i], i % 2 ? 8 : 4), i / 2 + i % 2 * COUNT(names) / 2);
    }
    struct vg3_quadtree *tree = VG3_coll_q_new(NULL, 0, 0);
    EXPECT_OK(VG3_tree_join(world, tree));
    EXPECT(VG3_tree(world) == tree);
    VG3_coll_q_free(tree);
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
    end_world(source, NULL);
}

TEST(a_foreign_or_newer_snapshot_or_one_with_more_trees_is_refused)
{
    const struct vg3_ofunc_objfunc type = {"t", .state_size = 1};
    struct vg3_ofunc *world = world_with(type);
    struct vg3_quadtree *second = VG3_coll_q_new(NULL, 0, 0);
    enter(second, put(world, "t", RECT(0, 0, 1, 1)), RECT(5, 5, 1, 1));
    struct vg3_snapshot snapshot = snapshot_of(world);
    VG3_coll_q_free(second);
    const uint64_t hash = VG3_hash(world);
    EXPECT_FAILS(VG3_restore(world, NULL, snapshot.bytes, snapshot.size), ENOENT, "trees");
    snapshot.bytes[4]++;
    EXPECT_FAILS(VG3_restore(world, NULL, snapshot.bytes, snapshot.size), ENOTSUP, "format");
    snapshot.bytes[0]++;
    EXPECT_FAILS(VG3_restore(world, NULL, snapshot.bytes, snapshot.size), EINVAL, "no snapshot");
    EXPECT(VG3_hash(world) == hash);
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
}

static size_t save_too_much(const struct vg3_ofunc_object *objp, void *bytes, size_t room)
{
    (void)objp;
    (void)bytes;
    (void)room;
    return SIZE_MAX;
}

static void change_world_in_a_restore(void *vgame, struct vg3_ofunc_object *objp)
{
    VG3_var_set(vgame, "late", 1); /* must not outlast the restore */
    EXPECT_FAILS(VG3_timer(vgame, 0, 0, 0), EBUSY, "restored");
    EXPECT_FAILS(VG3_step(vgame, vgame), EBUSY, "");
    EXPECT_ERROR(VG3_coll_q_free(VG3_tree(vgame)), EBUSY, "restore");
    log_word("refused");
    free_own(vgame, objp);
}

TEST(a_types_functions_cannot_corrupt_a_snapshot_or_a_restore)
{
    struct vg3_ofunc *world = world_with((struct vg3_ofunc_objfunc){
        "huge", .f_free = change_world_in_a_restore, .f_save = save_too_much, .f_load = load_blob});
    EXPECT(VG3_tree(world));
    const uint64_t hash = VG3_hash(world);
    struct vg3_snapshot snapshot = snapshot_of(world);
    new_own(world, "huge");
    EXPECT_FAILS(VG3_snapshot(world, &snapshot), EINVAL, "f_save");
    EXPECT_OK(VG3_restore(world, world, snapshot.bytes, snapshot.size));
    EXPECT_LOG("refused");
    EXPECT(VG3_hash(world) == hash);
    VG3_snapshot_free(&snapshot);
    end_world(world, NULL);
}

static void log_delivery(void *vgame, const struct vg3_event *event, void *context)
{
    (void)vgame;
    (void)context;
    log_word("%d:%u,%u", event->kind, event->id1, event->id2);
}

TEST(events_that_wait_for_the_next_step_survive_a_restore)
{
    const struct vg3_ofunc_objfunc type = {"t", .state_size = 1};
    struct vg3_ofunc *worlds[] = {world_with(type), world_with(type)};
    const struct vg3_subscription contacts = {"t", "t", .f_event = log_delivery};
    const struct vg3_subscription others = {.f_event = log_delivery};
    EXPECT(VG3_subscribe(worlds[0], &contacts) > 0 && VG3_subscribe(worlds[0], &others) > 0);
    struct vg3_ofunc_object *parent = put(worlds[0], "t", RECT(0, 0, 2, 2));
    struct vg3_ofunc_object *child =
        VG3_spawn(NULL, worlds[0], &(struct vg3_spawn){"t", {1, 1, 2, 2}, .parent = 1});
    EXPECT_OK(VG3_move(NULL, parent, &(struct vg3_motion){0}));
    VG3_free(NULL, child);
    EXPECT_OK(VG3_publish(worlds[0], &(struct vg3_event){.kind = 300, .id1 = 1}));
    struct vg3_snapshot snapshot = snapshot_of(worlds[0]);
    EXPECT_OK(VG3_restore(worlds[1], NULL, snapshot.bytes, snapshot.size));
    EXPECT(VG3_subscribe(worlds[1], &contacts) > 0 && VG3_subscribe(worlds[1], &others) > 0);
    for (int i = 0; i < COUNT(worlds); i++) {

        run_steps(worlds[i], NULL, 2);
        EXPECT_LOG("1:1,2 3:1,2 300:1,0 5:1,2");
        end_world(worlds[i], NULL);
    }
    VG3_snapshot_free(&snapshot);
}
