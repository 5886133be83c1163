// The move, rotate and scale gizmo: a layer that turns drags into motions of whatever its owner has chosen.
#ifndef ST_VIEWPORT_HANDLES_GIZMO_H
#define ST_VIEWPORT_HANDLES_GIZMO_H

#include "viewport/handles/motion.h"
#include "viewport/viewport.h"

typedef struct st_gizmo {
    st_tool tool;
    lb_place place;
    /// What turns the world's axes into the gizmo's.
    lb_quat axes;
    /// Whether a drag goes by the settings' steps. Ctrl asks for the opposite.
    bool snaps;
} st_gizmo;

typedef struct st_gizmo_def {
    /// Says where the gizmo is now. False hides it.
    bool (*find)(void *user, st_gizmo *gizmo);
    /// A drag is `begin`, at least one `change`, and `end`.
    void (*begin)(void *user);
    void (*change)(void *user, const st_motion *motion);
    void (*end)(void *user, bool is_cancelled);
    /// A press on the gizmo was no drag, and so was meant for what lies behind. May be NULL.
    void (*click)(void *user, const st_lens *lens, st_pointer pointer);
    void *user;
} st_gizmo_def;

/// For st_viewport_add_layer(). Its owner redraws the layers when what `find` says has changed.
st_layer st_gizmo_layer(const st_gizmo_def *def);

#endif
