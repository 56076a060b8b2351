#include "lab/csv.h"

#include <assert.h>
#include <string.h>

#include "common/memory.h"
#include "common/text.h"
#include "sim/measures.h"

void csv_end_row(Buffer *out) {
    out->data[out->size - 1] = '\n';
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

void csv_text(Buffer *out, const char *text) {
    bool quoted = strpbrk(text, ",;\"\t\r\n");
    buffer_put_text(out, quoted ? "\"" : "");
    for (const char *at = text; *at; at++) {
        // Where the comma is a decimal point, cells are split at semicolons, quoted or not.
        if ((at == text || strchr(";\t\r\n", at[-1])) && starts_formula(at))
            buffer_put_byte(out, '\'');
        if (*at == '"')
            buffer_put_byte(out, '"');
        buffer_put_byte(out, (uint8_t)*at);
    }
    buffer_put_text(out, quoted ? "\"," : ",");
}

// Tracks have tens of millions of numbers, which printf() would spend most of the time on.
static void put_scaled(Buffer *out, int64_t scaled, int decimals) {
    char text[32], *end = text + sizeof text, *at = end;
    *--at = ',';
    uint64_t left = scaled < 0 ? -(uint64_t)scaled : (uint64_t)scaled;
    for (int digits = 0; left > 0 || digits <= decimals; digits++, left /= 10) {
        if (digits == decimals && decimals > 0)
            *--at = '.';
        *--at = (char)('0' + left % 10);
    }
    if (scaled < 0)
        *--at = '-';
    buffer_put(out, at, (size_t)(end - at));
}

void csv_integer(Buffer *out, int64_t value) {
    put_scaled(out, value, 0);
}

void csv_number(Buffer *out, double value, int decimals) {
    static const double scales[MAX_DECIMALS + 1] = {1, 1e1, 1e2, 1e3, 1e4};
    assert(decimals >= 0 && decimals <= MAX_DECIMALS);
    double scaled = value * scales[decimals];
    if (isnan(value))
        buffer_put_byte(out, ',');
    else if (fabs(scaled) < 1e18)
        put_scaled(out, llrint(scaled), decimals);
    else
        buffer_printf(out, "%.*f,", decimals, value);
}

void csv_float(Buffer *out, float value) {
    char text[FLOAT_TEXT_BYTES];
    buffer_printf(out, "%s,", text_from_float(value, text));
}

void csv_measure_names(Buffer *out) {
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        csv_text(out, measure_info[measure].word.name);
}

void csv_measures(Buffer *out, const double *values) {
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        csv_number(out, values[measure], measure_info[measure].whole ? 0 : MAX_DECIMALS);
}
