#include "proto/frame.h"

void section_put(Buffer *out, unsigned kind, Bytes body) {
    buffer_put_varint(out, kind);
    buffer_put_sized(out, body);
}

bool section_next(Reader *data, unsigned *kind, Bytes *body) {
    if (!reader_has_more(data))
        return false;
    *kind = reader_below(data, UINT32_MAX);
    *body = reader_sized(data);
    return !data->failed;
}
