#include "shell/tabs.h"

#include "base/messages.h"
#include "core/error.h"
#include "shell/actions.h"
#include "shell/recent.h"

/// As many as fit beside the menus in a window of 1280 pixels.
#define MOST_TITLE_CHARACTERS 44

static struct {
    AdwTabView *view;
    void (*changed)(void);
    st_finished *all_closed;
    void *user;
    /// While all are closing: how many have been asked about, and whether all have.
    int asked;
    bool is_confirmed;
    /// Files that are being read.
    int opening;
} tabs;

static st_page *page_in(AdwTabPage *tab) {
    return tab ? st_page_of(adw_tab_page_get_child(tab)) : NULL;
}

static int tab_count(void) {
    return tabs.view ? adw_tab_view_get_n_pages(tabs.view) : 0;
}

st_page *st_current_page(void) {
    return tabs.view ? page_in(adw_tab_view_get_selected_page(tabs.view)) : NULL;
}

st_page *st_page_at(int index) {
    return index < tab_count() ? page_in(adw_tab_view_get_nth_page(tabs.view, index)) : NULL;
}

st_page *st_need_page(void) {
    st_page *page = st_current_page();
    if (!page) {
        st_say("Open a file first.");
    }
    return page;
}

static void follow_selection(void) {
    const st_page *page = st_current_page();
    st_offer_actions(page ? page->kind : NULL, page ? page->editor : NULL);
    st_refresh_toggles();
    tabs.changed();
    st_rest_focus();
}

// Takes differ at the ends of their names, so the middle goes. The tooltip has the whole path.
static char *shorten(const char *title) {
    g_autofree char *name = g_utf8_make_valid(title, -1);
    glong length = g_utf8_strlen(name, -1), half = MOST_TITLE_CHARACTERS / 2;
    if (length <= MOST_TITLE_CHARACTERS) {
        return g_steal_pointer(&name);
    }
    g_autofree char *start = g_utf8_substring(name, 0, half - 1);
    return g_strconcat(start, "…", g_utf8_offset_to_pointer(name, length - half), NULL);
}

static void show_title(AdwTabPage *tab) {
    const st_session *session = page_in(tab)->session;
    const char *path = st_session_path(session);
    g_autofree char *name = shorten(st_session_title(session));
    g_autofree char *title = g_strconcat(st_session_is_modified(session) ? "• " : "", name, NULL);
    g_autofree char *place = g_utf8_make_valid(path ? path : "Not saved to a file yet", -1);
    g_autofree char *tooltip = g_markup_escape_text(place, -1);
    if (path && g_strcmp0(tooltip, adw_tab_page_get_tooltip(tab)) != 0) {
        st_note_recent_file(path);
    }
    adw_tab_page_set_title(tab, title);
    adw_tab_page_set_tooltip(tab, tooltip);
    tabs.changed();
}

static void follow_page(void *tab, unsigned what) {
    if (what & ST_FILE_CHANGED) {
        show_title(tab);
    }
    st_refresh_toggles();
}

void st_show_session(void *unused, st_session *session) {
    (void)unused;
    if (!session) {
        return;
    }
    st_page *page = tabs.view ? st_page_new(session) : NULL;
    if (!page) {
        lb_error error = {0};
        (void)lb_fail(&error, LB_ERROR_UNSUPPORTED,
                      "%s is an asset with no model or clip of its own, and the studio has no page for it. Edit it "
                      "with “limber edit”, or as text.",
                      st_session_title(session));
        if (tabs.view) {
            st_complain("There is no editor for this file", &error);
        }
        st_session_free(session);
        return;
    }
    AdwTabPage *tab = adw_tab_view_append(tabs.view, page->root);
    st_watch(st_session_changes(session), ~0U, follow_page, tab, G_OBJECT(tab));
    adw_tab_view_set_selected_page(tabs.view, tab);
    show_title(tab);
}

static AdwTabPage *find_tab(const char *path) {
    g_autofree char *real = path ? realpath(path, NULL) : NULL;
    for (int i = 0; real && i < tab_count(); i++) {
        AdwTabPage *tab = adw_tab_view_get_nth_page(tabs.view, i);
        const char *open = st_session_path(page_in(tab)->session);
        g_autofree char *other = open ? realpath(open, NULL) : NULL;
        if (g_strcmp0(real, other) == 0) {
            return tab;
        }
    }
    return NULL;
}

