/* sky: the backdrop. It fades from `top` to `bottom`, with `stars` and banks of cloud. */
#include "common.h"

enum { BANDS = 14, BANKS = 3, PUFF_SPACING = 34, MOST_STARS = 1000 };

VGAG3_STRUCT(sky, (uint32_t, top, bottom), (int32_t, stars));

static int init(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    (void)game;
    const struct vg3_property *top = VG3_property(spawn, "top");
    const struct vg3_property *bottom = VG3_property(spawn, "bottom");
    *(struct sky *)self->ostruct =
        (struct sky){top ? (uint32_t)top->number : INK, bottom ? (uint32_t)bottom->number : VIOLET,
                     VG3_property_int(spawn, "stars", 70)};
    return 0;
}

static uint32_t blend(uint32_t from, uint32_t to, int part, int whole)
{
    uint32_t color = 0xff000000;
    for (int shift = 0; shift < 24; shift += 8) {
        const int a = (int)(from >> shift & 0xff), b = (int)(to >> shift & 0xff);
        color |= (uint32_t)(a + (b - a) * part / whole) << shift;
    }
    return color;
}

/* Returns the same number below `limit` for the same `seed`. */
static int hash_below(int seed, int limit)
{
    uint32_t bits = (uint32_t)seed * 2654435761U;
    bits = (bits ^ bits >> 15) * 2246822519U;
    return (int)((bits >> 8) % (uint32_t)limit);
}

/* Nearer banks are lower, darker and faster. */
static void draw_bank(struct vg3_game *game, const struct sky *sky, int bank)
{
    const struct vg3_rect view = VG3_view(game);
    const uint32_t color = blend(sky->bottom, sky->top, bank, BANKS + 2);
    const int drift = (ticks(game) / 2 + view.x) / (14 - 3 * bank);
    const int top = view.h - 100 + 24 * bank;
    for (int pass = 0; pass < 2; pass++) { /* a lit rim, and then the body over it */
        for (int puff = drift / PUFF_SPACING - 3; puff * PUFF_SPACING - drift < view.w; puff++) {
            const int seed = puff * BANKS + bank, size = 52 + hash_below(seed, 30);
            VG3_draw_disc(game,
                          (struct vg3_rect){puff * PUFF_SPACING - drift,
                                            top + hash_below(~seed, 20) + 2 * pass, size,
                                            size * 3 / 4},
                          pass ? color : blend(color, sky->bottom, 2, 3));
        }
    }
    VG3_draw_box(game, (struct vg3_rect){0, top + 30, view.w, view.h - top - 30}, color);
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    const struct sky *sky = self->ostruct;
    const struct vg3_rect view = VG3_view(game);
    for (int y = 0; y < view.h; y++) {
        const int band = (y + y % 2 * 5) * (BANDS + 2) / view.h; /* odd rows lead, as a dither */
        VG3_draw_box(game, (struct vg3_rect){0, y, view.w, 1},
                     blend(sky->top, sky->bottom, band < BANDS ? band : BANDS, BANDS));
    }
    for (int star = 1; star <= sky->stars && star <= MOST_STARS; star++) {
        const int x = (hash_below(star, view.w) + view.w - view.x / 16 % view.w) % view.w;
        const int light = 50 + wave(2 * ticks(game) + 37 * star, 35);
        VG3_draw_box(game, (struct vg3_rect){x, hash_below(-star, view.h), 1, 1},
                     VG3_fade(WHITE, light, 140));
    }
    for (int bank = 1; bank <= BANKS; bank++) {
        draw_bank(game, sky, bank);
    }
}

static const struct vg3_ofunc_objfunc types[] = {{
    "sky",
    VGAG3_STATE(struct sky),
    .f_init = init,
    .f_draw = draw,
    .drawlevel = VGAG3_DRAW_BACKDROP,
}};

VGAG3_PLUGIN(sky, VGAG3_TYPES(types))
