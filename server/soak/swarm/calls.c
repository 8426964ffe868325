// What every client of a swarm needs: a connection, calls to send on it, and a way to complain.
#include "base/doc_pack.h"
#include "base/packer.h"
#include "proto/wire.h"
#include "soak/failure.h"
#include "soak/swarm/state.h"

void swarm_fail(Swarm *swarm, const char *check, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *text = arena_vprintf(&swarm->scratch, format, args);
    va_end(args);
    Doc *failure = failure_add(swarm->failures, check, NULL, HANDLE_NONE, "%s", text);
    if (failure)
        doc_add_int(failure, "tick", swarm->tick);
}

SwarmSocket *swarm_connect(Swarm *swarm, SwarmSocketOptions options, bool to_http) {
    options.port = to_http ? swarm->daemon.http_port : swarm->daemon.port;
    SwarmSocket *link = swarm_socket_open(&swarm->loop, &options);
    swarm->out_of_sockets |= !link;
    return link;
}

Doc *swarm_args(Swarm *swarm) {
    return doc_new(&swarm->scratch, DOC_MAP);
}

Vec3 swarm_place(const Swarm *swarm, Random *random) {
    return swarm->places[random_below(random, SWARM_PLACES)];
}

void swarm_pack(Swarm *swarm, uint32_t number, const char *method, const Doc *args) {
    msgpack_packer packer = packer_into(&swarm->out);
    msgpack_pack_array(&packer, number ? 4 : 3);
    msgpack_pack_int(&packer, number ? WIRE_CALL : WIRE_NOTIFICATION);
    if (number)
        msgpack_pack_uint32(&packer, number);
    packer_text(&packer, method);
    msgpack_pack_array(&packer, args != NULL);
    if (args)
        doc_pack(args, &swarm->out);
}

void swarm_send(Swarm *swarm, SwarmSocket *link) {
    if (swarm->out.size)
        swarm_socket_send(link, bytes_span(&swarm->out));
    swarm->out.size = 0;
}
