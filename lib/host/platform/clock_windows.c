#include "host/platform/clock.h"

#include <windows.h>

/* GetTickCount64 moves in steps of 16 milliseconds. */
uint64_t vg3_clock_milliseconds(void)
{
    LARGE_INTEGER now;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&per_second);
    return (uint64_t)(now.QuadPart / per_second.QuadPart * 1000 +
                      now.QuadPart % per_second.QuadPart * 1000 / per_second.QuadPart);
}
