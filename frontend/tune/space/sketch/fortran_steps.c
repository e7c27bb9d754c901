/* Fortran's statements as steps. */
#include "frontend/driver/support/words.h"
#include "frontend/fortran/semantics/scopes.h"
#include "frontend/fortran/syntax/scanner.h"
#include "frontend/tune/space/sketch/fortran_reader.h"

#include <stdlib.h>
#include <string.h>

static Step *read_statement(FortranReader *reader, Step *parent, const FStmt *statement);

static bool is_visible(const Sketch *sketch, const Step *step, const Variable *variable) {
    return fortran_variable(sketch->reader, sema_find((FScope *)step->scope, variable->name)) == variable;
}

static int line_of(const FortranReader *reader, size_t offset) {
    return listing_line_at(&reader->sketch->source.expansion, offset)->number;
}

static bool ends_line(const Source *source, Line rest) {
    const Line *whole = listing_line_at(&source->expansion, (size_t)(rest.end - 1 - source->expansion.bytes));
    int next_column = (int)(rest.begin - whole->begin) + line_indent(rest);
    return line_indent(rest) == rest.length || line_after(rest, " !") ||
           (source->form == FORM_FIXED && source->line_length && next_column >= source->line_length);
}

static Step *begin_step(FortranReader *reader, Step *parent, StepKind kind, const FStmt *statement) {
    Step *step = sketch_add_step(reader->sketch, reader->procedure, parent, kind);
    step->scope = reader->scope;
    Line rest = sketch_place_step(reader->sketch, step, statement->begin, statement->end);
    /* Loops may share their last statement, and the statement of a one-line if has no line of its own. */
    const OpenConstruct *open = reader->construct;
    while (open && open->statement->kind == FS_DIRECTIVE)
        open = open->outer;
    const FStmt *around = open ? open->statement : NULL;
    bool ends_parent = around && around->end == statement->end;
    step->has_room_after &= !ends_parent && ends_line(&reader->sketch->source, rest);
    if (ends_parent && (around->kind == FS_IF || around->kind == FS_WHERE || around->kind == FS_FORALL)) {
        step->crowding = "it is part of a statement of one line";
        step->has_room_before = false;
    }
    if (statement->label)
        LIST_PUSH(reader->arena, reader->labels, ((LabelUse){step, statement->label}));
    reader->step = step;
    return step;
}

static bool is_executable(const FStmt *statement) {
    if (statement->kind == FS_OTHER)
        return !statement->name || strcmp(statement->name, "a format statement") != 0;
    return statement->kind >= FS_ASSIGN;
}

static void read_statements(FortranReader *reader, Step *parent, FStmtList statements) {
    LIST_FOR (statement, statements)
        if (is_executable(statement))
            read_statement(reader, parent, statement);
}

static void read_control(FortranReader *reader, Step *step, FControl control) {
    const FExpr *index = fortran_read_expression(reader, control.variable, WRITES), *bounds[3];
    for (int i = 0; i < COUNT_OF(bounds); i++)
        bounds[i] = fortran_read_expression(reader, control.range->operands[i], READS);
    bool has_stride = control.range->operands[2] != NULL;
    if (!index || (has_stride && (!bounds[2] || bounds[2]->kind != FX_CONSTANT)))
        return;
    int64_t stride = has_stride ? bounds[2]->value->integer : 1;
    step->counting = (Counting){fortran_path(reader, index), fortran_formula(reader, bounds[stride < 0]),
                                fortran_formula(reader, bounds[stride > 0]), llabs(stride) != 1};
}

static void read_branches(FortranReader *reader, Step *step, const FStmt *statement) {
    FScope *outer = reader->scope;
    LIST_FOR (branch, statement->branches) {
        reader->step = step;
        LIST_FOR (written, branch->tests) {
            const FExpr *test = fortran_read_expression(reader, written, READS);
            if (statement->kind == FS_IF && statement->branches.count == 1 && test && fortran_is_repeatable(test))
                step->condition = written->spelling && !strpbrk(written->spelling, "'\"") ? written->spelling : NULL;
        }
        Step *block = sketch_add_step(reader->sketch, reader->procedure, step, STEP_BLOCK);
        reader->scope = branch->scope ? branch->scope : outer;
        block->scope = reader->scope;
        read_statements(reader, block, branch->body);
        sketch_finish_step(reader->sketch, block);
        reader->scope = outer;
    }
}

