#include "timeline/saved_world.h"

#include "proto/square.h"
#include "timeline/checkpoint.h"

void saved_world_write(const World *world, Buffer *out) {
    const Ground *ground = &world->ground;
    buffer_put_varint(out, RULES_VERSION);
    buffer_put_varint(out, (uint64_t)ground->size);
    buffer_put_varint(out, (uint64_t)world->tick);
    Tiling unstored = tiling_new(&(RoomRow){ground->size, ground->relief});
    Buffer part = {0};
    checkpoint_pack(world, &unstored, &part);
    buffer_put_sized(out, buffer_bytes(&part));
    for (int slot = 0; slot < ground_slot_count(ground); slot++) {
        const Tile *tile = ground->tiles[slot];
        part.size = 0;
        if (!ground_slot_follows(ground, slot) || !tile_same(tile, ground->tiles[slot - 1]))
            square_encode(ground_slot_layer(ground, slot), TILE_SIZE, tile->pixels, &part);
        buffer_put_sized(out, buffer_bytes(&part));
    }
    buffer_free(&part);
    tiling_free(&unstored);
}

static bool read_tiles(Reader *reader, Ground *ground) {
    Bytes square = {0};
    bool ok = true;
    for (int slot = 0; ok && slot < ground_slot_count(ground); slot++) {
        Bytes given = reader_sized(reader);
        if (given.size > 0 || !ground_slot_follows(ground, slot))
            square = given;
        ok = !reader->failed && square_decode(ground_slot_layer(ground, slot), TILE_SIZE, square,
                                              ground_draft(ground, slot));
    }
    ground_seal(ground);
    return ok && reader->left.size == 0;
}

bool saved_world_read(Bytes data, int size, float relief, World *out, Error *err) {
    Reader reader = {data};
    uint64_t rules = reader_varint(&reader);
    int own_size = (int)reader_below(&reader, MAX_WORLD_SIZE + 1);
    *out = (World){.tick = reader_below(&reader, MAX_TICK + 1ULL)};
    Bytes packed = reader_sized(&reader);
    if (!reader.failed && own_size != size)
        return FAIL(err, ERROR_INVALID, "Its size is %d, not %d.", own_size, size);

    Tiling tiling = tiling_new(&(RoomRow){size, relief});
    bool ok = (!reader.failed && checkpoint_unpack(packed, &tiling, tiling.ids, out) &&
               read_tiles(&reader, &tiling.ground)) ||
              FAIL(err, ERROR_INVALID, "It has been changed or cut short since it was exported.");
    if (ok)
        out->ground = ground_share(&tiling.ground);
    tiling_free(&tiling);
    if (ok && rules != RULES_VERSION)
        world_complete(out);
    if (ok && world_check(out, err))
        return true;
    err->code = ERROR_INVALID;
    world_free(out);
    return false;
}
