// The sound of footage, as its camera hears it.
#ifndef LB_CLI_SOUND_OUTPUT_H
#define LB_CLI_SOUND_OUTPUT_H

#include "render/pictures.h"

/// NULL in a build without sound. The command mixes offline alone, so it looks for no device.
lb_sound_recorder *lb_footage_recorder(void);

#endif
