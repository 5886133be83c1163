// A whole clip's way over the ground and its foot contacts, and their marks in a shot. It needs no display.
#ifndef ST_VIEWPORT_FOOTWORK_H
#define ST_VIEWPORT_FOOTWORK_H

#include "author/anatomy/contacts.h"
#include "viewport/physique.h"
#include "viewport/shot.h"

typedef struct st_footwork {
    /// Owns all of it.
    lb_arena *arena;
    double duration;
    /// Where the root is, at even times from the clip's start to its end.
    lb_place *path;
    int32_t path_count;
    /// There are no contacts without legs.
    lb_body body;
    lb_contacts contacts;
    /// In metres: the slide that a check reports.
    double most_slide;
} st_footwork;

/// It looks at every frame, so it is work for a job.
st_footwork *st_study_footwork(const lb_model *model, const lb_doc_clip *clip, const lb_context *context);

/// Accepts NULL.
void st_footwork_free(st_footwork *footwork);

/// Where and when its marks are drawn.
typedef struct st_footing {
    double time, ground_height;
    lb_root_step carried;
} st_footing;

void st_shot_add_root_path(st_shot *shot, const st_footwork *footwork, const st_footing *footing);

/// Footprints within some seconds of the time, and a ring round each heel and toe that is down.
void st_shot_add_contacts(st_shot *shot, const st_footwork *footwork, const st_footing *footing);

#endif