static void read_construct(FortranReader *reader, Step *step, const FStmt *statement) {
    FScope *outer = reader->scope, *inner = statement->scope ? statement->scope : outer;
    step->holds_only_device_code =
        statement->kind == FS_WHERE || statement->kind == FS_FORALL || statement->kind == FS_CONCURRENT;
    LIST_FOR (declarator, statement->declarators)
        if (declarator->initializer)
            fortran_read_association(
                reader, statement->scope ? fortran_variable(reader, sema_find(inner, declarator->name)) : NULL,
                declarator->initializer);
    reader->scope = inner;
    LIST_FOR (control, statement->controls) {
        if (statement->kind != FS_DO)
            reader->scope = scope_with_index(reader->scope, control.variable);
        read_control(reader, step, control);
    }
    LIST_FOR (expression, statement->expressions)
        fortran_read_expression(reader, expression, READS);
    OpenConstruct open = {reader->construct, statement, step};
    reader->construct = &open;
    read_branches(reader, step, statement);
    read_statements(reader, step, statement->body);
    reader->construct = open.outer;
    reader->scope = outer;
}

static void add_jump(FortranReader *reader, const Step *from, const Step *to) {
    LIST_PUSH(reader->arena, reader->procedure->jumps, ((Jump){from, to}));
}

static const Step *construct_left_by(const FortranReader *reader, const FStmt *jump) {
    for (const OpenConstruct *open = reader->construct; open; open = open->outer) {
        const char *name = open->statement->construct_name;
        if (jump->name ? name && strcmp(name, jump->name) == 0 : open->step->kind == STEP_LOOP)
            return open->step;
    }
    return NULL;
}

/* The labels of err=, end= and eor=. */
static void read_branch_specifiers(FortranReader *reader, Step *step, const char *text) {
    StringList specifiers = WORDS("err", "end", "eor");
    LIST_FOR (specifier, specifiers) {
        for (const char *at = text; (at = strstr(at, specifier));) {
            at += strlen(specifier);
            const char *sign = at + strspn(at, " ");
            int label = *sign == '=' ? (int)strtol(sign + 1, NULL, 10) : 0;
            if (label)
                LIST_PUSH(reader->arena, reader->gotos, ((LabelUse){step, label}));
        }
    }
}

static void read_other(FortranReader *reader, Step *step, const FStmt *statement) {
    const char *text = statement->text ? statement->text : "", *name = statement->name ? statement->name : "";
    bool is_output = word_matches_any(name, WORDS("a print statement*", "a write statement*"));
    bool is_input = word_matches(name, "a read statement");
    /* In fixed form no blank ends the keyword. */
    text += is_output ? strlen("print") : is_input ? strlen("read") : 0;
    step->host_work = is_output || is_input ? "input or output" : name;
    fortran_read_names(reader, text, is_output ? READS : READS | WRITES);
    read_branch_specifiers(reader, step, text);
    if (word_matches_any(name, WORDS("an assigned goto", "an alternate return", "an entry statement")))
        reader->procedure->restriction = arena_format(reader->arena, "has %s", name);
    read_construct(reader, step, statement);
}

static void read_directive(FortranReader *reader, Step *step, const FStmt *statement) {
    step->directive = statement->directive->kind;
    step->directive_last_line = line_of(reader, statement->directive->text_end);
    read_construct(reader, step, statement);
    if (step->directive != DIRECTIVE_ROUTINE)
        return;
    const DirectiveToken *token = statement->directive->tokens;
    while (token->kind != DIRECTIVE_TOKEN_END && strcmp(token->text, "routine") == 0)
        token++;
    bool is_named = token->kind != DIRECTIVE_TOKEN_END && *token->text == '(';
    LIST_FOR (procedure, reader->sketch->procedures)
        procedure->is_routine |=
            is_named ? strcmp(procedure->name, token[1].text) == 0 : procedure == reader->procedure;
}

