
#include <sys/stat.h>

#include "common/file.h"
#include "common/limits.h"
#include "common/log.h"
#include "ctl.h"
#include "terrain/import.h"
#include "terrain/picture.h"

static bool same_file(const char *one, const char *other) {
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

// A device or a pipe must not be replaced by a file.
static bool check_output(const char *image, const char *out, Error *err) {
    struct stat status;
    if (same_file(image, out))
        return FAIL(err, ERROR_CONFLICT, "%s is the image itself. Give --out another name.", out);
    if (stat(out, &status) == 0 && !S_ISREG(status.st_mode))
        return FAIL(err, ERROR_INVALID, "%s is not an ordinary file. Give --out a file.", out);
    return true;
}

static bool convert(const char *image, const ImportOptions *options, const char *out, Error *err) {
    Heightmap map;
    ImportNotices notices;
    if (!check_output(image, out, err) ||
        !import_heightmap_file(image, options, &map, &notices, err))
        return false;
    for (int i = 0; i < notices.count; i++)
        log_line("%s", notices.lines[i]);
    Buffer png = {0};
    picture_heights_png(&map, &png);
    bool written = file_write(out, buffer_bytes(&png), FILE_ORDINARY, err);
    buffer_free(&png);
    heightmap_free(&map);
    return written;
}

// Leaves the default if the flag was not given.
static bool read_word(const Usage *usage, const char *flag, const char *text,
                      const Vocabulary *words, int *out) {
    char names[80];
    if (text && (*out = vocabulary_find(words, text)) < 0)
        flags_mistake(usage, "--%s must be %s, not \"%s\"", flag,
                      vocabulary_list(words, names, sizeof names), text);
    return *out >= 0;
}

int terrain_main(int argc, char **argv) {
    const char *out = NULL, *size = NULL, *invert = NULL, *encoding = NULL, *missing = NULL;
    Usage usage = {
        "herdctl terrain",
        "IMAGE --out FILE.png [FLAGS]",
        "Writes a heightmap as it would be imported: square, in 16-bit grey from 0 to 65535.\n"
        "The image may be PNG, JPEG, BMP, TIFF, GeoTIFF, SRTM .hgt, ESRI .asc, .r16 or .raw,\n"
        "or a ZIP archive of one.",
        {{"out", "FILE.png", "Where to write it.", &out},
         {"size", "N", "Pixels a side, 256 to 4096. By default 512, as for a world.", &size},
         {"invert", NULL, "Dark is high.", &invert},
         {"encoding", "NAME", "terrarium or terrain-rgb, for heights stored as colours.",
          &encoding},
         {"missing", "WHAT", "fill gaps, the default; make them a level sea; or keep odd heights.",
          &missing}},
        .least = 1,
        .most = 1,
    };
    int status;
    if (!flags_read(&usage, argc, argv, &status))
        return status;
    long long side = DEFAULT_WORLD_SIZE;
    int coded = ENCODING_GREY, gaps = MISSING_FILL;
    if (!out)
        return flags_mistake(&usage, "--out is needed");
    if (!read_word(&usage, "encoding", encoding, &encoding_words, &coded) ||
        !read_word(&usage, "missing", missing, &missing_words, &gaps) ||
        !flags_integer(&usage, "size", size, MIN_WORLD_SIZE, MAX_WORLD_SIZE, &side))
        return EXIT_USAGE;

    Error err;
    ImportOptions options = {(int)side, coded, invert != NULL, gaps};
    return convert(usage.operands[0], &options, out, &err) ? EXIT_SUCCESS : ctl_fail(&err);
}
