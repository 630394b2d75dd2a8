/* Worked cases of the move rules. The log has a word for each callback: the thing's number, the
 * side that was struck, and "i" if the two overlapped. */
#include "support/single-mover.h"

TEST(one_pixel_a_call)
{
    begin(RECT(0, 0, 10, 10), 100, 0);
    EXPECT_TEXT(move(10, 5), "NOOP at 5 0 delta 100 0 rem 0 0");
    EXPECT_LOG("");
}

TEST(slow_movers_arrive_as_far_left_as_right)
{
    begin(RECT(0, 0, 10, 10), 7, -7);
    EXPECT_TEXT(move(3, 100), "NOOP at 2 -2 delta 7 -7 rem 100 -100");
    EXPECT_LOG("");
}

TEST(the_manuals_wall_bounce)
{
    begin(RECT(0, 0, 10, 10), 100, 0);
    thing(BOUNCE, RECT(15, 0, 10, 10));
    EXPECT_TEXT(move(100, 1), "NOOP at 1 0 delta -100 0 rem 0 0");
    EXPECT_LOG("1L");
}

TEST(the_manuals_shot_both_die)
{
    begin(RECT(0, 0, 10, 10), 100, 0);
    thing(KILL, RECT(15, 4, 2, 2));
    EXPECT_TEXT(move(100, 1), "DEAD");
    EXPECT_LOG("1L");
}

TEST(a_fast_shot_meets_a_thin_wall)
{
    begin(RECT(0, 0, 2, 2), 100, 0);
    thing(HIT, RECT(3000, -50, 1, 100));
    EXPECT_TEXT(move(50000, 1), "HIT at 2998 0 delta 100 0 rem 0 0");
    EXPECT_LOG("1L");
}

TEST(the_nearer_of_two_though_it_is_the_younger)
{
    begin(RECT(0, 0, 2, 2), 100, 0);
    thing(HIT, RECT(60, 0, 5, 5));
    thing(HIT, RECT(30, 0, 5, 5));
    EXPECT_TEXT(move(1000, 1), "HIT at 28 0 delta 100 0 rem 0 0");
    EXPECT_LOG("2L");
}

TEST(moving_along_a_floor_touches_nothing)
{
    begin(RECT(0, 0, 10, 10), 100, 0);
    thing(STOP, RECT(0, 10, 100, 10));
    EXPECT_TEXT(move(300, 1), "NOOP at 30 0 delta 100 0 rem 0 0");
    EXPECT_LOG("");
}

TEST(a_diagonal_into_a_corner_strikes_the_top_as_x_steps_first)
{
    begin(RECT(0, 0, 10, 10), 100, 100);
    thing(BOUNCE, RECT(10, 10, 10, 10));
    EXPECT_TEXT(move(10, 1), "NOOP at 1 0 delta 100 -100 rem 0 0");
    EXPECT_LOG("1T");
}

TEST(a_seam_is_one_bounce_off_the_wider_contact)
{
    begin(RECT(10, 0, 10, 10), 0, 100);
    thing(BOUNCE, RECT(-3, 15, 16, 16));
    thing(BOUNCE, RECT(13, 15, 16, 16));
    EXPECT_TEXT(move(100, 1), "NOOP at 10 1 delta 0 -100 rem 0 0");
    EXPECT_LOG("2T");
}

TEST(moving_over_seams_under_gravity_does_not_snag)
{
    begin(RECT(0, 0, 10, 10), 100, 100);
    thing(SLIDE, RECT(0, 10, 16, 16));
    thing(SLIDE, RECT(16, 10, 16, 16));
    thing(SLIDE, RECT(32, 10, 16, 16));
    EXPECT_TEXT(move(100, 3), "HALFSTOP at 30 0 delta 100 100 rem 0 0");
    EXPECT_LOG("1T 1T 2T");
}

TEST(a_corridor_that_fits_exactly_is_no_trap)
{
    begin(RECT(0, 0, 10, 10), 100, 100);
    thing(BOUNCE, RECT(-10, -10, 10, 100));
    thing(BOUNCE, RECT(10, -10, 10, 100));
    EXPECT_TEXT(move(30, 1), "NOOP at 0 3 delta -100 100 rem 0 0");
    EXPECT_LOG("2L 1R 2L");
}

