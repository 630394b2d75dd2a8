/* What the programs of these tests share. Their sockets reach only this machine. */
#ifndef TESTS_ONLINE_LOOPBACK_H
#define TESTS_ONLINE_LOOPBACK_H

#include <arpa/inet.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline struct sockaddr_in loopback(int port)
{
    return (struct sockaddr_in){AF_INET, htons((uint16_t)port),
                                .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

/* Returns one on a free port. */
static inline int open_socket(void)
{
    const struct sockaddr_in address = loopback(0);
    const int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    if (descriptor < 0 || bind(descriptor, (const struct sockaddr *)&address, sizeof address) < 0) {
        perror("socket");
        exit(EXIT_FAILURE);
    }
    return descriptor;
}

static inline void send_to(int descriptor, int port, const void *bytes, size_t size)
{
    const struct sockaddr_in address = loopback(port);
    sendto(descriptor, bytes, size, 0, (const struct sockaddr *)&address, sizeof address);
}

static inline int64_t milliseconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

static inline int random_below(int limit)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int)((state >> 33) % (uint64_t)limit);
}

static inline int number_of(const char *text)
{
    return (int)strtol(text, NULL, 10);
}

#endif
