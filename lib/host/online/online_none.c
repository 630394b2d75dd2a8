/* For the browser, which has no sockets. Nothing but the first is ever called. */
#include "host/online/online.h"

struct online *vg3_online_new(const struct online_start *start)
{
    (void)start;
    return FAIL_NULL(ENOSYS, "a game in the browser cannot play online");
}

const struct online_state *vg3_online_state(const struct online *online)
{
    (void)online;
    return NULL;
}

void vg3_online_receive(struct online *online)
{
    (void)online;
}

void vg3_online_send(struct online *online)
{
    (void)online;
}

void vg3_online_start_now(struct online *online)
{
    (void)online;
}

void vg3_online_leave(struct online *online, bool has_failed)
{
    (void)online, (void)has_failed;
}

int vg3_online_finish(struct online *online)
{
    (void)online;
    return 0;
}
