#include "desktop/window.h"

#include <limits.h>

#include "desktop/draw/art.h"

enum { LEAST_WIDTH = 900, LEAST_HEIGHT = 560, USUAL_DPI = 96, ICON_SIDE = 128 };

static bool is_x11(void) {
    return strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0;
}

// Wayland and macOS scale a window themselves. On X11 it is left to the program, and what the
// screen says of its size is so often wrong that it is heeded only where the result fits.
static float screen_scale(void) {
    float dots = 0;
    SDL_Rect screen;
    if (!is_x11() || SDL_GetDisplayDPI(0, NULL, &dots, NULL) != 0 ||
        SDL_GetDisplayBounds(0, &screen) != 0)
        return 1;
    float scale = fminf(dots / USUAL_DPI, fminf((float)screen.w / 1280, (float)screen.h / 720));
    return fmaxf(floorf(4 * scale + 0.1F) / 4, 1);
}

// No larger than lets the least window fit the screen, under a title bar.
static float scale_that_fits(float scale) {
    enum { TITLE_BAR = 40, STEPS = 16 };
    SDL_Rect screen;
    if (SDL_GetDisplayUsableBounds(0, &screen) != 0)
        return scale;
    float most = fminf((float)screen.w / LEAST_WIDTH, (float)(screen.h - TITLE_BAR) / LEAST_HEIGHT);
    return fminf(scale, fmaxf(floorf(most * STEPS) / STEPS, 0.5F));
}

// With no graphics card, OpenGL is imitated, and is far slower at this work than SDL's own code.
static bool is_imitation(const SDL_RendererInfo *info) {
    enum { GL_RENDERER_NAME = 0x1f01 };
    if (!strstr(info->name, "opengl"))
        return false;
    const char *(*get_string)(unsigned) = SDL_GL_GetProcAddress("glGetString");
    const char *name = get_string ? get_string(GL_RENDERER_NAME) : NULL;
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe"));
}

static bool create(Window *window, const WindowOptions *options, bool software) {
    SDL_Rect screen = {0, 0, INT_MAX, INT_MAX};
    SDL_GetDisplayUsableBounds(0, &screen);
    if (is_x11()) // Else SDL would show its own drawing through OpenGL after all.
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    window->sdl =
        SDL_CreateWindow("HerdSim", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         MIN((int)((float)options->width * window->scale), screen.w),
                         MIN((int)((float)options->height * window->scale), screen.h),
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    if (window->sdl)
        window->renderer =
            SDL_CreateRenderer(window->sdl, -1,
                               software ? SDL_RENDERER_SOFTWARE
                                        : SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
    SDL_RendererInfo info;
    if (!window->renderer || SDL_GetRendererInfo(window->renderer, &info) != 0)
        return false;
    window->accelerated = info.flags & SDL_RENDERER_ACCELERATED;
    return software || !is_imitation(&info);
}

static void destroy(Window *window) {
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer);
    if (window->sdl)
        SDL_DestroyWindow(window->sdl);
    window->renderer = NULL;
    window->sdl = NULL;
}

void window_magnify(Window *window, float times) {
    window->scale = scale_that_fits(window->usual_scale * times);
    SDL_SetWindowMinimumSize(window->sdl, (int)(LEAST_WIDTH * window->scale),
                             (int)(LEAST_HEIGHT * window->scale));
}

bool window_open(Window *window, const WindowOptions *options, Error *err) {
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // With no screen, SDL would quietly draw to memory, unless that is what it was asked for.
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        (strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0 && !SDL_getenv("SDL_VIDEODRIVER")))
        return FAIL(err, ERROR_NOT_FOUND,
                    "There is no screen to open a window on. Run herdsim on a desktop, or open the "
                    "link in a browser.");
    window->scale = window->usual_scale =
        scale_that_fits(options->scale > 0 ? options->scale : screen_scale());
    if (options->software || !create(window, options, false)) {
        destroy(window);
        if (!create(window, options, true))
            return FAIL(err, ERROR_INVALID, "Cannot open a window: %s.", SDL_GetError());
    }
    window_magnify(window, 1);
    SDL_Surface *icon = art_render("tools/logo", ICON_SIDE);
    SDL_SetWindowIcon(window->sdl, icon);
    SDL_FreeSurface(icon);
    SDL_ShowWindow(window->sdl);
    return true;
}

