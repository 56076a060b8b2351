// Routes for the library of terrains.
#include "common/text.h"
#include "http/routes.h"
#include "terrain/library.h"
#include "terrain/picture.h"
#include "terrain/sandbox.h"

enum { MIN_PREVIEW = 32, DEFAULT_PREVIEW = 256, MAX_PREVIEW = 1024 };

bool routes_list_terrains(Exchange *exchange, Error *err) {
    LibraryList list;
    if (!library_list(exchange->server->folder.terrains, &list, err))
        return false;
    json_t *terrains = json_array();
    for (const LibraryEntry *it = list.entries; it < list.entries + list.count; it++)
        json_array_append_new(terrains,
                              json_pack("{ss ss ss sb}", "name", it->name, "label", it->label,
                                        "help", it->help, "uploaded", it->uploaded));
    library_list_free(&list);
    exchange_give_json(exchange, 200, json_pack("{so}", "terrains", terrains));
    return true;
}

bool routes_preview_terrain(Exchange *exchange, Error *err) {
    int biome = BIOME_GRASS;
    long long pixels = DEFAULT_PREVIEW;
    Heightmap map;
    if (!routes_query_word(exchange, "biome", &biome_words, &biome, err) ||
        !routes_query_integer(exchange, "pixels", MIN_PREVIEW, MAX_PREVIEW, &pixels, err) ||
        !library_load(exchange->server->folder.terrains, exchange->name,
                      (int)MAX(pixels, DEFAULT_WORLD_SIZE), &map, err))
        return false;
    exchange->response = (Response){200, "image/png"};
    picture_preview_png(&map, (Biome)biome, (int)pixels, &exchange->response.text);
    heightmap_free(&map);
    return true;
}

// Many a heightmap is called island.png, so a name that is taken gets a number.
static bool add_under_free_name(const char *folder, const char *file_name, const Heightmap *map,
                                char name[MAX_SLUG_LENGTH + 1], Error *err) {
    char wanted[MAX_SLUG_LENGTH + 1];
    library_name_from_file(file_name, wanted);
    text_copy(name, sizeof wanted, wanted);
    for (int number = 2; !library_add(folder, name, map, err); number++) {
        if (err->code != ERROR_CONFLICT || number > MAX_UPLOADS + 1)
            return false;
        snprintf(name, sizeof wanted, "%.*s-%d", MAX_SLUG_LENGTH - 4, wanted, number);
    }
    return true;
}

bool routes_upload_terrain(Exchange *exchange, Error *err) {
    const char *file_name = routes_query(exchange, "name");
    if (!file_name)
        return FAIL(err, ERROR_INVALID,
                    "An upload needs a \"name\", as in /terrains?name=hills.png.");
    long long invert = 0;
    int encoding = ENCODING_GREY, missing = MISSING_FILL;
    if (!routes_query_integer(exchange, "invert", 0, 1, &invert, err) ||
        !routes_query_word(exchange, "encoding", &encoding_words, &encoding, err) ||
        !routes_query_word(exchange, "missing", &missing_words, &missing, err))
        return false;

    Heightmap map;
    ImportNotices notices;
    ImportOptions options = {.encoding = (Encoding)encoding,
                             .invert = invert,
                             .missing = (Missing)missing,
                             .name = file_name};
    if (!sandbox_import("/proc/self/exe", buffer_bytes(&exchange->body), &options, &map, &notices,
                        err))
        return false;
    char name[MAX_SLUG_LENGTH + 1];
    bool added = add_under_free_name(exchange->server->folder.terrains, file_name, &map, name, err);
    heightmap_free(&map);
    if (!added)
        return false;

    json_t *lines = json_array();
    for (int i = 0; i < notices.count; i++)
        json_array_append_new(lines, json_string(notices.lines[i]));
    exchange_give_json(exchange, 201,
                       json_pack("{ss so sb}", "name", name, "notices", lines, "could_be_sea",
                                 notices.could_be_sea));
    return true;
}

bool routes_delete_terrain(Exchange *exchange, Error *err) {
    if (!library_remove(exchange->server->folder.terrains, exchange->name, err))
        return false;
    exchange_give_json(exchange, 200, json_object());
    return true;
}
