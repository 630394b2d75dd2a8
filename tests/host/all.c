#include "fixture.h"
#include "suite.h"

Suite *test_suite(void)
{
    Suite *suite = suite_create("host");
    add_binding_tests(suite);
    add_camera_tests(suite);
    add_command_tests(suite);
    add_drawing_tests(suite);
    add_ending_tests(suite);
    add_game_tests(suite);
    add_input_tests(suite);
    add_loop_tests(suite);
    add_music_tests(suite);
    add_menu_tests(suite);
    add_menu_style_tests(suite);
    add_room_tests(suite);
    add_sheet_tests(suite);
    add_setting_tests(suite);
    add_sound_tests(suite);
    add_sprite_tests(suite);
    add_text_tests(suite);
    add_stick_tests(suite);
    add_view_tests(suite);
    add_transparency_tests(suite);
    return suite;
}
