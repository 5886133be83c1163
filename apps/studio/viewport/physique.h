// What a view needs to know of a model's body: its bones as they are drawn, its size and its outline.
#ifndef ST_VIEWPORT_PHYSIQUE_H
#define ST_VIEWPORT_PHYSIQUE_H

#include "author/anatomy/body.h"
#include "viewport/puppet.h"

#include <glib.h>

typedef struct st_bone {
    /// The node that a limb comes from, or LB_NONE. The limb is that node's: it turns with it.
    int32_t parent;
    lb_side side;
    /// Whether it is drawn; and whether it only marks the end of a chain, and is no bone.
    bool is_shown, is_tip;
} st_bone;

typedef struct st_physique {
    /// By node.
    st_bone *bones;
    lb_body body;
    /// Of st_outline_point: the bones, and a sample of the vertices.
    GArray *outline;
    /// Its longest way across, in metres, and its lowest height, in the stored pose. The first is 0 for a point.
    double size, lowest;
} st_physique;

/// The puppet is in its stored pose.
st_physique *st_physique_new(const st_puppet *puppet, lb_error *error);

/// Accepts NULL.
void st_physique_free(st_physique *physique);

/// Appends the lb_place values of its outline, as the puppet is placed.
void st_add_outline(const st_physique *physique, const st_puppet *puppet, GArray *places);

/// Measures the outline as the puppet is placed. Returns its size.
double st_measure_outline(const st_physique *physique, const st_puppet *puppet, double *lowest);

/// The hips, or with none the middle of the outline.
lb_place st_body_centre(const st_physique *physique, const st_puppet *puppet);

#endif
