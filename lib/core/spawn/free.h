/* Freeing instances. It cannot fail, and is safe at any moment. */
#ifndef VG3_FREE_H
#define VG3_FREE_H

#include "core/objects/instance_list.h"

struct pending_frees {
    unsigned depth;      /* of f_free calls inside f_free calls */
    ARRAY(uint32_t) ids; /* whose f_free waits for the outermost to return */
};

/* Takes an instance out of everything, and releases it if it is managed. It calls no f_free. */
void vg3_unlist(struct vg3_ofunc_object *object);

#endif
