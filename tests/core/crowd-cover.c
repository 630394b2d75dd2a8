/* The covers of a crowd, against a model that compares each body with each other. */
#include "core/crowd/crowd.h"
#include "model/crowd.h"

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

static void compare_body(const struct scene *scene, const struct body *body)
{
    struct model_overlaps overlaps = {0};
    for (const struct body *other = scene->bodies; other < scene->bodies + scene->count; other++) {
        if (other != body && scene->gives_way[body->type][other->type]) {
            model_add_overlap(&overlaps, body->rect, other->rect,
                              !scene->gives_way[other->type][body->type]);
        }
    }
    const struct model_cover expected = model_cover(&overlaps, body->rect);
    const struct crowd *crowd = scene->world->crowd;
    const struct cover cover =
        is_crowded(crowd, body->objp)
            ? crowd->covers.items[instance_of(body->objp)->position - crowd->first_position]
            : (struct cover){0};
    for (int side = 0; side < 4; side++) {
        EXPECT_EQ(cover.shares[side / 2][side % 2], expected.shares[side / 2][side % 2]);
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

TEST(a_pile_on_one_side_of_a_large_body_does_not_overflow_its_sums)
{
    struct scene scene = {new_world(), .gives_way = {{true}}};
    ADD_TYPE(scene.world, "a", .f_manage = compare_all);
    ADD_PAIR(scene.world, "a", "a", .response = VGAG3_CROWD);
    while (scene.count < 40) {
        struct body *body = &scene.bodies[scene.count];
        body->rect = RECT(scene.count++ ? 24 : 0, 0, 48, 48);
        body->objp = put(scene.world, "a", body->rect);
        for (int i = 0; i < scene.count; i++) {
            EXPECT_OK(VG3_place(scene.bodies[i].objp, scene.bodies[i].rect));
        }
        run_steps(scene.world, &scene, 1);
    }
    end_world(scene.world, NULL);
}
