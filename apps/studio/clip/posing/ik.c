#include "clip/posing/ik.h"

#include "author/assets/types.h"
#include "author/local_motion.h"
#include "base/jobs.h"
#include "base/messages.h"

/// One look for chains. It holds its model.
typedef struct search {
    st_ik *ik;
    const lb_model *model;
    char *rig_path;
    lb_arena *arena;
    lb_reacher *reacher;
} search;

struct st_ik {
    st_clip_editor *editor;
    st_job *job;
    /// The last that succeeded, or NULL.
    search *found;
    char *failure;
    /// Of chains' indices.
    GHashTable *pins;
    /// Its watch lasts as long as this.
    GObject *owner;
};

static void free_search(search *look) {
    if (look) {
        lb_arena_release(look->arena);
        lb_arena_release(look->model->arena);
        g_free(look->rig_path);
        g_free(look);
    }
}

static bool find_chains(void *user, const lb_context *context) {
    search *look = user;
    lb_document *file = NULL;
    if (look->rig_path && lb_load_document(look->rig_path, NULL, &file, context->error) != LB_OK) {
        return false;
    }
    const lb_doc_asset *asset = file ? lb_lone_asset(file) : NULL;
    if (file && (!asset || asset->type != &lb_rig_asset)) {
        lb_error_set(context->error, LB_ERROR_ARGUMENT, "%s is not a rig; choose a .rig.json", look->rig_path);
    } else if ((look->arena = lb_arena_create(&context->allocator, context->error))) {
        look->reacher = lb_make_reacher(look->model, asset ? asset->value : NULL, look->arena, context->error);
    }
    lb_destroy_document(file);
    return look->reacher != NULL;
}

static void start_search(st_ik *ik, const char *rig_path);

static void take_chains(void *user, const lb_error *error) {
    search *look = user;
    if (error && error->code == LB_ERROR_CANCELLED) {
        free_search(look);
        return;
    }
    st_ik *ik = look->ik;
    ik->job = NULL;
    st_announce(ik->editor->changes, ST_MODE_CHANGED);
    if (!error) {
        free_search(ik->found);
        ik->found = look;
        g_hash_table_remove_all(ik->pins);
        return;
    }
    if (look->rig_path) {
        st_complain("The rig cannot be used", error);
    } else {
        ik->failure = g_utf8_make_valid(error->message, -1);
    }
    if (look->rig_path && !st_ik_reacher(ik)) {
        start_search(ik, NULL);
    }
    free_search(look);
}

static void start_search(st_ik *ik, const char *rig_path) {
    search *look = g_new0(search, 1);
    *look = (search){ik, st_session_shown(ik->editor->session)->model, .rig_path = g_strdup(rig_path)};
    lb_arena_retain(look->model->arena);
    st_cancel_job(ik->job);
    g_clear_pointer(&ik->failure, g_free);
    ik->job = st_start_job(&(st_job_def){.work = find_chains, .done = take_chains, .user = look});
}

static void follow_model(void *user, unsigned what) {
    (void)what;
    st_ik *ik = user;
    if (!st_ik_reacher(ik) && st_session_shown(ik->editor->session)->model->node_count > 0) {
        start_search(ik, st_ik_rig_path(ik));
    }
}

static void *create(st_clip_editor *editor) {
    st_ik *ik = g_new0(st_ik, 1);
    ik->editor = editor;
    ik->pins = g_hash_table_new(NULL, NULL);
    ik->owner = g_object_new(G_TYPE_OBJECT, NULL);
    st_watch(editor->changes, ST_MODEL_CHANGED, follow_model, ik, ik->owner);
    follow_model(ik, 0);
    return ik;
}

static void destroy(void *user) {
    st_ik *ik = user;
    g_object_set_data(ik->owner, "ik", NULL);
    g_object_run_dispose(ik->owner);
    g_object_unref(ik->owner);
    st_cancel_job(ik->job);
    free_search(ik->found);
    g_hash_table_unref(ik->pins);
    g_free(ik->failure);
    g_free(ik);
}

st_ik *st_ik_of(st_clip_editor *editor) {
    return st_clip_editor_part(editor, "ik", create, destroy);
}

lb_reacher *st_ik_reacher(st_ik *ik) {
    return ik->found && ik->found->model == st_session_shown(ik->editor->session)->model ? ik->found->reacher : NULL;
}

lb_reacher *st_ik_posed_reacher(st_ik *ik) {
    lb_reacher *reacher = st_ik_reacher(ik);
    if (reacher) {
        for (int32_t node = 0; node < ik->found->model->node_count; node++) {
            reacher->poser->locals[node] = st_character_local(ik->editor->character, node);
        }
        lb_begin_reach(reacher);
    }
    return reacher;
}

const char *st_ik_failure(const st_ik *ik) {
    return ik->failure;
}

void st_ik_use_rig(st_ik *ik, const char *path) {
    start_search(ik, path);
}

// The page may have closed while the user was choosing.
static void take_rig_path(void *owner, const char *path) {
    st_ik *ik = g_object_get_data(owner, "ik");
    if (ik && path) {
        st_ik_use_rig(ik, path);
    }
    g_object_unref(owner);
}

void st_ik_ask_for_rig(st_ik *ik) {
    g_object_set_data(ik->owner, "ik", ik);
    st_ask_path("Load Rig", ST_PATH_TO_OPEN, st_ik_rig_path(ik), take_rig_path, g_object_ref(ik->owner));
}

const char *st_ik_rig_path(const st_ik *ik) {
    return ik->found ? ik->found->rig_path : NULL;
}

int32_t st_ik_active_chain(st_ik *ik) {
    const lb_reacher *reacher = st_ik_reacher(ik);
    const int32_t bone = st_active_bone(ik->editor->choice);
    if (!reacher || bone == LB_NONE) {
        return LB_NONE;
    }
    int32_t found = lb_reach_chain_ending_at(reacher, bone);
    for (int32_t i = 0; found == LB_NONE && i < reacher->chain_count; i++) {
        const lb_reach_chain *chain = &reacher->chains[i];
        if (lb_hangs_from(reacher->model, bone, chain->start) && lb_hangs_from(reacher->model, chain->tip, bone)) {
            found = i;
        }
    }
    return found;
}

bool st_ik_is_pinned(const st_ik *ik, int32_t chain) {
    return g_hash_table_contains(ik->pins, GINT_TO_POINTER(chain));
}

void st_ik_pin(st_ik *ik, int32_t chain, bool is_pinned) {
    if (is_pinned) {
        g_hash_table_add(ik->pins, GINT_TO_POINTER(chain));
    } else {
        g_hash_table_remove(ik->pins, GINT_TO_POINTER(chain));
    }
    st_announce(ik->editor->changes, ST_MODE_CHANGED);
}

void st_name_chain(const lb_reach_chain *chain, char *text, size_t capacity) {
    g_autofree char *name = g_strndup(chain->name, capacity / 3 - 1);
    g_autofree char *valid = g_utf8_make_valid(g_strdelimit(name, "_", ' '), -1);
    g_strlcpy(text, valid, capacity);
    text[0] = g_ascii_toupper(text[0]);
}
