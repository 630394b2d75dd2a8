#define _CRT_RAND_S /* NOLINT(bugprone-reserved-identifier): it has stdlib.h declare rand_s */
#include "host/platform/random.h"

#include "host/base/last_error.h"

#include <stdlib.h>

int vg3_random_bytes(void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        unsigned int number = 0;
        if (rand_s(&number) != 0) {
            return FAIL(EIO, "the system gives no random numbers");
        }
        ((unsigned char *)bytes)[i] = (unsigned char)number;
    }
    return 0;
}
