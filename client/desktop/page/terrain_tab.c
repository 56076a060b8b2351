// The Terrain tab: biomes to paint, obstacles to place, brushes that shape the ground, fences and
// zones.
#include "common/text.h"
#include "desktop/page/page.h"
#include "proto/command_form.h"

// The biomes share one row, unless their names are too long for that.
static int biome_columns(App *app, const Box *flow) {
    const BiomeInfo *biomes = app_session(app)->mirror.tables.biomes;
    for (int i = 0; i < BIOME_COUNT; i++)
        if (typeset_width(&app->ui.canvas, BOLD_STYLE(11), biomes[i].word.label) >
            flow->width / BIOME_COUNT - 10)
            return TILE_COLUMNS;
    return BIOME_COUNT;
}

static void small_tile(App *app, Box *flow, Tool tool, const Word *word, const char *before,
                       const char *after) {
    tool_tile(
        app,
        tile_place(flow, tool.word,
                   tool.kind == TOOL_BIOME ? biome_columns(app, flow) : TILE_COLUMNS, 66),
        tool,
        (TileLook){word->label, word->help, label("%s%s%s", before, word->name, after).text, 36});
}

static void ground_sections(App *app, Box *flow) {
    const Tables *tables = &app_session(app)->mirror.tables;
    ui_heading(&app->ui, flow, say("tools.biomes"));
    ui_reason(
        &app->ui, flow,
        rules_against(&app_session(app)->mirror, DOING(ACTION_GROUND) | DOING(ACTION_FILL)).text);
    for (int i = 0; i < BIOME_COUNT; i++)
        small_tile(app, flow, (Tool){TOOL_BIOME, i}, &tables->biomes[i].word, "tools/biome-", "");
    cut_top(flow, SECTION_GAP);
    ui_heading(&app->ui, flow, say("tools.obstacles"));
    for (int i = 0; i < OBSTACLE_KIND_COUNT; i++)
        small_tile(app, flow, (Tool){TOOL_OBSTACLE, i}, &tables->obstacles[i].word, "obstacles/",
                   "-grass");
    cut_top(flow, SECTION_GAP);
    ui_heading(&app->ui, flow, say("tools.sculpt"));
    for (int i = 0; i < SCULPT_MODE_COUNT; i++)
        small_tile(app, flow, (Tool){TOOL_SCULPT, i}, &tables->sculpts[i], "tools/", "");
    cut_top(flow, SECTION_GAP);
}

static void boundary_tile(App *app, Box *flow, int place, ToolKind kind, Word word) {
    tool_tile(app, tile_place(flow, place, TILE_COLUMNS, 66), (Tool){kind},
              (TileLook){word.label, word.help, label("tools/%s", word.name).text, 36});
}

static void zone_row(App *app, Box *flow, const Zone *zone) {
    Session *session = app_session(app);
    cut_top(flow, 6);
    Box row = cut_top(flow, 30);
    Label title = SAY("tools.remove_zone", "name", translate_name("zone", zone->name)),
          reason = rules_against(&session->mirror, DOING(ACTION_ZONES));
    Command removal = command_new(CMD_REMOVE_ZONE);
    TEXT_COPY(removal.name, zone->name);
    if (ui_button(&app->ui, cut_right(&row, 30),
                  (Button){title.text, "trash", LOOK_BARE, .reason = reason.text}))
        editor_once(&session->editor, removal);
    ui_line(&app->ui, row, NAME_STYLE(14), translate_name("zone", zone->name));
}

static void boundary_section(App *app, Box *flow) {
    Mirror *mirror = &app_session(app)->mirror;
    int place = 0;
    ui_heading(&app->ui, flow, say("tools.fences_and_zones"));
    if (rules_show(mirror, DOING(ACTION_FENCES))) {
        boundary_tile(app, flow, place++, TOOL_FENCE,
                      (Word){"fence", say("tools.fence"), say("tools.fence_help")});
        boundary_tile(app, flow, place++, TOOL_GATE,
                      (Word){"gate", say("tools.gate"), say("tools.gate_help")});
    }
    if (rules_show(mirror, DOING(ACTION_ZONES)))
        boundary_tile(app, flow, place, TOOL_ZONE,
                      (Word){"zone", say("tools.zone"), say("tools.zone_help")});
    const Features *features = &mirror_scene(mirror)->features;
    for (int i = 0; i < features_count(features, FEATURE_ZONES); i++) {
        const Zone *zone = features_zone(features, i);
        if (mirror_is_teacher(mirror) || zone->owner == mirror->member ||
            (!zone->owner && rules_grant(mirror, DOING(ACTION_PARAMETERS))))
            zone_row(app, flow, zone);
    }
}

void terrain_tab(App *app, Box *flow) {
    const Mirror *mirror = &app_session(app)->mirror;
    if (rules_show(mirror, DOING(ACTION_GROUND)))
        ground_sections(app, flow);
    if (rules_show(mirror, DOING(ACTION_FENCES) | DOING(ACTION_ZONES)))
        boundary_section(app, flow);
}
