#include "proto/section.h"

void section_put(Buffer *out, unsigned kind, Bytes body) {
    buffer_put_varint(out, kind);
    buffer_put_sized(out, body);
}

void section_end(Buffer *out, unsigned kind, Buffer *body) {
    section_put(out, kind, buffer_bytes(body));
    buffer_free(body);
}

bool section_next(Reader *data, unsigned *kind, Bytes *body) {
    if (!reader_has_more(data))
        return false;
    *kind = reader_below(data, UINT32_MAX);
    *body = reader_sized(data);
    return !data->failed;
}

void section_index(Bytes list, Bytes bodies[MAX_REGIONS]) {
    memset(bodies, 0, MAX_REGIONS * sizeof *bodies);
    Reader reader = {list};
    unsigned region;
    for (Bytes body; section_next(&reader, &region, &body);)
        bodies[region] = body;
}
