// Compositions of sketched clips (see playback.h), from text. All of it lives until the program ends.
#ifndef LB_TESTS_SUPPORT_COMPOSING_H
#define LB_TESTS_SUPPORT_COMPOSING_H

#include "author/composition/evaluator.h"
#include "support/playback.h"
#include "support/text_documents.h"

/// Makes a document what a file of this name holds, in place of any before it.
void offer_file(const char *name, const lb_document *document);

/// Offers an asset's file with these members, in which ' stands for ".
const lb_document *offer_asset(const char *name, const char *members);

/// Opens only what was offered.
lb_loader offered_files(void);

/// NULL on failure, with the error in `heard`.
lb_evaluator *try_evaluator(const lb_document *composition);

/// The evaluator of "main.comp.json" with these members, which must succeed.
lb_evaluator *composed(const char *format, ...) LB_PRINTF(1, 2);

/// A joint's place in the world.
lb_vec3 place_at(lb_evaluator *evaluator, const char *joint, double time);

#endif
