// The section of an asset that is all fields. What they say is checked when it is linked.
#include "runtime/pack/stored_fields.h"

void lb_read_described_section(lb_section *section) {
    const lb_stored_described *stored = LB_SECTION_HEAD(section, lb_stored_described);
    if (stored) {
        lb_check_stored_fields(section, stored->fields);
    }
}
