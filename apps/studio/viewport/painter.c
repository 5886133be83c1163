#include "viewport/painter.h"

#include "base/messages.h"
#include "render/figure/figure.h"
#include "render/gl/headless.h"
#include "render/renderer.h"

typedef struct loaded_model {
    /// Keeps the model alive too.
    lb_arena *arena;
    const lb_model *model;
    /// NULL if it could not be loaded, which `error` describes.
    lb_figure *figure;
    lb_error error;
    bool is_used;
} loaded_model;

struct st_easel {
    void (*painted)(void *user);
    void *user;
    /// Of loaded_model. Only the painter's thread touches it.
    GPtrArray *models;
    // The rest is under the lock.
    st_shot *next;
    st_painting done;
    gint64 last_microseconds;
    guint source;
    bool has_done, is_in_hand, is_dropped;
};

static struct {
    GMutex lock;
    GCond changed;
    GThread *thread;
    GQueue easels;
    bool is_stopping;
} painter;

typedef struct pending_note {
    lb_note_kind kind;
    char *text;
} pending_note;

static gboolean log_note(gpointer data) {
    pending_note *note = data;
    st_log_note(note->kind, note->text);
    g_free(note->text);
    g_free(note);
    return G_SOURCE_REMOVE;
}

static void pass_note(void *user, lb_note_kind kind, const char *text) {
    (void)user;
    g_idle_add(log_note, g_memdup2(&(pending_note){kind, g_strdup(text)}, sizeof(pending_note)));
}

static void unload_model(gpointer data) {
    lb_arena_release(((loaded_model *)data)->arena);
    g_free(data);
}

static loaded_model *load_model(st_easel *easel, const lb_model *model) {
    for (guint i = 0; i < easel->models->len; i++) {
        if (((loaded_model *)easel->models->pdata[i])->model == model) {
            return easel->models->pdata[i];
        }
    }
    loaded_model *loaded = g_new0(loaded_model, 1);
    const lb_context context = {.listener.note = pass_note, .error = &loaded->error};
    lb_skeleton_plan plan;
    loaded->model = model;
    loaded->arena = lb_arena_create(NULL, context.error);
    const lb_pack *pack = loaded->arena ? st_open_model(model, true, &plan, loaded->arena, context.error) : NULL;
    loaded->figure = pack ? lb_create_figure(loaded->arena, pack, &context) : NULL;
    g_ptr_array_add(easel->models, loaded);
    return loaded;
}

static bool find_figures(st_easel *easel, st_shot *shot, lb_error *error) {
    bool is_whole = true;
    for (guint i = 0; i < shot->actors->len; i++) {
        loaded_model *loaded = load_model(easel, shot->models->pdata[i]);
        loaded->is_used = true;
        g_array_index(shot->actors, lb_actor, i).figure = loaded->figure;
        if (!loaded->figure) {
            *error = loaded->error;
            is_whole = false;
        }
    }
    // A shot with no actor keeps them, as the character is only hidden.
    for (guint i = easel->models->len; shot->actors->len > 0 && i-- > 0;) {
        loaded_model *loaded = easel->models->pdata[i];
        if (loaded->is_used) {
            loaded->is_used = false;
        } else {
            g_ptr_array_remove_index_fast(easel->models, i);
        }
    }
    return is_whole;
}

static void paint(lb_renderer *renderer, st_easel *easel, st_shot *shot, st_painting *painting) {
    if (!find_figures(easel, shot, &painting->error)) {
        return;
    }
    lb_scene scene = shot->scene;
    scene.actors = (void *)shot->actors->data;
    scene.actor_count = (int32_t)shot->actors->len;
    scene.marks = (lb_marks){(void *)shot->marks->data, (int32_t)shot->marks->len};
    scene.top_marks = (lb_marks){(void *)shot->top_marks->data, (int32_t)shot->top_marks->len};
    painting->width = (int32_t)ceil(shot->lens.width * shot->scale);
    painting->height = (int32_t)ceil(shot->lens.height * shot->scale);
    size_t size = 4 * (size_t)painting->width * (size_t)painting->height;
    uint8_t *pixels = g_malloc(size);
    if (lb_render_bgra(renderer, &scene, (lb_viewport){painting->width, painting->height, 1}, pixels,
                       &painting->error)) {
        painting->pixels = g_bytes_new_take(pixels, size);
    } else {
        g_free(pixels);
    }
}

static gboolean announce(gpointer data) {
    st_easel *easel = data;
    g_mutex_lock(&painter.lock);
    easel->source = 0;
    bool has_done = easel->has_done;
    g_mutex_unlock(&painter.lock);
    if (has_done) {
        easel->painted(easel->user);
    }
    return G_SOURCE_REMOVE;
}

