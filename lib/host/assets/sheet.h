/* The frames and tags of a sprite sheet, from the JSON file that Aseprite exports with it. */
#ifndef VG3_SHEET_H
#define VG3_SHEET_H

#include "common/name_map.h"
#include "host/base/arena.h"

#include <vgagames3.h>

struct sheet_frame {
    struct vg3_rect source; /* in the picture; empty if all was trimmed */
    struct vg3_rect
        in_full;   /* x, y: where that lies in the untrimmed frame; w, h: the size of that */
    int64_t start; /* in milliseconds from the sheet's first frame */
};

struct sheet_tag {
    size_t first, last; /* frames */
    bool is_reversed, is_ping_pong;
    int repeats; /* 0: for ever; each way of a ping-pong counts as one */
};

/* All zero is no sheet. */
struct sheet {
    struct arena arena;
    struct sheet_frame *frames; /* one more, whose `start` is the end of the last */
    size_t frame_count;
    struct vg3_point largest; /* of the untrimmed frames */
    struct name_map tags;     /* "" is all frames */
};

/* Fills an empty sheet, or fails and leaves it empty. */
int vg3_sheet_read(struct sheet *sheet, const char *path);
void vg3_sheet_free(struct sheet *sheet);

/* Returns for how many milliseconds a tag plays before it stays on its last frame. */
int64_t vg3_tag_length(const struct sheet *sheet, const struct sheet_tag *tag);

/* Returns the frame that shows so many milliseconds after a tag has begun. */
const struct sheet_frame *vg3_tag_frame(const struct sheet *sheet, const struct sheet_tag *tag,
                                        int64_t time, bool once);

#endif
