// The shown document's character at the playhead, posed by the runtime. It needs no display.
#ifndef ST_CLIP_CHARACTER_H
#define ST_CLIP_CHARACTER_H

#include "session/session.h"
#include "timeline/transport.h"
#include "viewport/physique.h"

typedef struct st_character st_character;

/// It follows the session and the transport, and announces ST_POSE_CHANGED.
st_character *st_character_new(st_session *session, const st_transport *transport);
void st_character_free(st_character *character);

/// Nodes are those of the shown document's model. Where a preview model is on show, they still are.
lb_transform st_character_local(st_character *character, int32_t node);

/// Relative to st_character_origin().
lb_matrix st_character_world(st_character *character, int32_t node);
lb_place st_character_origin(st_character *character);

/// Shows a node at a local transform that is not keyed, as its track would hold it. That lasts until the playhead
/// moves, the document changes or st_character_let_go().
void st_character_hold(st_character *character, int32_t node, lb_transform local);
bool st_character_is_held(const st_character *character, int32_t node);
void st_character_let_go(st_character *character);

/// All of it, posed and placed, until the next call on the character. NULL where the model has no nodes.
const st_puppet *st_character_puppet(st_character *character);

/// The same at another time of the same cycle, with nothing held.
const st_puppet *st_character_at(st_character *character, double time);

/// How far the cycles that have played have carried it.
lb_root_step st_character_carried(st_character *character);

/// NULL where the model has no nodes.
const st_physique *st_character_physique(st_character *character);

#endif
