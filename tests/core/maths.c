/* Integer maths, against floating point and against their own symmetries. */
#include "support/harness.h"

#include <limits.h>

enum { TURN = 360 * VGAG3_DEGREE };

/* Right to about 1e-15. The tests link no maths library. */
static double sine_of(double angle)
{
    while (angle > TURN / 4.0) {
        angle = angle > TURN * 0.75 ? angle - TURN : TURN / 2.0 - angle;
    }
    const double x = angle * 3.14159265358979323846 / (TURN / 2.0);
    double sum = 0, term = x;
    for (int power = 1; power < 40; power += 2) {
        sum += term;
        term *= -x * x / ((power + 1) * (power + 2));
    }
    return sum;
}

static int roll_any(struct dice *dice)
{
    return roll(dice, -(1 << 30), (1 << 30) - 1) * 2 / (1 << roll(dice, 0, 30)) + roll(dice, 0, 1);
}

static void check_sine(int angle, int size)
{
    const double error = VG3_sin(angle, size) - size * sine_of((angle % TURN + TURN) % TURN);
    EXPECT(error < 0.50001 && error > -0.50001);
}

TEST(each_sine_is_the_nearest_number)
{
    for (int angle = 0; angle <= TURN / 4; angle++) {
        check_sine(angle, INT_MAX);
    }
    EXPECT_EQ(VG3_sin(30 * VGAG3_DEGREE, 5), 3);
    EXPECT_EQ(VG3_cos(120 * VGAG3_DEGREE, INT_MAX), -(1 << 30));
    EXPECT_EQ(VG3_sin(-90 * VGAG3_DEGREE, INT_MIN), INT_MAX);
    EXPECT_EQ(VG3_cos(INT_MIN, 1000), VG3_cos(INT_MIN % TURN, 1000));
    EXPECT_EQ(VG3_cos(INT_MAX, 1000), VG3_cos(INT_MAX % TURN, 1000));
}

static void check_random_numbers(struct dice *dice)
{
    for (int i = 0; i < 500; i++) {
        const int angle = roll_any(dice) / 2, size = roll_any(dice) | 1;
        check_sine(angle, size);
        EXPECT_EQ(VG3_sin(-angle, size), -VG3_sin(angle, size));
        EXPECT_EQ(VG3_sin(angle, -size), -VG3_sin(angle, size));
        EXPECT_EQ(VG3_cos(angle, size), VG3_sin(TURN / 4 - angle, size));

        const int x = roll_any(dice) | 1, y = roll_any(dice) | 1, found = VG3_angle(x, y);
        const uint64_t square = (uint64_t)((int64_t)x * x) + (uint64_t)((int64_t)y * y);
        const uint64_t length = (uint64_t)VG3_length(x, y);
        EXPECT(length * length <= square && square < (length + 1) * (length + 1));
        EXPECT_EQ(VG3_sqrt((int64_t)square), length);
        /* The vector lies between the directions half a unit to either side. */
        for (int side = -1; side <= 1; side += 2) {
            const double edge = found + side * 0.500001;
            EXPECT(side * (x * sine_of(edge) - y * sine_of(edge + TURN / 4.0)) > 0);
        }
        EXPECT_EQ(VG3_angle(x, -y), (TURN - found) % TURN);
        EXPECT_EQ(VG3_angle(-y, x), (found + TURN / 4) % TURN);
    }
}

TEST(random_numbers_have_the_nearest_results_and_mirror_exactly)
{
    for_each_seed(20, check_random_numbers);
}

TEST(each_angle_comes_back_from_its_vector)
{
    for (int angle = 0; angle < TURN; angle += 7) {
        EXPECT_EQ(VG3_angle(VG3_cos(angle, 1000000), VG3_sin(angle, 1000000)), angle);
    }
    EXPECT_EQ(VG3_angle(0, 0), 0);
    EXPECT_EQ(VG3_angle(0, 1), 90 * VGAG3_DEGREE);
    EXPECT_EQ(VG3_angle(INT_MIN, INT_MIN), 225 * VGAG3_DEGREE);
    EXPECT_EQ(VG3_angle(INT_MAX, -1), 0);
}

TEST(roots_are_right_at_the_ends_and_around_squares)
{
    for (int64_t root = 1; root < 3037000499; root += root / 64 + 1) {
        EXPECT_EQ(VG3_sqrt(root * root), root);
        EXPECT_EQ(VG3_sqrt(root * root - 1), root - 1);
    }
    EXPECT_EQ(VG3_sqrt(INT64_MAX), 3037000499);
    EXPECT_EQ(VG3_length(INT_MIN, INT_MIN), 3037000499);
    EXPECT_FAILS(VG3_sqrt(-1), EINVAL, "value");
}

/* Recordings depend on these numbers. The sum is that of the first release. */
TEST(aiming_keeps_its_results)
{
    uint64_t sum = 0;
    for (int degrees = -400; degrees <= 400; degrees++) {
        for (int speed = VGAG3_MAX_VELOCITY; speed != 0; speed = speed / 5 * -4) {
            struct vg3_motion motion = {0};
            EXPECT_OK(VG3_aim(&motion, degrees, speed));
            sum = (sum * 31 + (uint32_t)motion.vx) * 31 + (uint32_t)motion.vy;
        }
    }
    EXPECT(sum == UINT64_C(0x515a77ef226f7dc4));
}

TEST(a_centre_is_the_middle_pixel_or_the_later_of_two)
{
    const struct vg3_point centre = VG3_centre((struct vg3_rect){-7, 10, 5, 4});
    EXPECT_EQ(centre.x, -5);
    EXPECT_EQ(centre.y, 12);
}
