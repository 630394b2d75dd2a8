#include "host/draw/camera_record.h"

#include <stdbool.h>
#include <string.h>

#define RECORDED_VIEWS "host.cameras"
#define PREFIX "host.camera#." /* with the view's number for the # */

enum { NUMBER_AT = sizeof PREFIX - 3, NAME_SIZE = 32 };

/* A double is stored as a number of these parts. It is never above LARGEST in size. */
static const double PARTS = 1 << 20;
static const double LARGEST = 1.5 * VGAG3_MAX_COORDINATE;

#define SETTING(NAME)                                                                              \
    {                                                                                              \
        PREFIX #NAME, offsetof(struct camera_record, settings.NAME), false                         \
    }
#define STATE(NAME)                                                                                \
    {                                                                                              \
        PREFIX "now." #NAME, offsetof(struct camera_record, state.NAME), true                      \
    }

/* Saves hold these names. */
static const struct member {
    char name[NAME_SIZE];
    size_t offset;
    bool is_double; /* or else it has 32 bits */
} members[] = {
    SETTING(follow[0]),
    SETTING(follow[1]),
    SETTING(follow[2]),
    SETTING(follow[3]),
    SETTING(area.x),
    SETTING(area.y),
    SETTING(area.w),
    SETTING(area.h),
    SETTING(offset.x),
    SETTING(offset.y),
    SETTING(dead_zone.x),
    SETTING(dead_zone.y),
    SETTING(look_ahead.x),
    SETTING(look_ahead.y),
    SETTING(smoothing),
    SETTING(bounds.x),
    SETTING(bounds.y),
    SETTING(bounds.w),
    SETTING(bounds.h),
    SETTING(zoom),
    SETTING(min_zoom),
    SETTING(margin),
    SETTING(screen.x),
    SETTING(screen.y),
    SETTING(screen.w),
    SETTING(screen.h),
    SETTING(players),
    SETTING(minimap),
    STATE(centre.x),
    STATE(centre.y),
    STATE(zoom),
    STATE(target.x),
    STATE(target.y),
    STATE(anchor.x),
    STATE(anchor.y),
    STATE(lead.x),
    STATE(lead.y),
    {PREFIX "now.followed", offsetof(struct camera_record, state.followed), false},
};

static struct member member_of(int view, size_t index)
{
    struct member member = members[index];
    member.name[NUMBER_AT] = (char)('0' + view);
    return member;
}

unsigned int vg3_recorded_views(const struct vg3_ofunc *world)
{
    return (unsigned int)VG3_var(world, RECORDED_VIEWS) % (1U << VGAG3_VIEWS);
}

void vg3_camera_record_read(const struct vg3_ofunc *world, int view, struct camera_record *record)
{
    *record = (struct camera_record){0};
    for (size_t index = 0; index < VGAG3_COUNT(members); index++) {
        const struct member member = member_of(view, index);
        const int64_t value = VG3_var(world, member.name);
        if (member.is_double) {
            const double number = fmax(-LARGEST, fmin((double)value / PARTS, LARGEST));
            memcpy((char *)record + member.offset, &number, sizeof number);
        } else {
            memcpy((char *)record + member.offset, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
        }
    }
}

static int64_t value_of(const struct camera_record *record, const struct member *member)
{
    if (member->is_double) {
        double number;
        memcpy(&number, (const char *)record + member->offset, sizeof number);
        return llround(number * PARTS);
    }
    int32_t number;
    memcpy(&number, (const char *)record + member->offset, sizeof number);
    return number;
}

/* Setting a variable to 0 would make it, which can fail. */
static int change(struct vg3_ofunc *world, const char *name, int64_t value)
{
    return VG3_var(world, name) == value ? 0 : VG3_var_set(world, name, value);
}

/* Writes the members from an offset on. */
static int write_members(struct vg3_ofunc *world, int view, const struct camera_record *record,
                         size_t first_offset)
{
    for (size_t index = 0; index < VGAG3_COUNT(members); index++) {
        const struct member member = member_of(view, index);
        if (member.offset >= first_offset &&
            change(world, member.name, value_of(record, &member)) < 0) {
            return -1;
        }
    }
    return 0;
}

int vg3_camera_record_write(struct vg3_ofunc *world, int view, const struct camera_record *record)
{
    const int result = write_members(world, view, record ? record : &(struct camera_record){0}, 0);
    const unsigned int others = vg3_recorded_views(world) & ~(1U << view);
    const unsigned int own = record && result == 0 ? 1U << view : 0;
    return change(world, RECORDED_VIEWS, others | own) < 0 ? -1 : result;
}

int vg3_camera_state_write(struct vg3_ofunc *world, int view, const struct camera_state *state)
{
    return write_members(world, view, &(struct camera_record){.state = *state},
                         offsetof(struct camera_record, state));
}
