#include "timeline/column.h"

#include "common/maths.h"
#include "common/memory.h"
#include "support/test.h"

static const Bytes X = {(const uint8_t *)"x", 1};

static Bytes stored_x(const Animals *animals, Buffer *out) {
    column_write((Column){.items = animals->x, .item_size = sizeof *animals->x}, animals->count,
                 out);
    return reader_sized(&(Reader){buffer_bytes(out)});
}

static Animals scattered(int count, uint64_t seed) {
    Animals animals = {0};
    animals_resize(&animals, count);
    Random random = {seed};
    for (int i = 0; i < count; i++)
        animals.x[i] = random_between(&random, 0, 4096);
    return animals;
}

START_TEST(a_column_comes_back_exactly_and_is_never_longer) {
    int count = 1 << 2 * _i;
    Animals written = scattered(count, 1), read = scattered(count, 2);
    Buffer data = {0};
    Bytes stored = stored_x(&written, &data);
    size_t plain = (size_t)count * sizeof *written.x;
    ck_assert_uint_le(stored.size, count < 1000 ? plain : plain * 9 / 10);
    ck_assert(column_read(&read, X, stored));
    ck_assert_mem_eq(read.x, written.x, plain);
    buffer_free(&data);
    animals_free(&written);
    animals_free(&read);
}

START_TEST(a_column_that_is_cut_short_or_of_another_length_is_refused) {
    Animals written = scattered(2000, 1);
    Buffer data = {0};
    Bytes stored = stored_x(&written, &data);
    ck_assert(!column_read(&written, X, (Bytes){stored.data, stored.size - 1}));
    static const int counts[] = {0, 500, 1000, 1999, 2001, 4000};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        Animals read = scattered(counts[i], 2);
        ck_assert(!column_read(&read, X, stored));
        animals_free(&read);
    }
    buffer_free(&data);
    animals_free(&written);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_column_comes_back_exactly_and_is_never_longer, 0, 8);
    tcase_add_test(tests, a_column_that_is_cut_short_or_of_another_length_is_refused);
}
