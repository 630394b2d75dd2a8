/* The component in which the host keeps a tile's picture. The core leaves it out of a digest. */
#ifndef VG3_PICTURE_COMPONENT_H
#define VG3_PICTURE_COMPONENT_H

#define PICTURE_COMPONENT "vg3.picture"

#endif