static bool is_option(const FExpr *option, const char *keyword) {
    return option->keyword && strcmp(option->keyword, keyword) == 0;
}

static void read_allocation(FortranReader *reader, Step *step, const FStmt *statement) {
    step->host_work = statement->kind == FS_NULLIFY ? NULL : "an allocation";
    unsigned access = REBINDS;
    LIST_FOR (option, statement->values) {
        access |= is_option(option, "source") ? WRITES : 0;
        fortran_read_expression(reader, option,
                                is_option(option, "stat")   ? WRITES
                                : is_option(option, "mold") ? 0
                                                            : READS);
    }
    LIST_FOR (object, statement->expressions) {
        const FExpr *resolved =
            fortran_read_expression(reader, object->kind == FX_APPLY ? object->operands[0] : object, access);
        Variable *target = resolved && statement->kind == FS_ALLOCATE ? fortran_path(reader, resolved) : NULL;
        if (target)
            sketch_add_binding(reader->sketch, (Binding){.target = target, .step = step});
    }
}

static StepKind kind_of(const FStmt *statement) {
    switch (statement->kind) {
    case FS_ASSIGN:
    case FS_WHERE:
    case FS_FORALL:
        return STEP_ASSIGNMENT;
    case FS_DO:
    case FS_DO_WHILE:
    case FS_CONCURRENT:
        return STEP_LOOP;
    case FS_BLOCK:
    case FS_ASSOCIATE:
        return STEP_BLOCK;
    case FS_DIRECTIVE:
        return STEP_DIRECTIVE;
    default:
        return statement->branches.count ? STEP_BRANCH : STEP_PLAIN;
    }
}

static Step *read_statement(FortranReader *reader, Step *parent, const FStmt *statement) {
    Step *step = begin_step(reader, parent, kind_of(statement), statement);
    LIST_FOR (label, statement->labels)
        LIST_PUSH(reader->arena, reader->gotos, ((LabelUse){step, label}));
    switch (statement->kind) {
    case FS_ASSIGN:
    case FS_POINTER_ASSIGN:
        fortran_read_assignment(reader, statement);
        break;
    case FS_CALL:
        fortran_read_call(reader, statement);
        break;
    case FS_ALLOCATE:
    case FS_DEALLOCATE:
    case FS_NULLIFY:
        read_allocation(reader, step, statement);
        break;
    case FS_EXIT:
    case FS_CYCLE:
    case FS_RETURN:
        add_jump(reader, step, statement->kind == FS_RETURN ? NULL : construct_left_by(reader, statement));
        break;
    case FS_DIRECTIVE:
        read_directive(reader, step, statement);
        break;
    case FS_OTHER:
        read_other(reader, step, statement);
        break;
    default:
        step->host_work = statement->kind == FS_PRINT  ? "input or output"
                          : statement->kind == FS_STOP ? "a stop statement"
                                                       : NULL;
        read_construct(reader, step, statement);
    }
    sketch_finish_step(reader->sketch, step);
    return step;
}

static void resolve_gotos(FortranReader *reader) {
    LIST_FOR (jump, reader->gotos) {
        Step *target = NULL;
        LIST_FOR (labelled, reader->labels)
            target = labelled.label == jump.label ? labelled.step : target;
        add_jump(reader, jump.step, target);
        if (target) {
            target->is_jump_target = true;
            target->has_room_before = false;
        }
    }
    reader->gotos.count = reader->labels.count = 0;
}

/* Input and output reach the variables of a namelist without naming them. */
static void pin_namelist(FortranReader *reader, const FStmt *statement) {
    if (statement->kind != FS_OTHER || !statement->name || strcmp(statement->name, "a namelist statement") != 0)
        return;
    Step unlisted = {0};
    reader->step = &unlisted;
    fortran_read_names(reader, statement->text, WRITES);
    LIST_FOR (found, unlisted.mentions)
        found.variable->is_pinned = true;
    reader->step = NULL;
}

