/* Typing a line of text with the keyboard, or letter by letter with a gamepad. */
#ifndef VG3_HOST_TEXT_FIELD_H
#define VG3_HOST_TEXT_FIELD_H

#include "host/menu/local_menu.h"

#include <SDL.h>

enum { TEXT_FIELD_SIZE = 260 };

struct text_field {
    char *target; /* gets the text when it is confirmed; NULL: nothing is being typed */
    size_t room;
    char text[TEXT_FIELD_SIZE];
};

/* `room` is at most TEXT_FIELD_SIZE. */
void vg3_text_field_open(struct text_field *field, char *target, size_t room);

/* Up and down change the last character, right adds one and left deletes it. */
void vg3_text_field_command(struct text_field *field, enum menu_command command);

/* Returns whether it has used the event. */
bool vg3_text_field_handle(struct text_field *field, const SDL_Event *event);

#endif
