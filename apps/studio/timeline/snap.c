#include "settings/settings.h"
#include "timeline/source.h"

#include <math.h>

typedef struct magnet {
    double time, own;
    /// The nearest place so far, and its distance.
    double place, reach;
} magnet;

static void offer(magnet *pull, double place) {
    if (place != pull->own && fabs(place - pull->time) <= pull->reach) {
        pull->reach = fabs(place - pull->time);
        pull->place = place;
    }
}

static void offer_ends(magnet *pull, lb_interval stretch) {
    offer(pull, stretch.start);
    offer(pull, stretch.end);
}

double st_snap(const st_time_source *source, const st_axis *axis, double time, double own) {
    const st_transport *transport = source->transport;
    const st_snap_mode mode = st_settings()->interaction.snap_mode;
    const bool has_grid = mode == ST_SNAP_FRAMES || mode == ST_SNAP_ALL;
    magnet pull = {time, own, has_grid ? st_transport_on_frame(transport, time) : time,
                   st_settings()->interaction.snap_tolerance / axis->pixels_per_second};
    if (mode == ST_SNAP_EDGES || mode == ST_SNAP_ALL) {
        offer_ends(&pull, (lb_interval){0, transport->duration});
        offer_ends(&pull, transport->loop);
        offer_ends(&pull, transport->range);
    }
    if (mode == ST_SNAP_MARKERS || mode == ST_SNAP_ALL) {
        offer(&pull, transport->time);
        st_marker marker;
        for (int32_t i = 0; source->marker(source->editor, i, &marker) && marker.time <= time + pull.reach; i++) {
            offer_ends(&pull, (lb_interval){marker.time, marker.time + marker.duration});
        }
    }
    return pull.place;
}
