/* The version macros, and plug-ins of other releases. */
#include <stdio.h>

#include "support/harness.h"

TEST(the_version_is_the_same_in_all_its_forms)
{
    char text[32];
    (void)snprintf(text, sizeof text, "%d.%d.%d", VG3_version() / 10000, VG3_version() / 100 % 100,
                   VG3_version() % 100);
    EXPECT_TEXT(text, VGAG3_VERSION_TEXT);
#ifdef PACKAGE_VERSION
    EXPECT_TEXT(text, PACKAGE_VERSION);
#endif
}

TEST(a_plugin_of_a_newer_release_is_refused)
{
    struct vg3_ofunc *world = VG3_ofunc_new();
    struct vg3_plugin plugin = {.abi = VGAG3_ABI, .version = VGAG3_VERSION + 100};
    EXPECT_FAILS(VG3_plugin_add(world, &plugin), ENOEXEC, "update the library");
    plugin.version = VGAG3_VERSION + 1; /* a patch release adds no fields */
    EXPECT_OK(VG3_plugin_add(world, &plugin));
    VG3_ofunc_free(world);
}
