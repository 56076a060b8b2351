// ESRI's ASCII grid: a header of names and numbers, and then the heights in rows from the north.
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "common/limits.h"
#include "common/maths.h"
#include "common/memory.h"
#include "common/text.h"
#include "terrain/decode.h"

enum { MAX_WORD_BYTES = 64 };

typedef struct {
    FILE *stream;
    char word[MAX_WORD_BYTES]; // Empty at the end of the file.
    int line;
} Scanner;

typedef struct {
    double columns, rows, south, cell_width, cell_height, no_data;
} Header;

// Nothing else in a grid is a comma, so one is taken as the decimal point of the writer's country.
static void next_word(Scanner *scanner) {
    int next, length = 0;
    while (isspace(next = getc_unlocked(scanner->stream)))
        scanner->line += next == '\n';
    for (; next != EOF && !isspace(next); next = getc_unlocked(scanner->stream))
        if (length < MAX_WORD_BYTES - 1)
            scanner->word[length++] = (char)(next == ',' ? '.' : next);
    scanner->word[length] = '\0';
    if (next != EOF)
        ungetc(next, scanner->stream);
}

static bool is_number(const char *word, double *out) {
    char *end;
    *out = strtod(word, &end);
    return end > word && !*end;
}

static bool take_number(Scanner *scanner, double *out, Error *err) {
    if (!scanner->word[0])
        return raster_cut_short("ASCII grid", err);
    if (!is_number(scanner->word, out)) {
        text_make_printable(scanner->word);
        return FAIL(err, ERROR_INVALID,
                    "Line %d of the ASCII grid has \"%s\" in place of a number.", scanner->line,
                    scanner->word);
    }
    next_word(scanner);
    return true;
}

// Names may come in any order. Those that do not bear on the ground's shape are passed over.
static bool read_header(Scanner *scanner, Header *header, Error *err) {
    const struct {
        const char *name;
        double *value;
    } grids[] = {
        {"ncols", &header->columns},        {"nrows", &header->rows},
        {"yllcorner", &header->south},      {"yllcenter", &header->south},
        {"cellsize", &header->cell_width},  {"cellsize", &header->cell_height},
        {"dx", &header->cell_width},        {"dy", &header->cell_height},
        {"nodata_value", &header->no_data},
    };
    for (double value; scanner->word[0] && !is_number(scanner->word, &value);) {
        char name[MAX_WORD_BYTES];
        TEXT_COPY(name, scanner->word);
        next_word(scanner);
        if (!take_number(scanner, &value, err))
            return false;
        for (size_t i = 0; i < COUNT_OF(grids); i++)
            if (strcasecmp(name, grids[i].name) == 0)
                *grids[i].value = value;
    }
    return true;
}

// The file does not name its unit. No survey in metres has cells so small, so near its origin.
static double aspect_of(const Header *header) {
    double middle = header->south + header->rows * header->cell_height / 2;
    bool degrees = header->cell_height < 0.1 && fabs(middle) < 90;
    return header->cell_width / header->cell_height * (degrees ? raster_degree_width(middle) : 1);
}

static int64_t whole_side(double side) {
    return side >= 1 ? (int64_t)MIN(side, INT32_MAX) : 0;
}

bool decode_ascii_grid(const ImageFile *file, Raster *raster, Error *err) {
    Scanner scanner = {file->stream, .line = 1};
    Header header = {.cell_width = 1, .cell_height = 1, .no_data = NAN};
    (void)!fscanf(file->stream, "\xef\xbb\xbf"); // A byte order mark.
    next_word(&scanner);
    if (!read_header(&scanner, &header, err))
        return false;
    RasterShape shape = {whole_side(header.columns), whole_side(header.rows), .white = 1,
                         .aspect = aspect_of(&header)};
    if (!raster_check_size(shape.width, shape.height, MAX_GRID_SIDE, err))
        return false;
    raster_start(raster, shape);
    for (int y = 0; y < shape.height; y++) {
        for (int x = 0; x < shape.width; x++) {
            double height = 0;
            if (!take_number(&scanner, &height, err))
                return false;
            raster_put(raster, x, y, pixel_of_height(height, height == header.no_data));
        }
    }
    double spare;
    return !is_number(scanner.word, &spare) ||
           FAIL(err, ERROR_INVALID,
                "Line %d of the ASCII grid has more heights than its ncols and nrows allow.",
                scanner.line);
}
