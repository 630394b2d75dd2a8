/* Preloaded, it keeps a game from opening a socket that other machines can reach. */
#include <errno.h>
#include <netinet/in.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int bind(int descriptor, const struct sockaddr *address, socklen_t size)
{
    if (address->sa_family == AF_INET &&
        ((const struct sockaddr_in *)address)->sin_addr.s_addr != htonl(INADDR_LOOPBACK)) {
        errno = EACCES;
        return -1;
    }
    return (int)syscall(SYS_bind, descriptor, address, size);
}
