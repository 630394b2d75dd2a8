/* What the sample types agree on, and the few things that most of them do. */
#ifndef OBJECTS_COMMON_H
#define OBJECTS_COMMON_H

#include <stdbool.h>
#include <stdlib.h>
#include <vg3obj-host.h>

/* In each plug-in with categories, so that pairs never take those of a game for these. */
#define FAMILY .family = "sunnyboy"

enum category {
    CATEGORY_SOLID = 1,   /* is built like a wall; `wall` has this bit too */
    CATEGORY_FOE = 2,     /* it hurts sunnyboy, and he aims at it */
    CATEGORY_GOAL = 4,    /* keeps the gate shut */
    CATEGORY_BURNABLE = 8 /* a flare hurts it */
};

/* Walls are on the default level, 1. */
enum layer { LAYER_FLOOR = -1, LAYER_ITEMS = 2, LAYER_SHOTS, LAYER_FOES, LAYER_HERO, LAYER_TOP };

enum color {
    INK = 0x1a1030,
    WHITE = 0xfffdf2,
    CREAM = 0xfff3a0,
    YELLOW = 0xffd93b,
    ORANGE = 0xff9a2e,
    PINK = 0xff5c8a,
    VIOLET = 0xa58be8,
    GREY = 0xc9d3ee,
    CYAN = 0x6fe3f2,
    GREEN = 0x58d68d
};

/* The `subid` of a shot, and of sunnyboy. */
enum shot_kind { SHOT_RAY, SHOT_BOLT, SHOT_SNOW };
enum { SUNNYBOY_BARE, SUNNYBOY_SHIELDED };

/* What `f_data` gets. */
struct message {
    enum message_kind { HURT, EMPOWER, KICK, ASK_CHARGE, ASK_PLAYER, COLLECT } kind;
    struct vg3_rect from; /* of a kick */
};

enum { SECOND = VGAG3_STEPS_PER_SECOND, SHOT_SIZE = 3, FULL_CHARGE = 7 * SECOND };

static inline int send_message(struct vg3_game *game, unsigned int id, enum message_kind kind)
{
    return VG3_send(game, game->ofstruct, id, &(struct message){.kind = kind});
}

static inline enum message_kind kind_of(const struct message *message)
{
    return message->kind;
}

static inline uint32_t player_color(int player)
{
    static const uint32_t colors[VGAG3_PLAYERS] = {YELLOW, CYAN, GREEN, PINK};
    return colors[player];
}

/* Returns a rectangle of that size with the same centre. */
static inline struct vg3_rect around(struct vg3_rect rect, int size)
{
    return (struct vg3_rect){rect.x + (rect.w - size) / 2, rect.y + (rect.h - size) / 2, size,
                             size};
}

static inline bool in_sight(struct vg3_game *game, struct vg3_rect from, struct vg3_rect target)
{
    struct vg3_hit wall;
    return VG3_query_ray(game->qdtr, VG3_centre(from), VG3_centre(target),
                         &(struct vg3_filter){.categories = CATEGORY_SOLID}, &wall, 1) == 0;
}

/* Finds the nearest in sight, among the nearest few that a filter matches within `range` pixels. */
static inline bool find_in_sight(struct vg3_game *game, struct vg3_rect from, int range,
                                 struct vg3_filter filter, struct vg3_rect *found)
{
    struct vg3_hit hits[4];
    const int count = VG3_query_radius(game->qdtr, VG3_centre(from), range, &filter, hits, 4);
    for (int i = 0; i < count && i < 4; i++) {
        if (in_sight(game, from, hits[i].rect)) {
            *found = hits[i].rect;
            return true;
        }
    }
    return false;
}

static inline int goals_left(const struct vg3_game *game)
{
    return VG3_query_all(game->ofstruct, &(struct vg3_filter){.categories = CATEGORY_GOAL}, NULL,
                         0);
}

/* Returns `size` times the sine of an angle. */
static inline int wave(int degrees, int size)
{
    return VG3_sin(degrees % 360 * VGAG3_DEGREE, size);
}

/* Returns a clock for animations, in steps. */
static inline int ticks(const struct vg3_game *game)
{
    return (int)(VG3_step_count(game->ofstruct) % (3600 * (uint64_t)SECOND));
}

/* Fires from the centre of a rectangle, `degrees` clockwise of `heading`. */
static inline void shoot(struct vg3_game *game, struct vg3_rect from, enum shot_kind kind,
                         struct vg3_motion heading, int degrees)
{
    const int sine = wave(degrees, 1000), cosine = wave(degrees + 90, 1000);
    const struct vg3_property properties[] = {
        {"vx", VGAG3_PROPERTY_DECIMAL, .number = (heading.vx * cosine - heading.vy * sine) / 1000},
        {"vy", VGAG3_PROPERTY_DECIMAL, .number = (heading.vx * sine + heading.vy * cosine) / 1000},
        {"hostile", VGAG3_PROPERTY_BOOL, .number = kind == SHOT_BOLT},
        {"snow", VGAG3_PROPERTY_BOOL, .number = kind == SHOT_SNOW}};
    VG3_spawn(game, game->ofstruct,
              &(struct vg3_spawn){"shot", around(from, SHOT_SIZE), .properties = properties,
                                  .property_count = VGAG3_COUNT(properties)});
}

/* Adds to the score, and shows the number where it was earned. */
static inline void award(struct vg3_game *game, struct vg3_rect where, int points)
{
    const struct vg3_property amount = {"amount", .number = points};
    VG3_spawn(game, game->ofstruct,
              &(struct vg3_spawn){"points", around(where, 2), .properties = &amount,
                                  .property_count = 1});
}

static inline void sound_at(struct vg3_game *game, struct vg3_rect where, const char *name)
{
    VG3_sound(game, name, &(struct vg3_sound){.from = where, .vary = 1});
}

/* Plays a sound that must be heard. */
static inline void play_priority_sound(struct vg3_game *game, const char *name)
{
    VG3_sound(game, name, &(struct vg3_sound){.priority = 1});
}

static inline void draw_halo(struct vg3_game *game, struct vg3_rect rect, int size, uint32_t color)
{
    for (int ring = 4; ring >= 2; ring--) {
        VG3_draw_disc(game, around(rect, size * ring / 8 * 2 + rect.w % 2), VG3_fade(color, 1, 14));
    }
}

#endif
