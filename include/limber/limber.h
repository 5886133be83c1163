// The whole runtime (limber::runtime). The authoring library is in limber/document.h and limber/edit.h.
#ifndef LIMBER_LIMBER_H
#define LIMBER_LIMBER_H

#include "limber/aim.h"
#include "limber/animator.h"
#include "limber/attachments.h"
#include "limber/base.h"
#include "limber/batch.h"
#include "limber/clip.h"
#include "limber/collision.h"
#include "limber/control_rig.h"
#include "limber/effect_player.h"
#include "limber/effects.h"
#include "limber/events.h"
#include "limber/feet.h"
#include "limber/ik.h"
#include "limber/jiggle.h"
#include "limber/library.h"
#include "limber/mesh.h"
#include "limber/motion.h"
#include "limber/pack.h"
#include "limber/pose.h"
#include "limber/properties.h"
#include "limber/ramp.h"
#include "limber/retarget.h"
#include "limber/rig.h"
#include "limber/rollback.h"
#include "limber/sequencer.h"
#include "limber/skeleton.h"
#include "limber/spline.h"
#include "limber/stretch.h"

#endif
