#include "importing.h"

#include "terrain/decode.h"
#include "terrain/import.h"

enum { MOST_PIXELS_A_SIDE = 128 };

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names.
bool __real_raster_check_size(int64_t width, int64_t height, int longest, Error *err);
bool __wrap_raster_check_size(int64_t width, int64_t height, int longest, Error *err);

// A few bytes can declare an image that takes seconds to fill, which would leave no time to search.
bool __wrap_raster_check_size(int64_t width, int64_t height, int longest, Error *err) {
    return __real_raster_check_size(width, height, longest, err) &&
           (MAX(width, height) <= MOST_PIXELS_A_SIDE || FAIL(err, ERROR_LIMIT, "Too slow."));
}
// NOLINTEND(bugprone-reserved-identifier)

void fuzz_import(const char *name, Bytes input) {
    // Resampling takes far longer than decoding, so only some inputs go the whole way.
    Error err;
    Raster raster = {.encoding = input.size % ENCODING_COUNT};
    ImageFile file = image_file_in_memory(input, name);
    bool decoded = decode_any(&file, &raster, &err);
    fclose(file.stream);
    height_grid_free(&raster.grid);
    if (!decoded)
        fuzz_check_refusal(&err);
    if (!decoded || input.size % 16 != 0)
        return;
    Heightmap map;
    ImportNotices notices;
    ImportOptions options = {
        .encoding = raster.encoding, .missing = input.size / 48 % MISSING_COUNT, .name = name};
    if (import_heightmap(input, &options, &map, &notices, &err))
        heightmap_free(&map);
    else
        fuzz_check_refusal(&err);
}
