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

Point section_read_point(Reader *body, int world_size) {
    Point point = {.x = reader_float(body)};
    point.y = reader_float(body);
    body->failed |= MIN(point.x, point.y) < 0 || MAX(point.x, point.y) > (float)world_size;
    return point;
}

void section_index(Bytes list, Bytes bodies[MAX_REGIONS]) {
    memset(bodies, 0, MAX_REGIONS * sizeof *bodies);
    Reader reader = {list};
    unsigned region;
    for (Bytes body; section_next(&reader, &region, &body);)
        bodies[region] = body;
}
