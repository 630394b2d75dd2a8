#include "host/menu/typewriter.h"

#include "common/macros.h"
#include "host/menu/layout.h"

#include <SDL.h>

int vg3_typewriter_untyped(struct typewriter *typewriter, const struct listing *list,
                           int steps_a_character)
{
    if (steps_a_character <= 0) {
        return 0;
    }
    uint32_t checksum = 0;
    int64_t length = 0;
    for (int i = 0; i < list->count; i++) {
        const struct vg3_menu_row *row = &list->rows[i];
        if (row->kind == VGAG3_ROW_TEXT) {
            checksum = SDL_crc32(checksum, row->label, strlen(row->label));
            length += vg3_row_text_length(row);
        }
    }
    if (checksum != typewriter->checksum) {
        typewriter->checksum = checksum;
        typewriter->steps = 0;
    }
    if (typewriter->is_skipped) {
        typewriter->steps = MAX(typewriter->steps, length * steps_a_character);
    }
    return (int)MAX(0, length - typewriter->steps / steps_a_character);
}