void window_close(Window *window) {
    for (int i = 0; i < SDL_NUM_SYSTEM_CURSORS; i++)
        if (window->cursors[i])
            SDL_FreeCursor(window->cursors[i]);
    destroy(window);
    SDL_Quit();
}

void window_wake(void *window) {
    if (!atomic_exchange(&((Window *)window)->woken, true))
        SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

Box window_measure(const Window *window, float *density) {
    int width, height, pixels;
    SDL_GetWindowSize(window->sdl, &width, &height);
    SDL_GetRendererOutputSize(window->renderer, &pixels, NULL);
    // In eighths, so that rounding does not change it at each step of a resize.
    float ratio = window->accelerated ? roundf(8 * (float)pixels / (float)width) / 8 : 1;
    *density = window->scale * fmaxf(ratio, 1);
    return (Box){0, 0, (float)width / window->scale, (float)height / window->scale};
}

double window_frame_seconds(const Window *window) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->sdl), &mode);
    // The wait for the screen does the timing, if it works. This only keeps a failed one in check.
    return window->accelerated ? 0.8 / MAX(mode.refresh_rate, 60) : 1 / 60.0;
}

void window_toggle_full_screen(Window *window) {
    bool full = SDL_GetWindowFlags(window->sdl) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->sdl, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void window_set_cursor(Window *window, SDL_SystemCursor cursor) {
    if (cursor == window->cursor)
        return;
    if (!window->cursors[cursor])
        window->cursors[cursor] = SDL_CreateSystemCursor(cursor);
    SDL_SetCursor(window->cursors[cursor]);
    window->cursor = cursor;
}

static Input translate_window_event(int event) {
    // During a drag, the pointer is followed outside the window.
    if (event == SDL_WINDOWEVENT_LEAVE && !SDL_GetMouseState(NULL, NULL))
        return (Input){INPUT_MOVE, {-1, -1}};
    return (Input){event == SDL_WINDOWEVENT_FOCUS_LOST ? INPUT_BLUR : INPUT_NONE};
}

// The middle of that pixel.
static Point place_of(const Window *window, int x, int y) {
    return (Point){((float)x + 0.5F) / window->scale, ((float)y + 0.5F) / window->scale};
}

// On a keyboard with no Latin letters, Ctrl goes with the key that is in the letter's place.
static SDL_Keycode key_of(const SDL_Keysym *key) {
    if (key->sym > '~' && key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z)
        return SDLK_a + (int)(key->scancode - SDL_SCANCODE_A);
    return key->sym == SDLK_KP_ENTER ? SDLK_RETURN : key->sym;
}

Input window_translate(Window *window, const SDL_Event *event) {
    Input input = {INPUT_NONE};
    switch (event->type) {
    case SDL_MOUSEMOTION:
        input = (Input){INPUT_MOVE, place_of(window, event->motion.x, event->motion.y)};
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        input = (Input){event->button.state == SDL_PRESSED ? INPUT_PRESS : INPUT_RELEASE,
                        place_of(window, event->button.x, event->button.y), event->button.button,
                        .clicks = event->button.clicks};
        break;
    case SDL_MOUSEWHEEL:
        input = (Input){INPUT_WHEEL, .wheel = {event->wheel.preciseX, event->wheel.preciseY}};
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        // Keys are followed here, as SDL_GetModState() may be ahead of the event that is in hand.
        window->modifiers = event->key.keysym.mod;
        window->repeating = event->key.repeat;
        input = (Input){event->key.state == SDL_PRESSED ? INPUT_KEY : INPUT_KEY_UP,
                        .key = key_of(&event->key.keysym)};
        break;
    case SDL_TEXTINPUT:
        input.kind = INPUT_TEXT;
        memcpy(input.text, event->text.text, sizeof input.text);
        break;
    case SDL_WINDOWEVENT:
        input = translate_window_event(event->window.event);
        break;
    default:
        break;
    }
    input.repeat = window->repeating;
    input.control = window->modifiers & (KMOD_CTRL | KMOD_GUI);
    input.shift = window->modifiers & KMOD_SHIFT;
    return input;
}
