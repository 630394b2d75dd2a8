/* A joiner's side: getting in, following the server's steps and clock, and coming back. */
#ifndef VG3_HOST_CLIENT_H
#define VG3_HOST_CLIENT_H

#include "host/online/machine.h"

struct client;

struct client *vg3_client_new(struct machine *machine);
void vg3_client_free(struct client *client);

/* `packet` is that of a PEER_SENT. */
void vg3_client_handle(struct client *client, const struct transport_event *event,
                       const struct packet *packet);

/* Call it before each frame's steps. */
int vg3_client_update(struct client *client);

/* Sends all that the server is not known to have. */
void vg3_client_send(struct client *client);

#endif