TEST(an_inner_corner_turns_both_axes)
{
    begin(RECT(0, 0, 10, 10), 100, 100);
    thing(BOUNCE, RECT(12, -20, 5, 40));
    thing(BOUNCE, RECT(-20, 12, 32, 5));
    EXPECT_TEXT(move(50, 1), "NOOP at 0 0 delta -100 -100 rem 0 0");
    EXPECT_LOG("1L 2T");
}

TEST(sliding_into_an_inner_corner)
{
    begin(RECT(0, 0, 10, 10), 100, 50);
    thing(SLIDE, RECT(20, -20, 5, 40));
    thing(SLIDE, RECT(-20, 12, 40, 5));
    EXPECT_TEXT(move(200, 1), "FULLSTOP at 10 2 delta 100 50 rem 0 0");
    EXPECT_LOG("2T 1L");
}

TEST(continue_without_turning_slides_and_kills_nobody)
{
    begin(RECT(0, 0, 10, 10), 100, 50);
    thing(PRESS, RECT(12, -20, 5, 60));
    EXPECT_TEXT(move(100, 1), "HALFSTOP at 2 5 delta 100 50 rem 0 0");
    EXPECT_LOG("1L");
}

TEST(spawned_in_a_wall_heading_out_moves_out)
{
    begin(RECT(0, 0, 10, 10), -100, 0);
    thing(BOUNCE, RECT(7, -20, 20, 60));
    EXPECT_TEXT(move(20, 3), "NOOP at -6 0 delta -100 0 rem 0 0");
    EXPECT_LOG("10i 10i");
}

TEST(spawned_in_a_wall_heading_in_turns_once)
{
    begin(RECT(0, 0, 10, 10), 100, 0);
    thing(BOUNCE, RECT(7, -20, 20, 60));
    EXPECT_TEXT(move(20, 3), "NOOP at -6 0 delta -100 0 rem 0 0");
    EXPECT_LOG("1Li 10i");
}

TEST(crushed_between_two_walls)
{
    begin(RECT(0, 0, 10, 10), 100, 0);
    thing(BOUNCE, RECT(-19, -20, 20, 60));
    thing(BOUNCE, RECT(9, -20, 20, 60));
    EXPECT_TEXT(move(600, 1), "CATCHED at 0 0 delta 100 0 rem 0 0");
    EXPECT_LOG("10i 2Li 1Ri");
}

TEST(pinched_between_a_wall_and_a_pebble_it_slides_out)
{
    begin(RECT(0, 0, 10, 10), 100, 100);
    thing(BOUNCE, RECT(10, -50, 10, 100));
    thing(BOUNCE, RECT(-1, 4, 2, 2));
    EXPECT_TEXT(move(100, 1), "NOOP at -5 10 delta -100 100 rem 0 0");
    EXPECT_LOG("20i 1L 2Ri 1L 2Ri 1L");
}

TEST(caught_wins_over_fullstop)
{
    begin(RECT(0, 0, 10, 10), 100, 100);
    thing(SLIDE, RECT(-20, 10, 60, 10));
    thing(BOUNCE, RECT(9, -20, 20, 30));
    thing(SLIDE, RECT(-19, -20, 20, 30));
    EXPECT_TEXT(move(100, 1), "CATCHED at 0 0 delta -100 100 rem 0 0");
    EXPECT_LOG("2Li 3Ri 1T");
}

TEST(a_block_does_not_hide_the_other_start_overlaps)
{
    begin(RECT(0, 0, 10, 10), 0, 100);
    thing(SLIDE, RECT(-20, 9, 60, 10));
    thing(COIN, RECT(4, -1, 2, 2));
    EXPECT_TEXT(move(10, 1), "HALFSTOP at 0 0 delta 0 100 rem 0 0");
    EXPECT_LOG("1Ti 20i");
}

