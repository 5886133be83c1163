// The rows of the Bones panel: a list model of the hierarchy, whose selection is the editor's choice.
#ifndef ST_CLIP_POSING_BONE_ROWS_H
#define ST_CLIP_POSING_BONE_ROWS_H

#include "clip/editor.h"

#include <gtk/gtk.h>

typedef struct st_bone_row {
    int32_t node, depth;
    bool has_children, is_folded;
} st_bone_row;

/// It follows the shown model and the choice. A bone that becomes the active one is unfolded.
GtkSelectionModel *st_bone_rows_new(st_clip_editor *editor);

/// The row that one of its items stands for.
const st_bone_row *st_bone_row_of(gpointer item);

/// The model that the rows' nodes are of.
const lb_model *st_bone_rows_model(GtkSelectionModel *rows);

/// With any text, the rows are the nodes whose names hold all its words, in any case, with no hierarchy.
void st_search_bone_rows(GtkSelectionModel *rows, const char *text);
void st_fold_bone_row(GtkSelectionModel *rows, int32_t node, bool is_folded);

/// GTK_INVALID_LIST_POSITION for a node that has no row.
guint st_bone_row_position(GtkSelectionModel *rows, int32_t node);

#endif
