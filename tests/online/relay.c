/* relay PORT DELAY LOSS DAMAGE: a bad line to the server on that port. It prints its own port.
 *
 * Each datagram is delayed by from a third of DELAY milliseconds to all of it, which reorders them.
 * LOSS percent are lost. DAMAGE percent are followed by a copy that is changed, cut short or
 * seconds late. SIGUSR1 cuts the line and SIGUSR2 mends it. On SIGTERM it prints the bytes that it
 * has got from each side, with their IP and UDP headers. */
#include "loopback.h"

#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>

enum { MAX_CLIENTS = 64, MAX_HELD = 4096, HEADERS_SIZE = 28 };

struct datagram {
    int64_t due;
    int descriptor, port;
    size_t size;
    unsigned char bytes[1500];
};

static struct datagram held[MAX_HELD];
static int held_count, delay, loss, damage;
static volatile sig_atomic_t is_cut, is_over;

static void note_signal(int number)
{
    is_over = is_over || number == SIGTERM;
    is_cut = number == SIGUSR1;
}

static void hold(struct datagram *datagram)
{
    if (is_cut || random_below(100) < loss || held_count + 2 > MAX_HELD) {
        return;
    }
    datagram->due = milliseconds() + delay - random_below(delay * 2 / 3 + 1);
    held[held_count++] = *datagram;
    if (random_below(100) < damage && datagram->size > 0) {
        const size_t at = (size_t)random_below((int)datagram->size);
        const int how = random_below(3);
        datagram->bytes[at] ^= (unsigned char)(how == 0 ? 1 + random_below(255) : 0);
        datagram->size = how == 1 ? at : datagram->size;
        datagram->due += how == 2 ? random_below(3000) : -random_below(delay + 1);
        held[held_count++] = *datagram;
    }
}

static void send_due(void)
{
    const int64_t now = milliseconds();
    int kept = 0;
    for (int i = 0; i < held_count; i++) {
        if (held[i].due <= now) {
            send_to(held[i].descriptor, held[i].port, held[i].bytes, held[i].size);
        } else if (kept++ != i) {
            held[kept - 1] = held[i];
        }
    }
    held_count = kept;
}

/* The first socket faces the clients, and each client has one that faces the server. */
static struct pollfd sockets[MAX_CLIENTS];
static int client_ports[MAX_CLIENTS];
static int socket_count = 1;

static int socket_for(int client_port)
{
    int i = 1;
    while (i < socket_count && client_ports[i] != client_port) {
        i++;
    }
    if (i == socket_count && i < MAX_CLIENTS) {
        client_ports[socket_count] = client_port;
        sockets[socket_count++] = (struct pollfd){open_socket(), .events = POLLIN};
    }
    return i < socket_count ? sockets[i].fd : -1;
}

/* Returns the bytes that have come. */
static long receive(int index, int server_port)
{
    struct datagram datagram;
    struct sockaddr_in from;
    socklen_t length = sizeof from;
    long total = 0;
    for (ssize_t size; (size = recvfrom(sockets[index].fd, datagram.bytes, sizeof datagram.bytes, 0,
                                        (struct sockaddr *)&from, &length)) >= 0;) {
        datagram.size = (size_t)size;
        datagram.descriptor = index == 0 ? socket_for(ntohs(from.sin_port)) : sockets[0].fd;
        datagram.port = index == 0 ? server_port : client_ports[index];
        total += size + HEADERS_SIZE;
        hold(&datagram);
    }
    return total;
}

int main(int argc, char **argv)
{
    if (argc != 5) {
        return EXIT_FAILURE;
    }
    delay = number_of(argv[2]);
    loss = number_of(argv[3]);
    damage = number_of(argv[4]);
    signal(SIGUSR1, note_signal);
    signal(SIGUSR2, note_signal);
    signal(SIGTERM, note_signal);
    sockets[0] = (struct pollfd){open_socket(), .events = POLLIN};
    struct sockaddr_in own = {0};
    getsockname(sockets[0].fd, (struct sockaddr *)&own, &(socklen_t){sizeof own});
    printf("relaying on port %d\n", ntohs(own.sin_port));
    fflush(stdout);

    long totals[2] = {0};
    while (!is_over) {
        poll(sockets, (nfds_t)socket_count, held_count > 0 ? 2 : 100);
        for (int i = 0; i < socket_count; i++) {
            totals[i > 0] += sockets[i].revents ? receive(i, number_of(argv[1])) : 0;
        }
        send_due();
    }
    printf("from the clients %ld, from the server %ld\n", totals[0], totals[1]);
    return EXIT_SUCCESS;
}
