#include "core/shared.h"

#include "common/embedded.h"

extern const Embedded shared_files[];

json_t *shared_load(const char *name) {
    Bytes text = embedded_find(shared_files, name);
    return json_loadb((const char *)text.data, text.size, 0, NULL);
}
