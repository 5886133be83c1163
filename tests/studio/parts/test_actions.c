// Every action of every page is fit for the menus, the palette and the shortcuts window.
#include "shell/actions.h"
#include "shell/kinds.h"
#include "support/check.h"

/// These act where the user last clicked.
static const char *const shared_keys[] = {
    "Delete", "KP_Delete", "f", "a", "<Control>a", "<Shift><Control>a", "<Control>c", "<Control>x", "<Control>v", NULL};

static void check_keys(const st_action *action, GHashTable *taken, GString *clashes) {
    g_auto(GStrv) keys = g_strsplit(action->keys ? action->keys : "", " ", -1);
    for (char **key = keys; *key; key++) {
        g_autoptr(GtkShortcutTrigger) trigger = gtk_shortcut_trigger_parse_string(*key);
        if (!trigger) {
            fail_msg("%s has \"%s\", which is no key", action->name, *key);
        }
        char *spelled = gtk_shortcut_trigger_to_string(trigger);
        const char *other = g_hash_table_lookup(taken, spelled);
        if (other && !g_strv_contains(shared_keys, spelled)) {
            g_string_append_printf(clashes, "%s and %s both have %s\n", other, action->name, spelled);
        }
        g_hash_table_replace(taken, spelled, (gpointer)action->name);
    }
}

static void check_offer(void) {
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) clashes = g_string_new(NULL);
    for (int i = 0; st_group_at(i); i++) {
        for (const st_action *action = st_group_at(i)->actions; action->name; action++) {
            require(st_group_at(i)->title && action->label && action->help && action->run);
            if (st_find_action(action->name) != action || !g_hash_table_add(labels, (gpointer)action->label)) {
                fail_msg("%s, \"%s\", shares its name or its label", action->name, action->label);
            }
            check_keys(action, keys, clashes);
        }
    }
    assert_string_equal(clashes->str, "");
}

static void names_labels_and_keys_are_distinct(void **state) {
    (void)state;
    for (const st_page_kind *const *kind = st_page_kinds; *kind; kind++) {
        st_offer_actions(*kind, NULL);
        check_offer();
    }
}

static bool is_delete(GtkShortcutTrigger *trigger, void *unused) {
    (void)unused;
    return gtk_keyval_trigger_get_keyval(GTK_KEYVAL_TRIGGER(trigger)) == GDK_KEY_Delete;
}

static void a_shared_key_goes_to_the_action_favoured_last(void **state) {
    (void)state;
    static const st_action actions[] = {{"a", .keys = "Delete"}, {"b", .keys = "x Delete"}, {"c", .keys = "x"}, {0}};
    static const st_action_group group = {.actions = actions};
    static const st_action_group *const groups[] = {&group, NULL};
    st_offer_actions(&(st_page_kind){.action_groups = groups}, NULL);
    assert_ptr_equal(st_action_for_key(is_delete, NULL), &actions[0]);
    st_favour_action("b");
    st_favour_action("c");
    assert_ptr_equal(st_action_for_key(is_delete, NULL), &actions[1]);
    st_favour_action("a");
    assert_ptr_equal(st_action_for_key(is_delete, NULL), &actions[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(names_labels_and_keys_are_distinct),
                                       cmocka_unit_test(a_shared_key_goes_to_the_action_favoured_last)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
