/* Sunnyboy bounces off walls: the struck axis turns round, and his move goes on with CONTINUE. */
#include <vgagames3.h>

static const struct vg3_ofunc_objobjfunc pairs[] = {{"sunnyboy", "wall", .response = VGAG3_BOUNCE}};

VGAG3_PLUGIN(sunnyboy_wall, VGAG3_PAIRS(pairs))
