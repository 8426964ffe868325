#include "local_link.h"

enum { LOCAL_READ_BYTES = 1 << 16, LOCAL_MOST_READ_BYTES = 16 << 20 };

void menace_local_link_flush(Link *link) {
    if (link->unsent.size)
        link->library.send(link->local, link->unsent.data, link->unsent.size);
    link->unsent.size = 0;
}

const char *menace_local_link_receive(Link *link) {
    Buffer *into = &link->received;
    size_t before = into->size;
    for (size_t size = 1; size && into->size - before < LOCAL_MOST_READ_BYTES; into->size += size) {
        if (!menace_buffer_reserve(into, LOCAL_READ_BYTES))
            return "out of memory";
        size = link->library.receive(link->local, into->data + into->size, LOCAL_READ_BYTES);
    }
    return into->size > before ? NULL : link->library.error(link->local);
}
