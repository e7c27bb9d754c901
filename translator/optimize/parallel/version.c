#include "translator/analysis/flow.h"
#include "translator/optimize/parallel/parallelising.h"

void keep_note(Version *version, Location loc, const char *format, ...) {
    Arena *arena = version->translation->arena;
    va_list arguments;
    va_start(arguments, format);
    LIST_PUSH(arena, version->notes, ((Note){loc, arena_vformat(arena, format, arguments), false}));
    va_end(arguments);
}

Mark mark_of(const Version *version) {
    return (Mark){version->notes.count, version->guard ? version->guard->requirements.count : 0};
}

void go_back_to(Version *version, Mark mark) {
    version->notes.count = mark.notes;
    if (version->guard)
        version->guard->requirements.count = mark.requirements;
}

IrBuilder builder_at(const Version *version, const IrStmt *statement, IrBlock *block) {
    return builder_for(version->translation, block, statement->loc);
}

Stretch stretch_of(const Version *version, IrStmt *statement, const Scope *outside) {
    return (Stretch){builder_at(version, statement, NULL),
                     version->solver,
                     effects_of(version->aliasing, statement),
                     outside,
                     version->guard ? &version->guard->forecast : NULL,
                     false};
}

bool is_needed_after(const Version *version, const IrStmt *statement, const IrVar *variable) {
    return variable->is_accumulator || is_live_after(version->translation->arena,
                                                     &(IrFunction){.body = version->region->body}, statement, variable);
}

const Scope *scope_within(const Version *version, const Scope *outside, IrStmt *statement, bool is_body) {
    Arena *arena = version->translation->arena;
    if (statement->kind != IR_IF && !statement->loop)
        return outside;
    Effects effects = effects_of(version->aliasing, statement);
    if (statement->kind == IR_IF)
        return is_unchanged_by(&effects, statement->value) && is_self_contained(arena, statement)
                   ? nested_scope(arena, (Scope){outside, NULL, statement->value, is_body})
                   : outside;
    LIST_FOR (dimension, statement->loop->dimensions)
        if (uses_of(&effects.usage, dimension->index) & (USE_WRITE | USE_ADDRESS))
            return outside;
    return has_steady_bounds(&effects, statement->loop) ? scope_in_loop(arena, outside, statement->loop) : outside;
}
