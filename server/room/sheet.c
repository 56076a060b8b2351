#include "room/sheet.h"

#include "common/memory.h"
#include "proto/frame.h"
#include "proto/square.h"

static Blob *seal_section(GroundSection kind, Buffer *body) {
    Buffer section = {0};
    section_put(&section, kind, buffer_bytes(body));
    Blob *blob = blob_new(buffer_bytes(&section));
    buffer_free(&section);
    buffer_free(body);
    return blob;
}

static Blob *pack_tile(const Ground *ground, int slot) {
    Layer layer = ground_slot_layer(ground, slot);
    Buffer body = {0};
    buffer_put_varint(&body, layer);
    buffer_put_varint(&body, (uint64_t)(slot % ground->side));
    buffer_put_varint(&body, (uint64_t)(slot / ground->side % ground->side));
    square_encode(layer, TILE_SIZE, ground->tiles[slot]->pixels, &body);
    return seal_section(SECTION_TILE, &body);
}

static Blob *pack_coarse(const Ground *ground) {
    uint16_t heights[COARSE_SIDE * COARSE_SIDE];
    uint8_t biomes[COARSE_SIDE * COARSE_SIDE];
    for (int i = 0; i < COARSE_SIDE * COARSE_SIDE; i++) {
        int x = (i % COARSE_SIDE * 2 + 1) * ground->size / (2 * COARSE_SIDE);
        int y = (i / COARSE_SIDE * 2 + 1) * ground->size / (2 * COARSE_SIDE);
        heights[i] = (uint16_t)ground_height(ground, x, y);
        biomes[i] = (uint8_t)ground_biome(ground, x, y);
    }
    Buffer body = {0}, square = {0};
    buffer_put_varint(&body, COARSE_SIDE);
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        square.size = 0;
        square_encode(layer, COARSE_SIDE, layer == LAYER_HEIGHT ? (void *)heights : biomes,
                      &square);
        buffer_put_sized(&body, buffer_bytes(&square));
    }
    buffer_free(&square);
    return seal_section(SECTION_COARSE, &body);
}

static uint64_t tile_hash(const Ground *ground, int slot) {
    return ground->tiles[slot]->hash.low | 1;
}

static Blob *find_tile(const Sheet *sheet, const Ground *ground, int slot) {
    return sheet && sheet->tiles[slot].hash == tile_hash(ground, slot) ? sheet->tiles[slot].section
                                                                       : NULL;
}

Sheet *sheet_of(const Ground *ground, Sheet *last, const Sheet *other) {
    int count = ground_slot_count(ground), same = 0;
    while (same < count && find_tile(last, ground, same))
        same++;
    if (last && same == count)
        return sheet_retain(last);

    Sheet *sheet = memory_new(1, sizeof(Sheet) + (size_t)count * sizeof(SheetTile));
    atomic_init(&sheet->references, 1);
    sheet->coarse = pack_coarse(ground);
    sheet->count = count;
    for (int slot = 0; slot < count; slot++) {
        Blob *known = find_tile(last, ground, slot);
        known = known ? known : find_tile(other, ground, slot);
        sheet->tiles[slot] = (SheetTile){tile_hash(ground, slot),
                                         known ? blob_retain(known) : pack_tile(ground, slot)};
    }
    return sheet;
}

Sheet *sheet_retain(Sheet *sheet) {
    atomic_fetch_add(&sheet->references, 1);
    return sheet;
}

void sheet_release(Sheet *sheet) {
    if (!sheet || atomic_fetch_sub(&sheet->references, 1) > 1)
        return;
    for (int slot = 0; slot < sheet->count; slot++)
        blob_release(sheet->tiles[slot].section);
    blob_release(sheet->coarse);
    free(sheet);
}
