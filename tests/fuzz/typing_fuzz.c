// A line that someone has typed: as a link, and as what a sweep varies.
#include "core/link.h"
#include "fuzz.h"
#include "lab/sweep_axis.h"

// A link that is shown or saved must lead to the same place.
static void check_round_trip(const Link *link) {
    char text[LINK_BYTES], second[LINK_BYTES];
    Link again;
    assert(link_parse(link_text(link, text), &again, &(Error){0}));
    assert(strcmp(text, link_text(&again, second)) == 0);
}

void fuzz(Bytes input) {
    Buffer line = {0};
    buffer_set(&line, input);
    Link link;
    SweepAxis axis;
    Error err;
    if (link_parse(buffer_text(&line), &link, &err))
        check_round_trip(&link);
    else
        fuzz_check_refusal(&err);
    if (sweep_axis_read(buffer_text(&line), &axis, &err))
        assert(axis.count > 0 && axis.count <= MAX_AXIS_VALUES);
    else
        fuzz_check_refusal(&err);
    buffer_free(&line);
}
