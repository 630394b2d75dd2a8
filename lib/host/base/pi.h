/* ISO C has no M_PI. */
#ifndef VG3_HOST_PI_H
#define VG3_HOST_PI_H

#define PI 3.14159265358979323846

#endif
