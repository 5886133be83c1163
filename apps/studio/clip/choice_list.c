// The tracks that are listed, and their names.
#include "author/edit/curve_choice.h"
#include "author/node_path.h"
#include "clip/choice_inside.h"

#include <string.h>

typedef struct ranked_track {
    int32_t node, property, track;
} ranked_track;

void st_name_curve(const lb_doc_clip *clip, st_curve curve, char *text, size_t capacity) {
    const lb_track *track = &clip->tracks[curve.track];
    g_autoptr(GString) name = g_string_new(NULL);
    for (const char *letter = lb_short_name(track->path); *letter; letter++) {
        letter += letter[0] == '\\' && letter[1];
        g_string_append_c(name, *letter);
    }
    g_string_append_printf(name, "%s%s%s", name->len ? " " : "", track->property,
                           lb_component_ending(track, curve.component));
    g_autofree char *valid = g_utf8_make_valid(name->str, -1);
    g_strlcpy(text, valid, capacity);
    const char *end;
    g_utf8_validate(text, -1, &end);
    text[end - text] = '\0';
}

// Each word must lie in the name of one and the same curve.
static bool fits_search(const lb_doc_clip *clip, int32_t track, char *const *words) {
    for (int32_t c = 0; c < clip->tracks[track].curve_count; c++) {
        char name[2 * LB_CURVE_NAME_CAPACITY];
        st_name_curve(clip, (st_curve){track, c}, name, sizeof name);
        g_autofree char *folded = g_utf8_casefold(name, -1);
        char *const *word = words;
        while (*word && strstr(folded, *word)) {
            word++;
        }
        if (!*word) {
            return true;
        }
    }
    return false;
}

// By node: its place when each is followed by all below it.
static int32_t *rank_nodes(const lb_model *model) {
    int32_t *sizes = g_new0(int32_t, (size_t)model->node_count + 1);
    int32_t *ranks = g_new0(int32_t, (size_t)model->node_count + 1), next_root = 0;
    for (int32_t i = model->node_count - 1; i >= 0; i--) {
        int32_t node = model->order[i], parent = model->nodes[node].parent;
        sizes[node]++;
        sizes[parent == LB_NONE ? model->node_count : parent] += sizes[node];
    }
    for (int32_t i = 0; i < model->node_count; i++) {
        int32_t node = model->order[i], parent = model->nodes[node].parent;
        int32_t *next = parent == LB_NONE ? &next_root : &sizes[parent];
        ranks[node] = *next;
        *next += sizes[node];
        // From here on, the place of the node's next child.
        sizes[node] = ranks[node] + 1;
    }
    g_free(sizes);
    return ranks;
}

static int32_t rank_property(const char *property) {
    static const char *const first[] = {LB_TRANSLATION, LB_ROTATION, LB_SCALE};
    int32_t rank = 0;
    while (rank < 3 && strcmp(property, first[rank]) != 0) {
        rank++;
    }
    return rank;
}

static int compare_ranks(gconstpointer a, gconstpointer b) {
    const ranked_track *one = a, *other = b;
    return one->node != other->node           ? one->node - other->node
           : one->property != other->property ? one->property - other->property
                                              : one->track - other->track;
}

static GArray *list_tracks(const st_choice *choice) {
    const lb_doc_clip *clip = choice->clip;
    int32_t *ranks = rank_nodes(choice->model);
    g_auto(GStrv) words = g_strsplit_set(choice->search ? choice->search : "", " :", -1);
    g_autoptr(GArray) ranked = g_array_new(FALSE, FALSE, sizeof(ranked_track));
    for (int32_t t = 0; clip && t < clip->track_count; t++) {
        int32_t node = lb_model_find_node(choice->model, clip->tracks[t].path);
        if ((!choice->is_by_bones || (node != LB_NONE && choice->turns[node])) &&
            (!words[0] || fits_search(clip, t, words))) {
            ranked_track entry = {choice->model->node_count, 0, t};
            entry = node == LB_NONE ? entry : (ranked_track){ranks[node], rank_property(clip->tracks[t].property), t};
            g_array_append_val(ranked, entry);
        }
    }
    g_free(ranks);
    g_array_sort(ranked, compare_ranks);
    GArray *listed = g_array_sized_new(FALSE, FALSE, sizeof(int32_t), ranked->len + 1);
    for (guint i = 0; i < ranked->len; i++) {
        g_array_append_val(listed, g_array_index(ranked, ranked_track, i).track);
    }
    return listed;
}

const int32_t *st_listed_tracks(st_choice *choice, int32_t *count) {
    st_choice_follow(choice);
    choice->listed = choice->listed ? choice->listed : list_tracks(choice);
    *count = (int32_t)choice->listed->len;
    return &g_array_index(choice->listed, int32_t, 0);
}

static void list_again(st_choice *choice) {
    g_clear_pointer(&choice->listed, g_array_unref);
    st_announce(st_session_changes(choice->session), ST_CURVES_CHOSEN);
}

void st_search_curves(st_choice *choice, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_free(choice->search);
    choice->search = g_utf8_casefold(valid, -1);
    list_again(choice);
}

void st_list_by_bones(st_choice *choice, bool is_by_bones) {
    choice->is_by_bones = is_by_bones;
    list_again(choice);
}

bool st_is_listed_by_bones(const st_choice *choice) {
    return choice->is_by_bones;
}
