// The lessons, each with a picture, and the choices that find one by topic, age and length.
#include "desktop/page/page.h"

#include "core/controls.h"
#include "desktop/draw/art.h"
#include "proto/lesson_plan.h"

enum { MOST_LESSONS = 250, COLUMNS = 4, TILE_HEIGHT = 96, DRAWING_SIDE = 30, MOST_DRAWINGS = 3 };

// A filter's choice is 0 for any, or else the place of its stop, from 1.
static int stop_at(const char *filter, int choice) {
    const json_t *stops = json_object_get(controls("lesson_filters"), filter);
    return (int)json_integer_value(json_array_get(stops, (size_t)choice - 1));
}

// One that does not say its age or its length suits any.
static bool suits(const Page *page, const json_t *lesson) {
    int topic = vocabulary_find(&topic_words, message_text(lesson, "topic"));
    return (!page->finder.topic || topic == page->finder.topic - 1) &&
           (!page->finder.age ||
            message_whole(lesson, "age") <= stop_at("ages", page->finder.age)) &&
           (!page->finder.length ||
            message_whole(lesson, "minutes") <= stop_at("minutes", page->finder.length));
}

static Label minutes_label(int minutes) {
    return SAY("shelf.minutes", "minutes", label_count(minutes).text);
}

// Each click goes on to the next choice.
static bool filter(Ui *ui, Box box, const char *key, const char *value, bool is_last, int *choice) {
    Label text = label("%s: %s", say(key), *choice ? value : say("shelf.any"));
    bool clicked =
        ui_button(ui, box, (Button){text.text, .name = say(key), .on = *choice, .size = 13});
    if (clicked)
        *choice = is_last ? 0 : *choice + 1;
    return clicked;
}

static bool filters(Ui *ui, Box row, Page *page) {
    int *topic = &page->finder.topic, *age = &page->finder.age, *length = &page->finder.length;
    Box half = cut_left(&row, row.width * 0.44F);
    cut_left(&row, 6);
    bool changed = filter(ui, half, "shelf.topic",
                          *topic ? translate(vocabulary_word(&topic_words, *topic - 1)->label) : "",
                          *topic == topic_words.count, topic);
    changed |= filter(ui, ui_cell(row, 0, 2), "shelf.age", label_count(stop_at("ages", *age)).text,
                      !stop_at("ages", *age + 1), age);
    changed |= filter(ui, ui_cell(row, 1, 2), "shelf.length",
                      minutes_label(stop_at("minutes", *length)).text,
                      !stop_at("minutes", *length + 1), length);
    return changed;
}

static void picture(Ui *ui, Box box, const json_t *lesson) {
    const json_t *list = json_object_get(lesson, "picture");
    const char *names[MOST_DRAWINGS] = {"tools/biome-grass"};
    int count = 0;
    for (size_t i = 0; i < MOST_DRAWINGS; i++) {
        const char *name = json_string_value(json_array_get(list, i));
        if (name && art_exists(name))
            names[count++] = name;
    }
    canvas_plate(&ui->canvas, box, (Plate){8, PALE_GREEN});
    box = box_about(box_middle(box), (float)MAX(count, 1) * DRAWING_SIDE, DRAWING_SIDE);
    for (int i = 0; i < MAX(count, 1); i++)
        canvas_art(&ui->canvas, names[i], cut_left(&box, DRAWING_SIDE), DRAWING_SIDE);
}

static bool tile(Ui *ui, Box box, const json_t *lesson, int place, bool on) {
    Label title = label("%d. %s", place + 1, message_text(lesson, "title"));
    bool clicked = ui_button(ui, box, (Button){"", .name = title.text, .on = on});
    box = box_inset(box, 4, 4);
    picture(ui, cut_top(&box, DRAWING_SIDE + 6), lesson);
    Box facts = cut_bottom(&box, 17);
    Style style = centred(BOLD_STYLE(13));
    while (style.size > 9 &&
           typeset_height(&ui->canvas, box.width, style, title.text) > box.height + 1)
        style.size--;
    ui_text(ui, &box, style, title.text);
    int age = (int)message_number(lesson, "age", 0, 99),
        minutes = (int)message_number(lesson, "minutes", 0, 9999);
    ui_line(ui, facts, centred(HELP_STYLE),
            label("%s%s%s", age ? SAY("shelf.from_age", "age", label_count(age).text).text : "",
                  age && minutes ? " · " : "", minutes ? minutes_label(minutes).text : "")
                .text);
    return clicked;
}

void lesson_finder(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Loader *loader = &app->loader;
    bool is_lost = filters(ui, cut_top(flow, CONTROL_HEIGHT), &app->page) &&
                   !suits(&app->page, loader_lesson(loader));
    cut_top(flow, 8);
    Scroll list =
        scroll_begin(ui, "Lessons", cut_top(flow, 2.5F * TILE_HEIGHT + 12), (Point){1, 1});
    Box row = {0};
    int found = 0;
    for (int i = 0; i < (int)MIN(json_array_size(loader->lessons), MOST_LESSONS); i++) {
        const json_t *lesson = json_array_get(loader->lessons, i);
        if (!suits(&app->page, lesson))
            continue;
        Box box = ui_grid_cell(&list.flow, &row, found++, COLUMNS, TILE_HEIGHT);
        if (tile(ui, box, lesson, i, i == loader->lesson_place) || (is_lost && found == 1))
            loader->lesson_place = i;
    }
    if (found == 0 && loader->lessons)
        ui_text(ui, &list.flow, HELP_STYLE, say("shelf.none_found"));
    scroll_end(ui, &list);
    cut_top(flow, 10);
}
