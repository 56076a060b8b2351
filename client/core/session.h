// One visit to a room, from the first hello: the connection, the world, the view of it and the
// tools. It draws nothing and reads no input, and time is passed in.
#pragma once

#include "core/activity_list.h"
#include "core/camera.h"
#include "core/charts.h"
#include "core/designer.h"
#include "core/fading.h"
#include "core/food_web.h"
#include "core/game.h"
#include "core/inspector.h"
#include "core/playback.h"
#include "core/presence.h"
#include "core/rules.h"
#include "core/selection.h"
#include "core/steering.h"
#include "core/teaching.h"
#include "core/tool_input.h"
#include "core/tour.h"
#include "core/traces.h"
#include "core/viewport.h"
#include "core/worksheet.h"

#define OVERLAY_SECONDS 10.0

// Owns everything in it. Its parts point to those that they use, each of which is listed before it.
typedef struct Session {
    Sender sender;
    double welcomed_at, used_at;
    bool ready; // Whether there is a picture yet. Until then, most of the rest means nothing.
    Mirror mirror;
    Tour tour;
    ActivityList activity;
    Motion motion;
    Fading fading;
    // Until when each range or angle is drawn round a few animals, because someone changed it.
    double overlays[MAX_SPECIES][PARAM_COUNT];

    Camera camera;
    Viewport viewport;
    Toolbox toolbox;
    Playback playback;
    Editor editor;
    Selection selection;
    ToolInput tool_input;
    Presence presence;
    Teaching teaching;
    Designer designer;
    Steering steering;
    Game game;

    Traces traces;
    Charts charts; // These four use HTTP, so they are polled by whoever has the network.
    Inspector inspector;
    Worksheet worksheet;
    Totals totals;

    bool animated; // Whether the picture changes by itself, and so should be polled for each frame.
} Session;

Session *session_new(SocketApi sockets, const Link *link, const char *name, const char *token);
void session_free(Session *session); // Accepts NULL.

// Takes in what has arrived, and moves everything on. Returns whether anything may look different.
bool session_poll(Session *session, double now);

// Someone is at this window, so the room should play on.
void session_note_use(Session *session);

// The user drags the ground, by so many points, and so takes the camera back.
void session_pan(Session *session, float across, float down);
