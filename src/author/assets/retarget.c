// The retarget map as an asset. Its struct and its table are the runtime's.
#include "author/assets/types.h"
#include "author/pack/asset_packer.h"
#include "runtime/retarget/map.h"

static bool check(const void *value, lb_arena *scratch, const lb_context *context) {
    return lb_check_retarget_map(value, scratch, context->error);
}

const lb_asset_type lb_retarget_asset = {
    .own = &lb_retarget_map_table, .check = check, .pack = lb_pack_described, .section = LB_SECTION_RETARGET};
