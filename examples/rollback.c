/* Rollback: two peers play one game, each in a world of its own, over a link that delivers inputs
 * late. A peer never waits. It guesses that the other still does what it did last, and when that
 * turns out wrong, it restores the world from before that step and catches up.
 *
 *     cc rollback.c $(pkg-config --cflags --libs vg3obj) -o rollback
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <vgagames3.h>

enum { FRAMES = 600, MAX_DELAY = 8, WINDOW = MAX_DELAY + 1, PUCKS = 12 };

/* The game: each player steers a paddle among bouncing pucks. An input is an angle. */

struct game {
    struct vg3_ofunc *world;
    int angles[2]; /* this step's input */
};

VGAG3_STRUCT(body, (struct vg3_motion, motion), (int32_t, player));

static void run_puck(void *game, struct vg3_ofunc_object *self)
{
    VG3_move(game, self, &((struct body *)self->ostruct)->motion);
}

static void run_paddle(void *vgame, struct vg3_ofunc_object *self)
{
    struct game *game = vgame;
    struct body *body = self->ostruct;
    VG3_aim(&body->motion, game->angles[body->player], 2 * VGAG3_PIXEL);
    VG3_move(game, self, &body->motion);
}

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "puck", VGAG3_STATE(struct body), .f_run = run_puck},
    {.oid = "paddle", VGAG3_STATE(struct body), .f_run = run_paddle},
    {.oid = "wall", VGAG3_STATE(struct body)},
};
static const struct vg3_ofunc_objobjfunc pairs[] = {
    {.oid1 = "puck", .oid2 = "puck", .response = VGAG3_BOUNCE},
    {.oid1 = "puck", .oid2 = "paddle", .response = VGAG3_BOUNCE},
    {.oid1 = "puck", .oid2 = "wall", .response = VGAG3_BOUNCE},
    {.oid1 = "paddle", .oid2 = "wall", .response = VGAG3_SLIDE},
};
VGAG3_PLUGIN(rink, VGAG3_TYPES(types), VGAG3_PAIRS(pairs))

static void require(int success)
{
    if (!success) {
        char text[256];
        VG3_errmsg(text, sizeof text);
        fprintf(stderr, "rollback: %s\n", text);
        exit(EXIT_FAILURE);
    }
}

static struct body *spawn(struct game *game, const char *oid, struct vg3_rect rect)
{
    struct vg3_ofunc_object *object =
        VG3_spawn(game, game->world, &(struct vg3_spawn){.oid = oid, .rect = rect});
    require(object != NULL);
    return object->ostruct;
}

static void start(struct game *game)
{
    game->world = VG3_ofunc_new();
    require(game->world && VG3_plugin_add(game->world, vg3_plugin_rink()) == 0);
    for (int i = 0; i < 2; i++) {
        spawn(game, "wall", (struct vg3_rect){0, 200 * i, 310, 10});
        spawn(game, "wall", (struct vg3_rect){300 * i, 0, 10, 210});
        spawn(game, "paddle", (struct vg3_rect){40 + 200 * i, 120, 24, 24})->player = i;
    }
    for (int i = 0; i < PUCKS; i++) {
        struct body *puck = spawn(game, "puck", (struct vg3_rect){30 + 20 * i, 50, 8, 8});
        VG3_aim(&puck->motion, VG3_random(game->world, 0, 359), 3 * VGAG3_PIXEL);
    }
}

static void step(struct game *game, int angle0, int angle1)
{
    game->angles[0] = angle0;
    game->angles[1] = angle1;
    require(VG3_step(game->world, game) == 0);
}

/* The rollback. */

struct peer {
    struct game game;
    int me;
    int inputs[2][FRAMES]; /* the other's are guesses from `confirmed` on */
    int confirmed;         /* how many of the other's inputs have arrived */
    int frame;             /* how many steps its world has run */
    int rollbacks;
    struct vg3_snapshot before[WINDOW]; /* the world before each of the last steps */
};

static void catch_up(struct peer *peer, int frames)
{
    int *theirs = peer->inputs[!peer->me];
    for (; peer->frame < frames; peer->frame++) {
        const int frame = peer->frame;
        if (frame >= peer->confirmed) {
            theirs[frame] = frame > 0 ? theirs[frame - 1] : 0;
        }
        require(VG3_snapshot(peer->game.world, &peer->before[frame % WINDOW]) == 0);
        step(&peer->game, peer->inputs[0][frame], peer->inputs[1][frame]);
    }
}

/* Takes the other's next input. */
static void receive(struct peer *peer, int angle)
{
    const int frame = peer->confirmed++;
    int *guess = &peer->inputs[!peer->me][frame];
    if (frame < peer->frame && *guess != angle) {
        const struct vg3_snapshot *past = &peer->before[frame % WINDOW];
        require(VG3_restore(peer->game.world, &peer->game, past->bytes, past->size) == 0);
        peer->frame = frame;
        peer->rollbacks++;
    }
    *guess = angle;
}

/* The players and the link are simulated. */

static int played(int player, int frame)
{
    return (frame / (17 + 6 * player) * 137 + 90 * player) % 360;
}

static int arrival(int player, int frame)
{
    return frame + 1 + (frame * 7 + player * 3) % MAX_DELAY;
}

int main(void)
{
    static struct peer peers[2] = {{.me = 0}, {.me = 1}};
    struct game reference; /* has every input on time */
    start(&reference);
    start(&peers[0].game);
    start(&peers[1].game);

    for (int now = 0; now < FRAMES + MAX_DELAY; now++) {
        for (struct peer *peer = peers; peer < peers + 2; peer++) {
            while (peer->confirmed < FRAMES && arrival(!peer->me, peer->confirmed) <= now) {
                receive(peer, played(!peer->me, peer->confirmed));
            }
            if (now < FRAMES) {
                peer->inputs[peer->me][now] = played(peer->me, now);
            }
            catch_up(peer, now < FRAMES ? now + 1 : FRAMES);
        }
        if (now < FRAMES) {
            step(&reference, played(0, now), played(1, now));
        }
    }

    const uint64_t expected_hash = VG3_hash(reference.world);
    int agreed = 1;
    printf("no delay: hash=%016" PRIx64 "\n", expected_hash);
    for (struct peer *peer = peers; peer < peers + 2; peer++) {
        const uint64_t hash = VG3_hash(peer->game.world);
        printf("peer %d:   hash=%016" PRIx64 " rollbacks=%d\n", peer->me, hash, peer->rollbacks);
        agreed &= hash == expected_hash;
        for (int i = 0; i < WINDOW; i++) {
            VG3_snapshot_free(&peer->before[i]);
        }
        VG3_ofunc_free(peer->game.world);
    }
    VG3_ofunc_free(reference.world);
    return agreed ? EXIT_SUCCESS : EXIT_FAILURE;
}
