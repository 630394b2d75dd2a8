#include "host/input/pointers.h"

#include "common/macros.h"

#include <string.h>

static struct vg3_point within_screen(const struct pointers *pointers, struct vg3_point point)
{
    return (struct vg3_point){MAX(0, MIN(point.x, pointers->width - 1)),
                              MAX(0, MIN(point.y, pointers->height - 1))};
}

void vg3_pointers_put(struct pointers *pointers, int player, struct pointer_place place)
{
    place.point = place.is_in_world ? place.point : within_screen(pointers, place.point);
    pointers->of_player[player] = (struct pointer){.place = place, .is_active = true};
}

void vg3_pointers_put_mouse(struct pointers *pointers, struct pointer_place place)
{
    pointers->mouse = place;
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        if (pointers->mouse_players >> player & 1) {
            vg3_pointers_put(pointers, player, place);
        }
    }
}

static struct vg3_point in_world(const struct pointer_mapping *mapping, int player,
                                 struct pointer_place place)
{
    return place.is_in_world ? place.point : mapping->to_world(mapping->game, player, place.point);
}

static struct vg3_point on_screen(const struct pointers *pointers,
                                  const struct pointer_mapping *mapping, int player)
{
    const struct pointer_place place = pointers->of_player[player].place;
    return place.is_in_world
               ? within_screen(pointers, mapping->to_screen(mapping->game, player, place.point))
               : place.point;
}

static void push_along(int *pixel, int *fraction, int distance, int size)
{
    const int wanted = *pixel * VGAG3_FULL + *fraction + distance;
    const int reached = MAX(0, MIN(wanted, (size - 1) * VGAG3_FULL));
    *pixel = reached / VGAG3_FULL;
    *fraction = reached % VGAG3_FULL;
}

void vg3_pointers_push(struct pointers *pointers, const struct pointer_mapping *mapping, int player,
                       struct vg3_point stick)
{
    struct pointer *pointer = &pointers->of_player[player];
    struct vg3_point point = pointer->is_active
                                 ? on_screen(pointers, mapping, player)
                                 : (struct vg3_point){pointers->width / 2, pointers->height / 2};
    push_along(&point.x, &pointer->fraction.x, stick.x * pointers->speed, pointers->width);
    push_along(&point.y, &pointer->fraction.y, stick.y * pointers->speed, pointers->height);
    pointer->place = (struct pointer_place){.point = point};
    pointer->is_active = true;
}

void vg3_pointers_write(const struct pointers *pointers, const struct pointer_mapping *mapping,
                        struct vg3_input *input)
{
    const struct vg3_point mouse = in_world(mapping, VGAG3_ANY_PLAYER, pointers->mouse);
    input->pointer_x = mouse.x;
    input->pointer_y = mouse.y;
    memset(input->pointers, 0, sizeof input->pointers);
    for (int player = 0; player < VGAG3_PLAYERS; player++) {
        if (pointers->of_player[player].is_active) {
            input->pointers[player] = (struct vg3_pointer){
                .world = in_world(mapping, player, pointers->of_player[player].place),
                .screen = on_screen(pointers, mapping, player),
                .active = 1};
        }
    }
}
