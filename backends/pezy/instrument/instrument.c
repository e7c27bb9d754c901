#include "backends/pezy/instrument/instrument.h"

#include "backends/pezy/instrument/model/builder.h"
#include "backends/pezy/instrument/model/schedule.h"
#include "backends/pezy/instrument/render/render.h"

Obstacle instrument_unit(const Unit *unit, const InstrumentOptions *options, Buffer *timed, Buffer *fast) {
    Survey survey = survey_unit(unit, options);
    if (survey.obstacle.reason)
        return survey.obstacle;
    InstanceList instances = {0};
    LIST_FOR (function, survey.functions) {
        if (!function->is_called)
            continue;
        Graph graph = build_graph(&survey, options, function, &instances);
        schedule_graph(&graph);
    }
    Obstacle obstacle = render_unit(unit, &survey, instances, true, timed);
    return obstacle.reason ? obstacle : render_unit(unit, &survey, instances, false, fast);
}
