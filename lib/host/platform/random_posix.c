#include "host/platform/random.h"

#include "host/base/last_error.h"

#include <string.h>
#include <unistd.h>

int vg3_random_bytes(void *bytes, size_t size)
{
    return getentropy(bytes, size) == 0
               ? 0
               : FAIL(errno, "the system gives no random numbers: %s", strerror(errno));
}
