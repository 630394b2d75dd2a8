/* pilot [--two] [OPTION]...: sunnyboy, played by a script that holds the same actions as one
 * player, or two. It prints a line for each level that it finishes, and quits at the victory
 * screen. */
#include "../../game/sunnyboy.h"
#include "peek.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { CELL = 8, COLUMNS = 132, ROWS = 72, FAR = COLUMNS * ROWS, MOST_HITS = 1024, REPLAN = 12 };
enum {
    STUCK_STEPS = 8 * SECOND,
    HIT_COST = 100000,
    SIGHT = 80,
    FOE_DISTANCE = 70,
    THRUST = 728,
    DAMPING = 70
};

struct hazard {
    struct vg3_rect rect;
    struct vg3_motion motion;
    int margin;
};

/* Both are about sunnyboy's centre on a crossing of the grid. */
static bool blocked[ROWS][COLUMNS];
static int distance[ROWS][COLUMNS];

static struct vg3_hit hits[MOST_HITS];
static struct hazard hazards[MOST_HITS];
static int hazard_count, lookahead;
static const char *new_game = "One player";
static struct {
    int steps, falls, most_shots, scored_at;
    int64_t score;
    bool alive;
} stats;

static int count_of(const struct vg3_game *game, const char *oid)
{
    return VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = oid}, NULL, 0);
}

static int find(struct vg3_game *game, struct vg3_rect area, struct vg3_filter filter)
{
    const int count = VG3_query_rect(game->qdtr, area, &filter, hits, MOST_HITS);
    return count < MOST_HITS ? count : MOST_HITS;
}

static bool on_grid(int column, int row)
{
    return column >= 0 && column < COLUMNS && row >= 0 && row < ROWS;
}

static void block(struct vg3_game *game, const char *oid, int margin)
{
    const int count = find(game, VG3_game_bounds(game), (struct vg3_filter){.oid = oid});
    for (int i = 0; i < count; i++) {
        const struct vg3_rect r = hits[i].rect;
        for (int row = r.y / CELL - margin; row <= (r.y + r.h) / CELL + margin; row++) {
            for (int column = r.x / CELL - margin; column <= (r.x + r.w) / CELL + margin;
                 column++) {
                if (on_grid(column, row)) {
                    blocked[row][column] = true;
                }
            }
        }
    }
}

