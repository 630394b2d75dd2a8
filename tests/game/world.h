/* A game without a window, for each test. */
#ifndef TESTS_GAME_WORLD_H
#define TESTS_GAME_WORLD_H

#include "../../game/sunnyboy.h"
#include "suite.h"

static struct vg3_game *game;

static inline void start_game(struct vg3_config config, const char *level)
{
    config.data = GAME_DATA;
    config.level = level;
    game = VG3_game_new(&config);
    char error[256];
    VG3_errmsg(error, sizeof error);
    ck_assert_msg(game != NULL, "%s", error);
}

static inline void free_game(void)
{
    VG3_game_free(game);
}

static inline void run(int steps)
{
    ck_assert_int_eq(VG3_game_run(game, steps), 0);
}

static inline void hold(const char *action, int steps)
{
    ck_assert_int_eq(VG3_script_hold(game, 0, action, 1), 0);
    run(steps);
    ck_assert_int_eq(VG3_script_hold(game, 0, action, 0), 0);
}

static inline int count(const char *oid)
{
    return VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = oid}, NULL, 0);
}

/* Returns the oldest instance of a type, which must exist. */
static inline struct vg3_ofunc_object *the(const char *oid)
{
    unsigned int id = 0;
    ck_assert_int_gt(VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = oid}, &id, 1), 0);
    return VG3_ofunc_objlist_find_id(game->ofstruct, id);
}

static inline int64_t variable(const char *name)
{
    return VG3_var(game->ofstruct, name);
}

#endif
