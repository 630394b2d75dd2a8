/* The server's side: who gets which seat, and which input counts. */
#ifndef VG3_HOST_SERVER_H
#define VG3_HOST_SERVER_H

#include "host/online/machine.h"

struct server;

struct server *vg3_server_new(struct machine *machine);
void vg3_server_free(struct server *server);

/* `packet` is that of a PEER_SENT. */
void vg3_server_handle(struct server *server, const struct transport_event *event,
                       const struct packet *packet);

/* Call it before and after each frame's steps. */
int vg3_server_update(struct server *server);

/* Sends all that each joiner is not known to have. */
void vg3_server_send(struct server *server);

#endif