TEST(a_tie_for_the_nearest_side_goes_to_the_top)
{
    begin(RECT(0, 0, 10, 10), 100, 100);
    thing(PASS, RECT(8, 8, 20, 20));
    EXPECT_TEXT(move(0, 1), "NOOP at 0 0 delta 100 100 rem 0 0");
    EXPECT_LOG("1Ti");
}

TEST(a_mover_at_rest_learns_what_lies_on_it)
{
    begin(RECT(0, 0, 10, 10), 0, 0);
    thing(PASS, RECT(5, 5, 2, 2));
    thing(HIT, RECT(8, 8, 4, 4));
    EXPECT_TEXT(move(0, 1), "HIT at 0 0 delta 0 0 rem 0 0");
    EXPECT_LOG("10i 20i");
}

TEST(a_zone_is_reported_once_a_call)
{
    begin(RECT(0, 0, 10, 10), 100, 0);
    thing(UNCOUNTED, RECT(12, 0, 40, 10));
    EXPECT_TEXT(move(200, 2), "NOOP at 40 0 delta 100 0 rem 0 0");
    EXPECT_LOG("1L 10i");
}

TEST(coins_are_collected_in_the_order_met)
{
    begin(RECT(0, 0, 10, 10), 100, 0);
    thing(COIN, RECT(40, 2, 4, 4));
    thing(COIN, RECT(20, 2, 4, 4));
    thing(UNPAIRED, RECT(25, 0, 10, 10));
    thing(COIN, RECT(30, 2, 4, 4));
    EXPECT_TEXT(move(500, 1), "NOOP at 50 0 delta 100 0 rem 0 0");
    EXPECT_LOG("2L 4L 1L");
}

TEST(a_one_way_platform_lets_a_jump_through)
{
    begin(RECT(0, 20, 10, 10), 0, -100);
    thing(ONEWAY, RECT(-10, 10, 40, 2));
    EXPECT_TEXT(move(100, 3), "NOOP at 0 -10 delta 0 -100 rem 0 0");
    EXPECT_LOG("1B 1Bi");
}

TEST(and_holds_a_fall)
{
    begin(RECT(0, -20, 10, 10), 0, 100);
    thing(ONEWAY, RECT(-10, 10, 40, 2));
    EXPECT_TEXT(move(500, 1), "HALFSTOP at 0 0 delta 0 100 rem 0 0");
    EXPECT_LOG("1T");
}

TEST(outside_the_trees_area_at_negative_coordinates)
{
    begin(RECT(-5000, -5000, 10, 10), -100, 0);
    thing(STOP, RECT(-5015, -5000, 10, 10));
    EXPECT_TEXT(move(100, 1), "FULLSTOP at -5005 -5000 delta -100 0 rem 0 0");
    EXPECT_LOG("1R");
}

TEST(what_a_callback_creates_is_solid_at_once)
{
    begin(RECT(0, 0, 10, 10), 100, 0);
    thing(SPLIT, RECT(12, 0, 5, 10));
    EXPECT_TEXT(move(200, 1), "NOOP at -5 0 delta -100 0 rem 0 0");
    EXPECT_LOG("1L 2L");
}

TEST(a_callback_frees_the_mover_and_forgets_to_say_so)
{
    begin(RECT(0, 0, 10, 10), 100, 0);
    thing(KILL_AND_HIT, RECT(12, 0, 5, 10));
    EXPECT_TEXT(move(100, 1), "DEAD");
    EXPECT_LOG("1L");
}

TEST(a_portal)
{
    begin(RECT(0, 0, 10, 10), 100, 35);
    thing(PORTAL, RECT(12, 0, 5, 10));
    EXPECT_TEXT(move(100, 1), "HIT at 102 1 delta 100 35 rem 0 0");
    EXPECT_LOG("1L");
}

TEST(a_callbacks_error)
{
    begin(RECT(0, 0, 10, 10), 100, 0);
    thing(ERROR, RECT(12, 0, 5, 10));
    EXPECT_TEXT(move(100, 1), "ERROR");
    EXPECT_LOG("1L");
}

TEST(a_delta_out_of_range)
{
    begin(RECT(0, 0, 10, 10), 101, 0);
    EXPECT_TEXT(move(10, 1), "ERROR");
    EXPECT_LOG("");
}
