// Keeping unsaved work on disk, and offering it after a crash.
#include "session/files.h"

void st_offer_recovery(st_opened *opened, void *user) {
    (void)opened;
    (void)user;
}
