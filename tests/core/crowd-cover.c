/* The covers of a crowd, against a model that compares each body with each other, pixel by pixel.
 */
#include "core/crowd/crowd.h"
#include "support/fixture.h"

enum { TYPES = 4, MOST = 260 };

static const char *const names[TYPES] = {"a", "b", "c", "d"};

struct scene {
    struct vg3_ofunc *world;
    bool gives_way[TYPES][TYPES];
    int count;
    struct body {
        struct vg3_ofunc_object *objp;
        struct vg3_rect rect;
        int type;
    } bodies[MOST];
};

static struct vg3_rect room_of(struct vg3_rect rect)
{
    const int x = (rect.w + 4) / 6, y = (rect.h + 4) / 6;
    return RECT(rect.x - x, rect.y - y, rect.w + 2 * x, rect.h + 2 * y);
}

/* Returns true if the two have one centre. */
static bool add_to_model(int64_t sides[2][2], struct vg3_rect own, struct vg3_rect other,
                         bool is_firm)
{
    const int64_t w = common_length(own.x, own.w, other.x, other.w);
    const int64_t h = common_length(own.y, own.h, other.y, other.h);
    const int64_t corner = smaller(w, h) * smaller(w, h) / 2, area = (int64_t)own.w * own.h;
    const int64_t parts[] = {h > w ? w * h - corner : corner, w > h ? w * h - corner : corner};
    const int64_t offsets[] = {2 * ((int64_t)other.x - own.x) + other.w - own.w,
                               2 * ((int64_t)other.y - own.y) + other.h - own.h};
    for (int axis = 0; axis < 2; axis++) {
        if (offsets[axis]) {
            sides[axis][offsets[axis] > 0] +=
                is_firm ? parts[axis] * 3 * area / smaller(area, (int64_t)other.w * other.h)
                        : parts[axis];
        }
    }
    return !offsets[0] && !offsets[1];
}

static void compare_body(const struct scene *scene, const struct body *body)
{
    int64_t sides[2][2] = {{0}};
    bool is_buried = false;
    const struct vg3_rect room = room_of(body->rect);
    for (const struct body *other = scene->bodies; other < scene->bodies + scene->count; other++) {
        const bool is_firm = !scene->gives_way[other->type][body->type];
        const struct vg3_rect own = is_firm ? body->rect : room;
        const struct vg3_rect others = is_firm ? other->rect : room_of(other->rect);
        if (other != body && scene->gives_way[body->type][other->type] && overlap(own, others)) {
            is_buried |= add_to_model(sides, own, others, is_firm);
        }
    }
    is_buried |=
        sides[0][0] + sides[0][1] + sides[1][0] + sides[1][1] >= 6 * (int64_t)room.w * room.h;
    const struct cover *found = cover_of(scene->world->crowd, body->objp);
    const struct cover cover = found ? *found : (struct cover){0};
    EXPECT_EQ(cover.is_buried, is_buried);
    for (int side = 0; side < 4 && !is_buried; side++) {
        EXPECT_EQ(cover.sides[side / 2][side % 2], sides[side / 2][side % 2]);
    }
}

static int compared;

static void compare_all(void *vgame)
{
    const struct scene *scene = vgame;
    for (int i = 0; i < scene->count; i++, compared++) {
        compare_body(scene, &scene->bodies[i]);
    }
}

static void roll_pairs(struct dice *dice, struct scene *scene)
{
    const bool is_one_crowd = one_in(dice, 2);
    for (int i = 0; i < TYPES; i++) {
        for (int j = i; j < TYPES; j++) {
            const int choice = is_one_crowd && j < TYPES - 1 ? 1 : roll(dice, 0, 3);
            struct vg3_ofunc_objobjfunc pair = {.response = choice == 0   ? VGAG3_PASS
                                                            : choice == 1 ? VGAG3_CROWD
                                                                          : VGAG3_GIVE_WAY};
            set_name(pair.oid1, names[choice == 3 ? j : i]);
            set_name(pair.oid2, names[choice == 3 ? i : j]);
            EXPECT_OK(VG3_ofunc_add_objobjfunc(scene->world, &pair));
            scene->gives_way[i][j] |= choice == 1 || choice == 2;
            scene->gives_way[j][i] |= choice == 1 || choice == 3;
        }
    }
}

static void compare_random_scene(struct dice *dice)
{
    static const int gaps[] = {0, 0, 0, 700, 30000, 65536, 1000000000};
    struct scene scene = {new_world(), .count = roll(dice, 1, MOST)};
    for (int i = 0; i < TYPES; i++) {
        struct vg3_ofunc_objfunc type = {.f_manage = i ? NULL : compare_all};
        set_name(type.oid, names[i]);
        EXPECT_OK(VG3_ofunc_add_objfunc(scene.world, &type));
    }
    roll_pairs(dice, &scene);
    for (int round = 0; round < 3; round++) {
        const int size = 1 << roll(dice, 1, 6), gap = gaps[roll(dice, 0, COUNT(gaps) - 1)];
        const int extent = size * roll(dice, 0, 12);
        for (int i = 0; i < scene.count; i++) {
            struct body *body = &scene.bodies[i];
            body->rect = roll_rect(dice, extent, one_in(dice, 40) ? 4 * extent + 1 : size);
            body->rect.x += gap * roll(dice, -1, 1);
            if (round == 0 || one_in(dice, 4)) {
                VG3_free(NULL, body->objp);
                body->type = roll(dice, 0, TYPES - 1);
                body->objp = put(scene.world, names[body->type], body->rect);
            }
            EXPECT_OK(VG3_place(body->objp, body->rect));
        }
        run_steps(scene.world, &scene, 1);
    }
    end_world(scene.world, NULL);
}

TEST(each_cover_is_that_of_the_model)
{
    for_each_seed(150, compare_random_scene);
    EXPECT(compared > 10000);
}
