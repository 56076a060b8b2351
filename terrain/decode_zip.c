// A ZIP archive that holds one heightmap, as surveys hand them out, among notes and previews.
#include <string.h>
#include <zip.h>

#include "common/limits.h"
#include "common/memory.h"
#include "common/text.h"
#include "terrain/decode.h"

enum { MAX_ZIP_ENTRIES = 1000 };

// A picture beside a grid of heights is only a preview of it.
static const char *const kinds[] = {RAW_EXTENSIONS " .asc .tif .tiff .xyz", ".png .jpg .jpeg .bmp"};

typedef struct {
    zip_uint64_t index, size;
    char name[256];
} Entry;

// Leaves out the hidden twin that macOS gives each file.
static bool entry_of_kind(zip_t *zip, zip_uint64_t index, const char *extensions, Entry *out) {
    zip_stat_t status;
    if (zip_stat_index(zip, index, 0, &status) != 0 || !name_has_extension(status.name, extensions))
        return false;
    const char *slash = strrchr(status.name, '/');
    *out = (Entry){index, status.size};
    TEXT_COPY(out->name, slash ? slash + 1 : status.name);
    text_make_printable(out->name);
    return out->name[0] != '.';
}

static bool choose_entry(zip_t *zip, Entry *out, Error *err) {
    zip_int64_t count = zip_get_num_entries(zip, 0);
    if (count > MAX_ZIP_ENTRIES)
        return FAIL(err, ERROR_LIMIT,
                    "The ZIP archive holds more than %d files. Unpack it, and choose one.",
                    MAX_ZIP_ENTRIES);
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++) {
        Entry found[2];
        int matches = 0;
        for (zip_int64_t i = 0; i < count && matches < 2; i++)
            matches += entry_of_kind(zip, (zip_uint64_t)i, kinds[kind], &found[matches]);
        if (matches == 2)
            return FAIL(err, ERROR_INVALID,
                        "The ZIP archive holds several heightmaps, such as %.50s and %.50s. Unpack "
                        "it, and choose one.",
                        found[0].name, found[1].name);
        if (matches == 1) {
            *out = found[0];
            return true;
        }
    }
    return FAIL(err, ERROR_INVALID, "The ZIP archive holds no heightmap. Choose another file.");
}

// Reading past the end is what makes libzip compare the checksum.
static bool unpack(zip_t *zip, const Entry *entry, uint8_t *out, Error *err) {
    zip_file_t *file = zip_fopen_index(zip, entry->index, 0);
    if (!file)
        return FAIL(err, ERROR_INVALID, "It cannot be unpacked here (%s). Unpack it yourself.",
                    zip_strerror(zip));
    bool whole = zip_fread(file, out, entry->size) == (zip_int64_t)entry->size &&
                 zip_fread(file, &(uint8_t){0}, 1) == 0;
    zip_fclose(file);
    return whole || raster_damaged("ZIP", "what it holds cannot be unpacked", err);
}

static bool decode_entry(zip_t *zip, const Entry *entry, Raster *raster, Error *err) {
    if (entry->size > MAX_UNZIPPED_BYTES)
        return FAIL(err, ERROR_LIMIT, "It unpacks to more than %d MB. Unpack it yourself.",
                    MAX_UNZIPPED_BYTES >> 20);
    uint8_t *data = NEW(uint8_t, entry->size + 1);
    Bytes bytes = {data, entry->size};
    bool ok = unpack(zip, entry, data, err) &&
              (!raster_has_text(bytes, 0, "PK\3\4") ||
               FAIL(err, ERROR_INVALID, "It is another archive. Unpack both."));
    if (ok) {
        ImageFile inner = image_file_in_memory(bytes, entry->name);
        ok = decode_any(&inner, raster, err);
        fclose(inner.stream);
    }
    free(data);
    return ok;
}

bool decode_zip(Bytes file, Raster *raster, Error *err) {
    zip_source_t *source = zip_source_buffer_create(file.data, file.size, 0, NULL);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!zip) {
        zip_source_free(source);
        return raster_damaged("ZIP", "its list of files is truncated or makes no sense", err);
    }
    Entry entry = {0};
    bool chosen = choose_entry(zip, &entry, err);
    bool ok = chosen && decode_entry(zip, &entry, raster, err);
    if (chosen && !ok)
        error_prefix(err, "%.50s, in the archive", entry.name);
    zip_discard(zip);
    return ok;
}
