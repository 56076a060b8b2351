#include "core/tour.h"

#include <string.h>

#include "common/memory.h"
#include "core/message.h"

static const Hint hints[] = {
    {"Choose a landscape",
     "Menu, then New room, lets you pick a terrain and a biome, or upload your own. Or stay here."},
    {"Make some herds",
     "Pick the sheep under Animals, and click the map in three places. Watch them form herds.",
     {{"spawn", "species", "sheep"}, {"spawn", "species", "sheep"}, {"spawn", "species", "sheep"}}},
    {"Get in their way",
     "Under Terrain, pick the boulder and put it in front of a herd. They flow round it.",
     {{"obstacle"}}},
    {"Ice and water",
     "Drag ice across their path, and see them slide. Then pick water, choose Fill and click a "
     "band.",
     {{"paint", "biome", "ice"}, {"fill"}}},
    {"Add a fox",
     "Set Spawn Size to 1, and add a fox. It waits until it is hungry, and then picks one sheep.",
     {{"spawn", "species", "fox"}}},
    {"Lead them somewhere",
     "Pick the sheep, and right-click the map or use Place waypoint. Watch them drift, then clear "
     "it.",
     {{"waypoint"}, {"clear_waypoint"}}},
    {"Change the past",
     "Rewind to before the ice, and paint sand instead. A new branch begins, and the old one is "
     "kept.",
     {{"paint", "branch"}}},
    {"Look closer",
     "Zoom with Ctrl and the wheel. Pan with Space and a drag. Then paint.",
     {{"zoom"}, {"paint"}}},
    {"Change the rules",
     "Under Behaviour, narrow the sheep's view angle and see the arc. Then try another edge.",
     {{"set", "param", "view-angle"}, {"edge"}}},
};

int tour_length(const Tour *tour) {
    return (int)COUNT_OF(hints) - !tour->teacher;
}

const Hint *tour_hint(const Tour *tour) {
    bool under_way = tour->place >= 0 && tour->place < tour_length(tour);
    return under_way ? &hints[tour->place + !tour->teacher] : NULL;
}

void tour_go_to(Tour *tour, int place) {
    *tour = (Tour){place < tour_length(tour) ? place : TOUR_OVER, tour->teacher};
}

bool tour_tried(const Tour *tour) {
    const Hint *hint = tour_hint(tour);
    for (int i = 0; hint && i < MAX_GOALS; i++)
        if (hint->goals[i].cmd && !tour->met[i])
            return false;
    return hint && hint->goals[0].cmd;
}

void tour_notice(Tour *tour, const char *cmd, const json_t *map) {
    const Hint *hint = tour_hint(tour);
    for (int i = 0; hint && i < MAX_GOALS && hint->goals[i].cmd; i++) {
        const char *field = hint->goals[i].field, *word = hint->goals[i].word;
        if (tour->met[i] || strcmp(hint->goals[i].cmd, cmd) != 0)
            continue;
        if (!field ||
            (word ? strcmp(message_text(map, field), word) == 0 : message_flag(map, field))) {
            tour->met[i] = true;
            return;
        }
    }
}
