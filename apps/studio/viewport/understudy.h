// Another model that takes a puppet's poses: joint by joint where both have one rig, and otherwise through the
// runtime's retargeter. It needs no display.
#ifndef ST_VIEWPORT_UNDERSTUDY_H
#define ST_VIEWPORT_UNDERSTUDY_H

#include "viewport/physique.h"

typedef struct st_understudy st_understudy;

/// For puppets of `lead`'s model. It measures that document's clips, so it is work for a job. It keeps both models
/// alive. Fails where the two share no rig and are not both human figures.
st_understudy *st_understudy_new(const lb_document *lead, const lb_document *other, const lb_context *context);

/// Accepts NULL.
void st_understudy_free(st_understudy *understudy);

bool st_understudy_suits(const st_understudy *understudy, const st_puppet *lead);
const st_physique *st_understudy_physique(const st_understudy *understudy);

/// In metres, as it is shown.
double st_understudy_size(const st_understudy *understudy);

/// Poses it as `lead`, which it must suit and which was placed with `step`. It is scaled to the length of the lead's
/// legs, so that both go the same way. The result is valid until the next call.
const st_puppet *st_understudy_follow(st_understudy *understudy, const st_puppet *lead, lb_root_step step);

#endif
