/* What names mean, scope by scope. */
#include "frontend/c/syntax/parser.h"
#include "frontend/c/xmp/notes.h"

void scope_enter(Parser *p) {
    p->context.scope++;
}

void scope_leave(Parser *p) {
    xmp_note_end_of_scope(p);
    for (; p->bindings.count; p->bindings.count--) {
        const Binding *binding = p->bindings.items[p->bindings.count - 1];
        if (binding->scope < p->context.scope)
            break;
        *binding->slot = binding->shadowed;
    }
    p->context.scope--;
}

Binding *scope_bind(Parser *p, Name *name, NameSpace space, BindingKind kind) {
    Binding *binding = ARENA_NEW(p->arena, Binding);
    Binding **slot = &name->bindings[space];
    *binding = (Binding){.kind = kind, .scope = p->context.scope, .shadowed = *slot, .slot = slot};
    LIST_PUSH(p->arena, p->bindings, binding);
    return *slot = binding;
}

Binding *scope_own_binding(const Parser *p, const Name *name, NameSpace space) {
    Binding *binding = name->bindings[space];
    return binding && binding->scope == p->context.scope ? binding : NULL;
}

Symbol *symbol_new(Parser *p, SymbolKind kind, const Token *name, const Type *type) {
    Symbol *symbol = ARENA_NEW(p->arena, Symbol);
    *symbol = (Symbol){.kind = kind, .name = name->name ? name->name->text : "", .type = type, .loc = name->loc};
    return symbol;
}
