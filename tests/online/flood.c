/* flood PORT CODE: floods a test's server until it is ended, and says when it is at full strength.
 *
 * From outside it sends noise of all sizes, ENet's requests to connect, and wrong guesses. Then it
 * gets in with the code, again and again, and sends what would pile up in ENet. */
#include "loopback.h"

#include "host/online/admission.h"

#include <enet/enet.h>
#include <unistd.h>

enum { SOCKETS = 32, BURST = 64, TRIES = 1 << 15 };

static int port;

static void send_noise(int descriptor)
{
    static unsigned char bytes[65000];
    const int sizes[] = {1, 8, ADMISSION_SIZE + 2, 1400, random_below(64) ? 64 : sizeof bytes};
    const int size = random_below(sizes[random_below(5)]);
    for (int i = 0; i < MIN(size, 64); i++) {
        bytes[i] = (unsigned char)random_below(256);
    }
    send_to(descriptor, port, bytes, (size_t)size);
}

/* Each is from a new port, and would take one of ENet's peers. */
static void ask_to_connect(void)
{
    ENetHost *host = enet_host_create(&(ENetAddress){htonl(INADDR_LOOPBACK), 0}, 1, 2, 0, 0);
    if (host) {
        host->checksum = enet_crc32;
        enet_host_connect(host, &(ENetAddress){htonl(INADDR_LOOPBACK), (enet_uint16)port}, 2, 0);
        enet_host_flush(host);
        enet_host_destroy(host);
    }
}

/* Sends a request if its work is done, and returns the last verdict that has come. */
static enum admission_verdict apply(struct admission_client *client, int descriptor)
{
    unsigned char bytes[ADMISSION_SIZE];
    if (vg3_admission_request(client, TRIES, bytes)) {
        send_to(descriptor, port, bytes, sizeof bytes);
    }
    enum admission_verdict verdict = ADMISSION_NONE;
    for (ssize_t size; (size = recv(descriptor, bytes, sizeof bytes, 0)) >= 0;) {
        verdict = vg3_admission_hear(client, (struct span){bytes, .size = (size_t)size});
    }
    return verdict;
}

/* Sends empty messages after one that never comes, or the first parts of split ones. */
static void pile_up(ENetPeer *peer, bool with_parts)
{
    for (int i = 0; i < 400; i++) {
        ENetProtocol command = {.header.command = ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE};
        if (with_parts) {
            command.sendFragment = (ENetProtocolSendFragment){
                .header.command = ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT,
                .startSequenceNumber = htons((uint16_t)(1 + random_below(60000))),
                .fragmentCount = htonl(ENET_PROTOCOL_MAXIMUM_FRAGMENT_COUNT),
                .totalLength = htonl(1)};
        }
        peer->channels[0].outgoingReliableSequenceNumber = 5;
        enet_peer_queue_outgoing_command(peer, &command, NULL, 0, 0);
    }
}

static void act_from_inside(const char *code)
{
    static ENetHost *host;
    static struct admission_client client;
    static int rounds, visits;
    if (!host) {
        host = enet_host_create(&(ENetAddress){htonl(INADDR_LOOPBACK), 0}, 1, 2, 0, 0);
        host->checksum = enet_crc32;
        vg3_admission_join(&client, code);
        rounds = 0;
    }
    ENetPeer *peer = host->peers;
    if (peer->state == ENET_PEER_STATE_DISCONNECTED && rounds == 0) {
        if (apply(&client, host->socket) == ADMISSION_GRANTED) {
            enet_host_connect(host, &(ENetAddress){htonl(INADDR_LOOPBACK), (enet_uint16)port}, 2,
                              0);
        }
        return;
    }
    if (peer->state == ENET_PEER_STATE_CONNECTED) {
        rounds++;
        pile_up(peer, visits % 2);
    }
    ENetEvent event;
    if (enet_host_service(host, &event, 0) > 0 && event.type == ENET_EVENT_TYPE_RECEIVE) {
        enet_packet_destroy(event.packet);
    }
    if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
        printf("cut off %d times\n", ++visits);
        enet_host_destroy(host);
        host = NULL;
    }
}

int main(int argc, char **argv)
{
    if (argc != 3 || enet_initialize() < 0) {
        return EXIT_FAILURE;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    port = number_of(argv[1]);
    int sockets[SOCKETS];
    for (int i = 0; i < SOCKETS; i++) {
        sockets[i] = open_socket();
    }
    struct admission_client guesser;
    vg3_admission_join(&guesser, "wrong");
    for (;;) {
        for (int i = 0; i < BURST; i++) {
            send_noise(sockets[1 + random_below(SOCKETS - 1)]);
        }
        ask_to_connect();
        if (apply(&guesser, sockets[0]) == ADMISSION_WRONG_CODE) {
            printf("guessed with %d bits\n", guesser.bits);
        }
        act_from_inside(argv[2]);
        usleep(2000);
    }
}
