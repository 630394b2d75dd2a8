/* Built games and plug-ins depend on these sizes. A new field takes the place of reserved words,
 * and leaves the numbers here as they are. */
#include <stddef.h>
#include <vg3obj-host.h>

#define PIN(what, on_32_bits, on_64_bits)                                                          \
    _Static_assert((what) == (sizeof(void *) == 4 ? (on_32_bits) : (on_64_bits)),                  \
                   #what " has changed, which breaks built games and plug-ins")

PIN(sizeof(struct vg3_action), 40, 80);
PIN(sizeof(struct vg3_burst), 60, 88);
PIN(sizeof(struct vg3_camera), 144, 176);
PIN(sizeof(struct vg3_config), _Alignof(struct vg3_config) == 8 ? 224 : 220, 408);
PIN(sizeof(struct vg3_input), 424, 552);
PIN(sizeof(struct vg3_level_options), 48, 96);
PIN(sizeof(struct vg3_menu), 56, 104);
PIN(sizeof(struct vg3_menu_page), 56, 88);
PIN(sizeof(struct vg3_menu_row), 68, 96);
PIN(sizeof(struct vg3_menu_style), 132, 208);
PIN(sizeof(struct vg3_music), 24, 40);
PIN(sizeof(struct vg3_setting), 48, 80);
PIN(sizeof(struct vg3_sound), 60, 88);
PIN(sizeof(struct vg3_sprite), 88, 120);
PIN(sizeof(struct vg3_text), 64, 96);
PIN(sizeof(struct vg3_text_size), 24, 32);

/* Only the library allocates a game, so that can grow at its end. Its first word must stay a
 * pointer, which is how the core tells a game that was passed by mistake from a world. */
_Static_assert(offsetof(struct vg3_game, ofstruct) == 0, "a game must start with its world");
PIN(offsetof(struct vg3_game, input), 8, 16);
PIN(offsetof(struct vg3_game, context), 432, 568);