/// Two tabs of one file would save over each other.
static void show_once(void *unused, st_session *session) {
    tabs.opening--;
    AdwTabPage *tab = session ? find_tab(st_session_path(session)) : NULL;
    if (!tab) {
        st_show_session(unused, session);
        tabs.changed();
        return;
    }
    st_session *open = page_in(tab)->session;
    int32_t clip = st_session_clip_index(session);
    if (clip != LB_NONE && clip < st_session_document(open)->clip_count) {
        st_session_set_clip(open, clip);
    }
    st_session_free(session);
    adw_tab_view_set_selected_page(tabs.view, tab);
}

void st_show_recovered(void *unused, st_session *session) {
    AdwTabPage *tab = find_tab(st_session_path(session));
    st_show_session(unused, session);
    if (tab && !st_session_has_work(page_in(tab)->session)) {
        adw_tab_view_close_page(tabs.view, tab);
    }
}

void st_open_in_tab(const char *reference) {
    AdwTabPage *tab = find_tab(reference);
    if (tab) {
        adw_tab_view_set_selected_page(tabs.view, tab);
    } else {
        tabs.opening++;
        st_open_file(reference, show_once, NULL);
    }
}

bool st_is_opening_file(void) {
    return tabs.opening > 0;
}

void st_step_tab(int steps) {
    int count = tab_count();
    if (count < 2) {
        st_say("There is no other tab.");
        return;
    }
    int position = adw_tab_view_get_page_position(tabs.view, adw_tab_view_get_selected_page(tabs.view));
    adw_tab_view_set_selected_page(tabs.view, adw_tab_view_get_nth_page(tabs.view, (position + steps + count) % count));
}

void st_show_panel(const char *name) {
    st_page *page = st_need_page();
    for (const st_panel *const *panel = page ? page->kind->panels : NULL; panel && *panel; panel++) {
        if (strcmp((*panel)->name, name) == 0) {
            st_sidebar_show(&page->sides[(*panel)->side], *panel);
        }
    }
    st_refresh_toggles();
}

static void finish_closing(void *tab, bool is_done) {
    if (is_done) {
        st_rest_focus();
        st_page_close(page_in(tab));
    }
    adw_tab_view_close_page_finish(tabs.view, tab, is_done);
}

static gboolean confirm_closing(AdwTabView *view, AdwTabPage *tab) {
    st_session *session = page_in(tab)->session;
    if (tabs.is_confirmed) {
        finish_closing(tab, true);
    } else if (tabs.all_closed) {
        finish_closing(tab, false);
    } else {
        if (st_session_has_work(session)) {
            adw_tab_view_set_selected_page(view, tab);
        }
        st_confirm_close(session, finish_closing, tab);
    }
    return GDK_EVENT_STOP;
}

void st_close_current_tab(void) {
    if (st_need_page()) {
        adw_tab_view_close_page(tabs.view, adw_tab_view_get_selected_page(tabs.view));
    }
}

static void ask_about_next(void *unused, bool goes_on) {
    if (goes_on && tabs.asked < tab_count()) {
        AdwTabPage *tab = adw_tab_view_get_nth_page(tabs.view, tabs.asked++);
        if (st_session_has_work(page_in(tab)->session)) {
            adw_tab_view_set_selected_page(tabs.view, tab);
        }
        st_confirm_close(page_in(tab)->session, ask_about_next, unused);
        return;
    }
    tabs.is_confirmed = true;
    for (int i = tab_count(); goes_on && i-- > 0;) {
        adw_tab_view_close_page(tabs.view, adw_tab_view_get_nth_page(tabs.view, i));
    }
    tabs.is_confirmed = false;
    st_finished *finished = tabs.all_closed;
    tabs.all_closed = NULL;
    finished(tabs.user, goes_on && tab_count() == 0);
}

void st_close_all_tabs(st_finished *finished, void *user) {
    if (tabs.all_closed) {
        finished(user, false);
        return;
    }
    tabs.all_closed = finished;
    tabs.user = user;
    tabs.asked = 0;
    ask_about_next(NULL, true);
}

/// There is one window, so a tab that is dragged out of it comes back.
static AdwTabView *take_back(AdwTabView *view) {
    return view;
}

AdwTabView *st_create_tabs(void (*changed)(void)) {
    tabs.view = adw_tab_view_new();
    tabs.changed = changed;
    g_object_add_weak_pointer(G_OBJECT(tabs.view), (gpointer *)&tabs.view);
    adw_tab_view_set_shortcuts(tabs.view, ADW_TAB_VIEW_SHORTCUT_ALT_DIGITS);
    g_signal_connect(tabs.view, "notify::selected-page", follow_selection, NULL);
    g_signal_connect(tabs.view, "notify::n-pages", changed, NULL);
    g_signal_connect(tabs.view, "close-page", G_CALLBACK(confirm_closing), NULL);
    g_signal_connect(tabs.view, "create-window", G_CALLBACK(take_back), NULL);
    return tabs.view;
}
