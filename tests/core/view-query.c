/* VG3_query_view against the other queries, with much and with little in view. */
#include "support/fixture.h"

#include <string.h>

enum { MOST = 2000 };

static void draw_nothing(void *vgame, struct vg3_ofunc_object *objp)
{
    (void)vgame, (void)objp;
}

static const struct vg3_ofunc_objfunc types[] = {
    {"plain", .state_size = 1, .drawlevel = 3},
    {"drawn", .state_size = 1, .f_draw = draw_nothing},
    {"disc", .state_size = 1, .round = 1},
    {"score", .state_size = 1, .f_draw = draw_nothing, .drawlevel = VGAG3_DRAW_HUD},
    {"sky", .state_size = 1, .f_draw = draw_nothing, .drawlevel = VGAG3_DRAW_BACKDROP},
    {"blank", .state_size = 1, .drawlevel = VGAG3_DRAW_HUD},
};

static bool is_seen(struct vg3_ofunc_object *objp, struct vg3_rect area)
{
    const struct vg3_ofunc_objfunc *type = VG3_ofunc_get_objfunc(VG3_world_of(objp), objp->oid);
    const struct vg3_rect rect = VG3_rect_of(objp);
    const bool on_screen =
        type->drawlevel <= VGAG3_DRAW_BACKDROP || type->drawlevel >= VGAG3_DRAW_HUD;
    return overlap(rect, area) || (type->f_draw && (on_screen || rect.w == 0));
}

static void check_view(struct vg3_ofunc *world, struct vg3_rect area)
{
    static unsigned int ids[MOST];
    static struct vg3_seen seen[MOST];
    const int total = VG3_query_all(world, NULL, ids, MOST);
    const int count = VG3_query_view(world, area, seen, MOST);
    EXPECT(total <= MOST);
    int next = 0;
    for (int i = 0; i < total; i++) {
        struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(world, ids[i]);
        if (!is_seen(objp, area)) {
            continue;
        }
        EXPECT(next < count && seen[next].id == ids[i]);
        struct vg3_cell cell;
        const bool is_cell = VG3_cell_of(world, ids[i], &cell);
        const bool is_hidden = is_cell && cell.holder->drawlevel == VGAG3_HIDDEN;
        const struct vg3_rect rect = VG3_rect_of(objp);
        EXPECT(memcmp(&seen[next].rect, &rect, sizeof rect) == 0);
        EXPECT(seen[next].drawlevel == (is_hidden ? VGAG3_HIDDEN : objp->drawlevel));
        EXPECT((seen[next].position < 0) == is_cell);
        EXPECT_TEXT(VG3_type_at(world, seen[next].type)->oid, objp->oid);
        EXPECT(VG3_seen_object(world, &seen[next], &seen[count - 1 - next]) == objp);
        next++;
    }
    EXPECT(next == count);
    seen[count / 2].id = 0;
    EXPECT(VG3_query_view(world, area, seen, count / 2) == count && seen[count / 2].id == 0);
}

static void add_grid(struct vg3_ofunc *world, struct dice *dice)
{
    static const struct vg3_cell_kind kinds[] = {[1] = {"plain"}, [2] = {"drawn"}};
    struct vg3_ofunc_object *holder =
        VG3_create(world, &(struct vg3_spawn){.oid = VGAG3_GRID_TYPE});
    EXPECT_OK(
        VG3_set_grid(holder, &(struct vg3_grid){{-200, -90, 6, 30}, 70, 6, VGAG3_KINDS(kinds)}));
    holder->drawlevel = roll(dice, 0, 1) ? VGAG3_HIDDEN : 0;
    for (int i = 0; i < 40; i++) {
        VG3_set_cells(holder, RECT(roll(dice, 0, 69), roll(dice, 0, 5), 1, 1), 1 + i % 2);
    }
}

static void change(struct vg3_ofunc *world, struct dice *dice)
{
    static unsigned int ids[MOST];
    const char *oid = types[roll(dice, 0, 9) ? roll(dice, 0, 2) : roll(dice, 3, 5)].oid;
    put(world, oid, roll(dice, 0, 19) ? roll_rect(dice, 400, 30) : RECT(0, 0, 0, 0));
    const int count = VG3_query_all(world, &(struct vg3_filter){.oid = oid}, ids, MOST);
    struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(world, ids[roll(dice, 0, count - 1)]);
    switch (VG3_cell_of(world, objp->instanceid, NULL) ? 0 : roll(dice, 0, 9)) {
    case 0:
    case 1:
    case 2:
        VG3_free(NULL, objp);
        break;
    case 3:
        VG3_coll_q_remove(VG3_tree(world), objp);
        break;
    case 4:
        objp->drawlevel = roll(dice, -5, 5);
        break;
    default:
        EXPECT_OK(VG3_place(objp, roll_rect(dice, 400, 30)));
    }
}

static struct vg3_ofunc *world_with_types(void)
{
    struct vg3_ofunc *world = new_world();
    /* So the types are first named in another order than they are registered. */
    ADD_PAIR(world, .oid1 = "blank", .oid2 = "disc");
    for (size_t i = 0; i < VGAG3_COUNT(types); i++) {
        EXPECT_OK(VG3_ofunc_add_objfunc(world, &types[i]));
    }
    return world;
}

TEST(a_view_holds_what_the_other_queries_find)
{
    for (int seed = 1; seed <= 4; seed++) {
        struct dice dice = {(uint64_t)seed};
        struct vg3_ofunc *world = world_with_types();
        check_view(world, EVERYWHERE);
        for (int turn = 1; turn <= 900; turn++) {
            change(world, &dice);
            if (seed % 2 && turn % 400 == 0) {
                add_grid(world, &dice);
            }
            if (turn % 15 == 0) {
                check_view(world, roll_rect(&dice, 400, turn % 2 ? 200 : 2000));
                run_steps(world, NULL, 1);
            }
        }
        end_world(world, NULL);
    }
}

TEST(what_was_seen_is_found_for_as_long_as_it_lives)
{
    enum { MANY = 100 };
    struct vg3_ofunc *world = world_with_types();
    struct vg3_ofunc_object *objects[MANY];
    for (int i = 0; i < MANY; i++) {
        objects[i] = put(world, "plain", RECT(i, 0, 1, 1));
    }
    struct vg3_seen seen[MANY];
    EXPECT(VG3_query_view(world, EVERYWHERE, seen, MANY) == MANY);
    for (int i = 0; i < MANY; i++) {
        if (i % 10 != 9) {
            VG3_free(NULL, objects[i]);
            objects[i] = NULL;
        }
    }
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < MANY; i++) {
            EXPECT(VG3_seen_object(world, &seen[i], &seen[MANY - 1]) == objects[i]);
        }
        put(world, "plain", RECT(0, 0, 1, 1)); /* which closes the gaps in the list */
    }
    EXPECT_NULL(VG3_seen_object(world, NULL, NULL), EINVAL, "seen");
    EXPECT_FAILS(VG3_query_view(world, EVERYWHERE, NULL, 1), EINVAL, "capacity");
    EXPECT_FAILS(VG3_query_view(world, RECT(0, 0, -1, 1), seen, 1), EINVAL, "area");
    end_world(world, NULL);
}