static void read_procedure(FortranReader *reader, Procedure *procedure, const FProgramUnit *unit) {
    LIST_FOR (dummy, unit->dummies)
        LIST_PUSH(reader->arena, procedure->parameters, fortran_variable(reader, sema_find(unit->scope, dummy)));
    procedure->is_in_file = line_of(reader, unit->body_end) != 0;
    procedure->routine_line = listing_line_starting_at(&reader->sketch->source.expansion, unit->executable_begin);
    procedure->body = sketch_add_step(reader->sketch, procedure, NULL, STEP_BLOCK);
    procedure->body->scope = unit->scope;
    procedure->body->line = unit->loc.line;
    procedure->body->last_line = line_of(reader, unit->body_end);
    LIST_FOR (statement, unit->body)
        if (statement->kind == FS_DIRECTIVE ||
            (statement->begin >= unit->executable_begin && is_executable(statement) &&
             !(statement->kind == FS_ASSIGN && defines_statement_function(unit->scope, statement))))
            read_statement(reader, procedure->body, statement);
    sketch_finish_step(reader->sketch, procedure->body);
    resolve_gotos(reader);
}

static void read_unit(FortranReader *reader, const FProgramUnit *unit) {
    reader->procedure = map_get(&reader->procedures, unit);
    reader->scope = unit->scope;
    if (reader->procedure)
        read_procedure(reader, reader->procedure, unit);
    LIST_FOR (statement, unit->body) {
        pin_namelist(reader, statement);
        if (!reader->procedure && statement->kind == FS_DIRECTIVE)
            read_statement(reader, NULL, statement);
    }
    LIST_FOR (contained, unit->contained)
        read_unit(reader, contained);
}

static void add_procedures(FortranReader *reader, const FProgramUnit *unit, bool is_contained) {
    if (unit->kind == FU_PROGRAM || unit->kind == FU_SUBROUTINE || unit->kind == FU_FUNCTION) {
        Procedure *procedure = sketch_add_procedure(reader->sketch, unit->name ? unit->name : "main");
        procedure->is_external = !is_contained;
        bool is_pure =
            (unit->attributes & (F_BIT(F_PURE) | F_BIT(F_ELEMENTAL))) && !(unit->attributes & F_BIT(F_IMPURE));
        procedure->restriction = is_pure ? "is pure" : NULL;
        procedure->is_main = unit->kind == FU_PROGRAM;
        reader->sketch->has_main |= procedure->is_main;
        map_put(reader->arena, &reader->procedures, unit, procedure);
    }
    LIST_FOR (contained, unit->contained)
        add_procedures(reader, contained, true);
}

/* What a procedure swaps by its dummies, its callers swap by their actual arguments. */
static void ally_swapped_arguments(Sketch *sketch) {
    LIST_FOR (binding, sketch->bindings) {
        Variable *dummy = binding.target;
        if (!dummy->is_parameter || !dummy->owner || !binding.source)
            continue;
        LIST_FOR (call, dummy->owner->callers) {
            Variable *actual = sketch_variable_of_caller(sketch, call, dummy);
            for (Variable *ally = dummy->ally; actual && ally != dummy; ally = ally->ally)
                if (sketch_variable_of_caller(sketch, call, ally))
                    variables_ally(actual, sketch_variable_of_caller(sketch, call, ally));
        }
    }
}

static void pin_mismatched_commons(const FortranReader *reader) {
    LIST_FOR (variable, reader->sketch->variables) {
        const FEntity *entity = variable->declared;
        const char *layout =
            entity && entity->common_block ? map_get_name(&reader->common_layouts, entity->common_block) : NULL;
        variable->is_pinned |= layout && !*layout;
    }
}

void sketch_fortran(Sketch *sketch, const FFile *file) {
    FortranReader *reader = ARENA_NEW(sketch->arena, FortranReader);
    *reader = (FortranReader){.sketch = sketch, .arena = sketch->arena};
    sketch->reader = reader;
    sketch->is_visible = is_visible;
    LIST_FOR (unit, file->units)
        add_procedures(reader, unit, false);
    LIST_FOR (unit, file->units)
        read_unit(reader, unit);
    pin_mismatched_commons(reader);
    ally_swapped_arguments(sketch);
}
