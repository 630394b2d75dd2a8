#include "host/app/text_field.h"

#include "host/base/utf8.h"

static const char wheel[] = "1234567890.:-abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

void vg3_text_field_open(struct text_field *field, char *target, size_t room)
{
    *field = (struct text_field){.target = target, .room = room};
    SDL_strlcpy(field->text, target, room);
    SDL_StartTextInput();
}

/* Spaces and line ends around pasted text are not meant. */
static void close_field(struct text_field *field, bool is_confirmed)
{
    if (is_confirmed) {
        size_t length = strlen(field->text);
        while (length > 0 && field->text[length - 1] == ' ') {
            field->text[--length] = '\0';
        }
        SDL_strlcpy(field->target, field->text + strspn(field->text, " "), field->room);
    }
    field->target = NULL;
    SDL_StopTextInput();
}

static void append(struct text_field *field, const char *text)
{
    char *end = field->text + strlen(field->text);
    SDL_utf8strlcpy(end, text, field->room - (size_t)(end - field->text));
    for (; *end; end++) {
        *end = (char)((unsigned char)*end < ' ' ? ' ' : *end);
    }
}

static void delete_last(struct text_field *field)
{
    size_t length = strlen(field->text);
    while (length > 0 && utf8_continues(field->text[--length])) {
    }
    field->text[length] = '\0';
}

void vg3_text_field_command(struct text_field *field, enum menu_command command)
{
    const int count = sizeof wheel - 1;
    const char *last = *field->text ? strchr(wheel, field->text[strlen(field->text) - 1]) : NULL;
    int at = last ? (int)(last - wheel) : 0;
    if (command == MENU_CONFIRM || command == MENU_BACK) {
        close_field(field, command == MENU_CONFIRM);
        return;
    }
    if (command != MENU_RIGHT) {
        delete_last(field);
        at = last ? (at + (command == MENU_UP ? 1 : count - 1)) % count : 0;
    }
    if (command != MENU_LEFT) {
        append(field, (char[]){wheel[at], '\0'});
    }
}

bool vg3_text_field_handle(struct text_field *field, const SDL_Event *event)
{
    if (!field->target || (event->type != SDL_TEXTINPUT && event->type != SDL_KEYDOWN)) {
        return false;
    }
    const SDL_Keysym *key = &event->key.keysym;
    if (event->type == SDL_TEXTINPUT) {
        append(field, event->text.text);
    } else if (key->sym == SDLK_BACKSPACE) {
        delete_last(field);
    } else if (key->sym == SDLK_v && key->mod & KMOD_CTRL && !(key->mod & KMOD_ALT)) {
        char *pasted = SDL_GetClipboardText();
        append(field, pasted ? pasted : "");
        SDL_free(pasted);
    } else if (!event->key.repeat &&
               (key->sym == SDLK_RETURN || key->sym == SDLK_KP_ENTER || key->sym == SDLK_ESCAPE)) {
        close_field(field, key->sym != SDLK_ESCAPE);
    }
    return true;
}
