#include "lab/table.h"

#include <float.h>
#include <string.h>
#include <xlsxwriter.h>

#include "common/assert.h"
#include "common/memory.h"
#include "common/text.h"

enum { SHEET_BYTES_PER_CELL = 40, COLUMN_CHARACTERS = 16 };

const TableFormatInfo table_format_info[TABLE_FORMATS] = {
    [TABLE_CSV] = {{"csv"}, "csv", "text/csv; charset=utf-8", 4000000},
    [TABLE_SEMICOLON] = {{"semicolon"}, "csv", "text/csv; charset=utf-8", 4000000},
    [TABLE_XLSX] = {{"xlsx"},
                    "xlsx",
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
                    500000},
};

const Vocabulary table_format_words = VOCABULARY("TableFormat", table_format_info);

bool table_open_workbook(Table *table, FILE *file, const char *title, const char *scratch,
                         Error *err) {
    char path[32], tab[LXW_SHEETNAME_MAX + 1];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(file)); // The library wants a name.
    TEXT_COPY(tab, title);
    lxw_workbook_options options = {.constant_memory = true, .tmpdir = (char *)scratch};
    table->workbook = workbook_new_opt(path, &options);
    table->sheet = table->workbook ? workbook_add_worksheet(table->workbook, tab) : NULL;
    if (!table->sheet) {
        lxw_workbook_free(table->workbook);
        return FAIL(err, ERROR_STORAGE, "The workbook cannot be started: the disk may be full.");
    }
    workbook_set_properties(table->workbook, &(lxw_doc_properties){.title = (char *)title});
    worksheet_freeze_panes(table->sheet, 1, 0);
    worksheet_set_column(table->sheet, 0, UINT8_MAX, COLUMN_CHARACTERS, NULL);
    return true;
}

bool table_close_workbook(Table *table, Error *err) {
    lxw_error failure = workbook_close(table->workbook);
    return !failure ||
           FAIL(err, ERROR_STORAGE, "The workbook cannot be written: %s", lxw_strerror(failure));
}

void table_mark_as_unicode(Table *table) {
    if (table->format != TABLE_XLSX)
        buffer_put_text(&table->text, "\xef\xbb\xbf");
}

void table_mark_for_zones(Table *table, const MeasureSet *set) {
    bool is_ascii = true;
    for (int i = 0; i < set->zone_count; i++)
        is_ascii &= text_printable_length(set->zones[i]) == (int)strlen(set->zones[i]);
    if (!is_ascii)
        table_mark_as_unicode(table);
}

// Returns its column.
static lxw_col_t begin_cell(Table *table) {
    if (table->format == TABLE_XLSX)
        table->sheet_bytes += SHEET_BYTES_PER_CELL;
    else if (table->column > 0)
        buffer_put_byte(&table->text, table->format == TABLE_SEMICOLON ? ';' : ',');
    return (lxw_col_t)table->column++;
}

void table_end_row(Table *table) {
    if (table->format != TABLE_XLSX)
        buffer_put_byte(&table->text, '\n');
    table->row++;
    table->column = 0;
}

// Some spreadsheets skip blanks and quotes first, and some take the full-width signs too.
static bool starts_formula(const char *text) {
    static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text += strspn(text, " \t\r\n\"");
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strncmp(text, signs[i], strlen(signs[i])) == 0)
            return true;
    return false;
}

static void put_csv_text(Table *table, const char *text) {
    // A spreadsheet that expects another separator splits cells there, quoted or not.
    const char *splits = table->format == TABLE_SEMICOLON ? ",;\t\r\n" : ";\t\r\n";
    Buffer *out = &table->text;
    bool quoted = strpbrk(text, ",;\"\t\r\n");
    buffer_put_text(out, quoted ? "\"" : "");
    for (const char *at = text; *at; at++) {
        if ((at == text || strchr(splits, at[-1])) && starts_formula(at))
            buffer_put_byte(out, '\'');
        if (*at == '"')
            buffer_put_byte(out, '"');
        buffer_put_byte(out, (uint8_t)*at);
    }
    buffer_put_text(out, quoted ? "\"" : "");
}

void table_text(Table *table, const char *text) {
    lxw_col_t column = begin_cell(table);
    if (table->format == TABLE_XLSX)
        worksheet_write_string(table->sheet, (lxw_row_t)table->row, column, text, NULL);
    else
        put_csv_text(table, text);
}

void table_texts(Table *table, const char *const *texts) {
    for (; *texts; texts++)
        table_text(table, *texts);
}

// From its digits, so that every format holds the very same number.
static void put_numeral(Table *table, const char *numeral) {
    lxw_col_t column = begin_cell(table);
    if (table->format == TABLE_XLSX) {
        worksheet_write_number(table->sheet, (lxw_row_t)table->row, column, strtod(numeral, NULL),
                               NULL);
        return;
    }
    size_t length = strlen(numeral);
    uint8_t *cell = memcpy(buffer_extend(&table->text, length), numeral, length),
            *point = table->format == TABLE_SEMICOLON ? memchr(cell, '.', length) : NULL;
    if (point)
        *point = ',';
}

// Tracks have tens of millions of numbers, which printf() would spend most of the time on.
static void put_scaled(Table *table, int64_t scaled, int decimals) {
    char text[32], *at = text + sizeof text;
    *--at = '\0';
    uint64_t left = scaled < 0 ? -(uint64_t)scaled : (uint64_t)scaled;
    for (int digits = 0; left > 0 || digits <= decimals; digits++, left /= 10) {
        if (digits == decimals && decimals > 0)
            *--at = '.';
        *--at = (char)('0' + left % 10);
    }
    if (scaled < 0)
        *--at = '-';
    put_numeral(table, at);
}

void table_integer(Table *table, int64_t value) {
    put_scaled(table, value, 0);
}

void table_number(Table *table, double value, int decimals) {
    static const double scales[MAX_DECIMALS + 1] = {1, 1e1, 1e2, 1e3, 1e4};
    ASSERT(decimals >= 0 && decimals <= MAX_DECIMALS);
    double scaled = value * scales[decimals];
    if (isnan(value)) {
        begin_cell(table);
    } else if (fabs(scaled) < 1e18) {
        put_scaled(table, llrint(scaled), decimals);
    } else {
        char text[DBL_MAX_10_EXP + 10];
        snprintf(text, sizeof text, "%.*f", decimals, value);
        put_numeral(table, text);
    }
}

void table_digits(Table *table, double value, int digits) {
    char text[FLOAT_TEXT_BYTES];
    snprintf(text, sizeof text, "%.*g", digits, value);
    put_numeral(table, text);
}

void table_float(Table *table, float value) {
    char text[FLOAT_TEXT_BYTES];
    put_numeral(table, text_from_float(value, text));
}

void table_measure_names(Table *table, const MeasureSet *set) {
    for (int measure = 0; measure < measures_count(set); measure++)
        table_text(table, measures_describe(set, measure, &(MeasureText){0}).word.name);
}

void table_measures(Table *table, const MeasureSet *set, const double *values) {
    for (int measure = 0; measure < measures_count(set); measure++)
        table_number(table, values[measure],
                     measures_describe(set, measure, &(MeasureText){0}).whole ? 0 : MAX_DECIMALS);
}