// The lock is held, but for the painting itself.
static void serve(st_easel *easel, lb_renderer *renderer, const lb_error *refusal) {
    st_shot *shot = g_steal_pointer(&easel->next);
    easel->is_in_hand = true;
    g_mutex_unlock(&painter.lock);
    gint64 start = g_get_monotonic_time();
    st_painting painting = {.lens = shot->lens, .error = *refusal};
    if (renderer) {
        paint(renderer, easel, shot, &painting);
    }
    st_shot_free(shot);
    g_mutex_lock(&painter.lock);
    g_clear_pointer(&easel->done.pixels, g_bytes_unref);
    easel->done = painting;
    easel->has_done = true;
    easel->is_in_hand = false;
    easel->last_microseconds = g_get_monotonic_time() - start;
    if (!easel->source && !easel->is_dropped) {
        easel->source = g_idle_add_full(G_PRIORITY_DEFAULT, announce, easel, NULL);
    }
    g_cond_broadcast(&painter.changed);
}

static void destroy_easel(st_easel *easel) {
    g_queue_remove(&painter.easels, easel);
    g_clear_pointer(&easel->done.pixels, g_bytes_unref);
    g_ptr_array_unref(easel->models);
    g_free(easel);
}

// Easels take turns.
static st_easel *find_work(void) {
    for (guint i = 0; i < painter.easels.length; i++) {
        st_easel *easel = g_queue_pop_head(&painter.easels);
        g_queue_push_tail(&painter.easels, easel);
        if (easel->is_dropped || (easel->next && !painter.is_stopping)) {
            return easel;
        }
    }
    return NULL;
}

static gpointer run(gpointer unused) {
    lb_error refusal = {0};
    lb_arena *arena = lb_arena_create(NULL, &refusal);
    lb_renderer *renderer = arena && lb_begin_headless_gl(arena, &refusal) ? lb_create_renderer(arena, &refusal) : NULL;
    g_mutex_lock(&painter.lock);
    for (st_easel *easel; (easel = find_work()) || !painter.is_stopping;) {
        if (!easel) {
            g_cond_wait(&painter.changed, &painter.lock);
        } else if (easel->is_dropped) {
            destroy_easel(easel);
        } else {
            serve(easel, renderer, &refusal);
        }
    }
    for (GList *item = painter.easels.head; item; item = item->next) {
        g_ptr_array_set_size(((st_easel *)item->data)->models, 0);
    }
    g_mutex_unlock(&painter.lock);
    lb_arena_release(arena);
    return unused;
}

void st_start_painter(void) {
    if (!painter.thread) {
        painter.is_stopping = false;
        painter.thread = g_thread_new("painter", run, NULL);
    }
}

void st_stop_painter(void) {
    if (painter.thread) {
        g_mutex_lock(&painter.lock);
        painter.is_stopping = true;
        g_cond_broadcast(&painter.changed);
        g_mutex_unlock(&painter.lock);
        g_thread_join(g_steal_pointer(&painter.thread));
    }
}

st_easel *st_easel_new(void (*painted)(void *user), void *user) {
    st_start_painter();
    st_easel *easel = g_new(st_easel, 1);
    *easel = (st_easel){painted, user, g_ptr_array_new_with_free_func(unload_model), .last_microseconds = G_MAXINT64};
    g_mutex_lock(&painter.lock);
    g_queue_push_tail(&painter.easels, easel);
    g_mutex_unlock(&painter.lock);
    return easel;
}

void st_easel_free(st_easel *easel) {
    g_mutex_lock(&painter.lock);
    g_clear_handle_id(&easel->source, g_source_remove);
    g_clear_pointer(&easel->next, st_shot_free);
    easel->is_dropped = true;
    if (!painter.thread) {
        destroy_easel(easel);
    }
    g_cond_broadcast(&painter.changed);
    g_mutex_unlock(&painter.lock);
}

void st_easel_request(st_easel *easel, st_shot *shot) {
    g_mutex_lock(&painter.lock);
    st_shot_free(easel->next);
    easel->next = shot;
    g_cond_broadcast(&painter.changed);
    g_mutex_unlock(&painter.lock);
}

bool st_easel_take(st_easel *easel, double patience, st_painting *painting) {
    gint64 microseconds = (gint64)(patience * G_USEC_PER_SEC), deadline = g_get_monotonic_time() + microseconds;
    g_mutex_lock(&painter.lock);
    for (bool waits = true; waits && easel->last_microseconds < microseconds && (easel->next || easel->is_in_hand);) {
        waits = g_cond_wait_until(&painter.changed, &painter.lock, deadline);
    }
    bool has_done = easel->has_done;
    if (has_done) {
        *painting = easel->done;
        easel->done.pixels = NULL;
        easel->has_done = false;
    }
    g_mutex_unlock(&painter.lock);
    return has_done;
}
