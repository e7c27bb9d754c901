/* The host code of a join. It hands over what only Fortran can name, and the companion does the rest (c/joins.c).
 *     A; B   =>   begin; if (may_join) then; items; inputs; end if; if (.not. join) then; A; B; end if */
#include "translator/acc/joins/joins.h"
#include "translator/host/fortran/rewriter.h"

void declare_join_procedures(FortranRewriter *rewriter) {
    static const char *const purposes[] = {"may_join", "join"};
    for (int i = 0; rewriter->acc->joins.count && i < COUNT_OF(purposes); i++) {
        write_statement(rewriter, "integer(4) function %s(region)", unit_procedure(rewriter->unit, purposes[i]));
        write_statement(rewriter, "integer(4), intent(in) :: region");
        write_statement(rewriter, "end function");
    }
}

static int item_number(const Join *join, const Item *wanted) {
    LIST_FOR (item, join->spelt_items)
        if (item == wanted)
            return item_index + 1;
    return 0;
}

static void write_inputs(FortranRewriter *rewriter, const Join *join) {
    LIST_FOR (item, join->spelt_items) {
        rewriter->plan = item->plan;
        write_fortran_items(rewriter, item->index, item->index + 1);
    }
    LIST_FOR (value, join->values) {
        if (value->kind == FIXED_ADDRESS)
            write_fortran_address(rewriter, value->variable->symbol);
        else if (value->kind == FIXED_SPELT)
            write_fortran_integer(rewriter, value->text, value->guard);
    }
    LIST_FOR (argument, join->arguments)
        if (argument->outer_item)
            write_statement(rewriter, "call accc_f_argument('', %d_4, %d_4)", PASS_BY_OBJECT,
                            item_number(join, argument->outer_item));
}

static void open_join(FortranRewriter *rewriter, const Join *join) {
    const Node *first = join->first, *last = join->last;
    insert_marks(rewriter, first->begin);
    insert_closers(rewriter, first->begin);
    write_statement(rewriter, "call accc_f_begin(%s, %d_4)", fortran_string(rewriter->arena, first->loc.file),
                    first->loc.line);
    write_statement(rewriter, "if (%s(%d_4) /= 0) then", unit_procedure(rewriter->unit, "may_join"), join->index);
    write_inputs(rewriter, join);
    write_statement(rewriter, "end if");
    write_statement(rewriter, "if (%s(%d_4) == 0) then", unit_procedure(rewriter->unit, "join"), join->index);
    insert_statements(rewriter, first->begin);
    write_statement(rewriter, "end if");
    close_statement(rewriter, last);
}

void open_joins(FortranRewriter *rewriter, const Node *function, size_t last_offset) {
    const AccUnit *acc = rewriter->acc;
    for (; rewriter->joins_written < acc->joins.count; rewriter->joins_written++) {
        const Join *join = acc->joins.items[rewriter->joins_written];
        if (join->function != function || join->first->begin > last_offset)
            return;
        open_join(rewriter, join);
    }
}