/* Floods the grid from the goals, or else from the gate. Bricks count as open. */
static void plan(struct vg3_game *game)
{
    static struct vg3_point queue[FAR + MOST_HITS];
    for (int cell = 0; cell < FAR; cell++) {
        distance[cell / COLUMNS][cell % COLUMNS] = FAR;
    }
    int end = find(game, VG3_game_bounds(game),
                   goals_left(game) > 0 ? (struct vg3_filter){.categories = CATEGORY_GOAL}
                                        : (struct vg3_filter){.oid = "gate"});
    for (int i = 0; i < end; i++) {
        const struct vg3_point centre = VG3_centre(hits[i].rect);
        queue[i] = (struct vg3_point){centre.x / CELL, centre.y / CELL};
        distance[queue[i].y][queue[i].x] = 0;
    }
    for (int next = 0; next < end; next++) {
        static const struct vg3_point sides[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
        for (size_t side = 0; side < VGAG3_COUNT(sides); side++) {
            const int x = queue[next].x + sides[side].x, y = queue[next].y + sides[side].y;
            if (on_grid(x, y) && !blocked[y][x] && distance[y][x] == FAR) {
                distance[y][x] = distance[queue[next].y][queue[next].x] + 1;
                queue[end++] = (struct vg3_point){x, y};
            }
        }
    }
}

/* Returns how many pixels are left to go from a point, or FAR * CELL inside a wall. */
static int way_left(int x, int y)
{
    int best = FAR * CELL;
    for (int corner = 0; corner < 4; corner++) {
        const int column = x / CELL + corner % 2, row = y / CELL + corner / 2;
        if (on_grid(column, row)) {
            const int detour = (abs(x - column * CELL) + abs(y - row * CELL)) * 3 / 4;
            const int way = distance[row][column] * CELL + detour;
            best = way < best ? way : best;
        }
    }
    return best;
}

static void look_around(struct vg3_game *game, struct vg3_rect me)
{
    const int count = find(game, around(me, 2 * SIGHT), (struct vg3_filter){0});
    hazard_count = 0;
    lookahead = 20;
    for (int i = 0; i < count; i++) {
        const struct vg3_ofunc_object *it = VG3_ofunc_objlist_find_id(game->ofstruct, hits[i].id);
        const uint32_t categories = VG3_ofunc_get_objfunc(game->ofstruct, it->oid)->categories;
        const bool foe = categories & CATEGORY_FOE, boss = foe && categories & CATEGORY_GOAL;
        const bool slider = strcmp(it->oid, "slider") == 0;
        lookahead = slider ? 44 : lookahead; /* fleeing from one can be a dead end */
        if (foe || slider || (strcmp(it->oid, "shot") == 0 && it->subid != SHOT_RAY)) {
            const int margin = boss ? FOE_DISTANCE / 2 : 3;
            hazards[hazard_count++] = (struct hazard){hits[i].rect, *motion_of(it), margin};
        }
    }
}

static bool in_danger(int x, int y, int step)
{
    for (int i = 0; i < hazard_count; i++) {
        const struct hazard *it = &hazards[i];
        const int reach = 5 + it->margin;
        const int dx = x - it->rect.x - it->motion.vx * step / VGAG3_PIXEL;
        const int dy = y - it->rect.y - it->motion.vy * step / VGAG3_PIXEL;
        if (dx > -reach && dx < it->rect.w + reach && dy > -reach && dy < it->rect.h + reach) {
            return true;
        }
    }
    return false;
}

/* Imagines holding a direction for so many steps, and returns how bad that would be. */
static int cost_of(struct vg3_rect me, struct vg3_motion motion, int right, int down, int steps)
{
    int x = VG3_centre(me).x * VGAG3_PIXEL, y = VG3_centre(me).y * VGAG3_PIXEL, cost = 0;
    for (int step = 1; step <= lookahead; step++) {
        const int thrust = step > steps ? 0 : right && down ? THRUST * 707 / 1000 : THRUST;
        motion.vx = motion.vx * DAMPING / 100 + right * thrust;
        motion.vy = motion.vy * DAMPING / 100 + down * thrust;
        if (way_left((x + motion.vx) / VGAG3_PIXEL, y / VGAG3_PIXEL) == FAR * CELL) {
            motion.vx = -motion.vx;
        }
        if (way_left(x / VGAG3_PIXEL, (y + motion.vy) / VGAG3_PIXEL) == FAR * CELL) {
            motion.vy = -motion.vy;
        }
        x += motion.vx;
        y += motion.vy;
        cost += way_left(x / VGAG3_PIXEL, y / VGAG3_PIXEL);
        if (step % 2 == 0 && in_danger(x / VGAG3_PIXEL, y / VGAG3_PIXEL, step)) {
            cost += HIT_COST * (lookahead + 1 - step) / lookahead;
        }
    }
    return cost;
}

static void fly(struct vg3_game *game, const struct vg3_ofunc_object *hero)
{
    const struct vg3_rect me = VG3_rect_of(hero);
    if (is_online(game) && player_of(hero) != VG3_local_player(game)) {
        return;
    }
    const int player = is_online(game) ? 0 : player_of(hero); /* player 0 steers a machine's seat */
    int best = INT_MAX, choice = 0;
    look_around(game, me);
    for (int option = 0; option < 18; option++) {
        const int cost =
            cost_of(me, *motion_of(hero), option % 3 - 1, option / 3 % 3 - 1, option < 9 ? 20 : 6);
        if (cost < best) {
            best = cost;
            choice = option % 9;
        }
    }
    const int idle = stats.steps - stats.scored_at;
    if (idle > STUCK_STEPS &&
        idle % (3 * SECOND) < SECOND / 2) { /* it may be going round in circles */
        choice = idle / (3 * SECOND) % 9;
    }
    const int right = choice % 3 - 1, down = choice / 3 - 1;
    VG3_script_hold(game, player, "fire", 1);
    VG3_script_hold(game, player, "left", right < 0);
    VG3_script_hold(game, player, "right", right > 0);
    VG3_script_hold(game, player, "up", down < 0);
    VG3_script_hold(game, player, "down", down > 0);
    VG3_script_hold(game, player, "flare", best > HIT_COST || idle > STUCK_STEPS / 2);
    const bool brick_ahead =
        VG3_query_sweep(game->qdtr, me, (struct vg3_point){24 * right, 24 * down},
                        &(struct vg3_filter){.oid = "brick"}, hits, 1) == 1;
    VG3_script_hold(game, player, "click", brick_ahead);
    if (brick_ahead) {
        VG3_script_pointer(game, player, VG3_centre(hits[0].rect), 0);
    }
}

static void script(struct vg3_game *game)
{
    unsigned int ids[2] = {0};
    VG3_query_all(game->ofstruct, &(struct vg3_filter){.oid = "sunnyboy"}, ids, 2);
    const bool hero = ids[0] != 0;
    if (VG3_menu_of(game, VGAG3_ANY_PLAYER) &&
        VG3_script_choose(game, is_online(game) ? "Start" : new_game) < 0) {
        VG3_script_choose(game, "Try");
    }
    if (count_of(game, "victory-screen") > 0) {
        printf("victory score=%d\n", (int)VG3_var(game->ofstruct, "score"));
        VG3_game_quit(game);
    } else if (hero) {
        if (!stats.alive) {
            memset(blocked, 0, sizeof blocked);
            block(game, "wall", 0);
            block(game, "bumper", 1);
        }
        if (stats.steps++ % REPLAN == 0) {
            plan(game);
        }
        for (int i = 0; i < 2 && ids[i] && stats.steps % 3 == 0; i++) {
            fly(game, VG3_ofunc_objlist_find_id(game->ofstruct, ids[i]));
        }
        if (stats.score != VG3_var(game->ofstruct, "score")) {
            stats.score = VG3_var(game->ofstruct, "score");
            stats.scored_at = stats.steps;
        }
        const int shots = count_of(game, "shot");
        stats.most_shots = shots > stats.most_shots ? shots : stats.most_shots;
    } else if (stats.alive && VG3_var(game->ofstruct, "cleared")) {
        printf("cleared %s: seconds=%d falls=%d shots=%d\n",
               VG3_property_text(VG3_game_info(game), "title", "?"), stats.steps / SECOND,
               stats.falls, stats.most_shots);
        memset(&stats, 0, sizeof stats);
    } else {
        stats.falls += stats.alive;
    }
    stats.alive = hero;
}

int main(int argc, char **argv)
{
    struct vg3_config config = sunnyboy_config();
    config.f_script = script;
    if (argc > 1 && strcmp(argv[1], "--two") == 0) {
        new_game = "Two players";
        argv[1] = argv[0];
        argc--;
        argv++;
    }
    return VG3_game_main(&config, argc, argv);
}
