/* A task, a loop or an array statement makes the owners of a section the executing set. */
#include "runtime/xmp/mapping/section.h"

static bool is_of_loop(const Section *section) {
    for (int d = 0; d < section->object->rank; d++)
        if (section->subscripts[d].kind == SUBSCRIPT_LOOP_INDEX)
            return true;
    return false;
}

Word accc_xmp_enter(Object *on, const Word *words) {
    if (!on) {
        executing_push(executing_group(), false);
        return true;
    }
    Section section = section_read(on, words);
    if (!section_touches(&section, object_own_node(on)))
        return false;
    executing_push(section_owners(&section, executing_group()), !is_of_loop(&section));
    return true;
}
