/* The one error that the API alone would take two billion calls to provoke. */
#include <limits.h>

#include "core/events/subscriptions.h"
#include "support/harness.h"

static void ignore(void *vgame, const struct vg3_event *event, void *context)
{
    (void)vgame, (void)event, (void)context;
}

TEST(a_subscription_handle_is_never_given_twice)
{
    const struct vg3_subscription subscription = {.f_event = ignore};
    struct vg3_ofunc *world = VG3_ofunc_new();
    world->subscriptions->last_handle = INT_MAX - 1;
    EXPECT_EQ(VG3_subscribe(world, &subscription), INT_MAX);
    EXPECT_OK(VG3_unsubscribe(world, INT_MAX));
    EXPECT_FAILS(VG3_subscribe(world, &subscription), EOVERFLOW, "handles");
    VG3_ofunc_free(world);
}
