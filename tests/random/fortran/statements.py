"""Random statements, and the procedures that they call."""

from __future__ import annotations

from collections.abc import Callable

from tests.random.fortran import reductions
from tests.random.fortran.expressions import OPERATIONS, condition, expression, reduced, subscript, varying
from tests.random.fortran.loops import indented, make_loop, new_local
from tests.random.fortran.variables import element
from tests.random.schedules import EXTENTS, has_room_for_loop
from tests.random.scope import Ordinal, Scope, View
from tests.random.values import DOUBLE, FLOAT, INT, LONG, stored
from tests.random.variables import Array, Layout


def define(scope: Scope, value: str) -> list[str]:
    ctype = scope.region.any_type()
    name = new_local(scope.region, "v", ctype)
    scope.add_variable(stored(name, ctype))
    return [f"{name} = {value}"]


def definition(scope: Scope) -> list[str]:
    return define(scope, varying(scope))


def assignment(scope: Scope) -> list[str]:
    name = scope.region.random.choice(scope.writable).text
    return [f"{name} = {reduced(f'{varying(scope)} + {name}')}"]


def store(scope: Scope) -> list[str]:
    """Builds on the old value, so that a statement which runs twice shows. It may store a whole row."""
    region, value = scope.region, varying(scope)
    cell = [ordinal.text for ordinal in scope.ordinals] or ["0"]
    row = [region.random.choice([2, 5])] if region.chance(0.2) else []
    extents = [ordinal.extent for ordinal in scope.ordinals] or [1]
    array = region.array(region.any_type(), extents + row, is_output=True)
    place = element(array, cell + [":"] * len(row))
    scope.views.append(View(array, cell))
    mask = f"where ({place} > 5) " if row and region.chance(0.4) else ""
    return [f"{mask}{place} = {reduced(f'{value} + {place}')}"]


def private_array(scope: Scope) -> list[str]:
    """Filled by array syntax, and then perhaps changed through a section that overlaps it."""
    region = scope.region
    ctype, extent = region.any_type(), region.random.choice(EXTENTS[1:7])
    name = new_local(region, "own", ctype, f"(0:{extent - 1})")
    lines = [f"{name} = [(3 * k, k = 1, {extent})]", f"{name} = {reduced(f'{varying(scope)} - {name}')}"]
    changes = [f"{name} = {name}({extent - 1}:0:-1)", f"{name}(1:) = {name}(:{extent - 2})", f"{name}(::2) = 5"]
    scope.views.append(View(Array(name, ctype, [extent], [str(extent)], Layout.FIXED, is_output=False, salt=0)))
    return [*lines, region.random.choice(changes)]


def accumulation(scope: Scope) -> list[str]:
    return reductions.update(scope, scope.region.random.choice(scope.accumulators))


def atomic(scope: Scope) -> list[str]:
    region = scope.region
    ctype, extent = region.random.choice([INT, LONG, FLOAT, DOUBLE]), region.random.choice([1, 2, 5, 16])
    place = element(region.array(ctype, [extent], is_output=True), [subscript(scope, extent)])
    term = f"{'real' if ctype.is_real else 'int'}({varying(scope)}, {4 if ctype in (INT, FLOAT) else 8})"
    forms = [f"{place} + {term}", f"{term} + {place}", f"{place} - {term}", f"max({place}, {term})"]
    forms += [] if ctype.is_real else [f"ieor({place}, {term})"]
    return ["!$acc atomic update", f"{place} = {region.random.choice(forms)}"]


def loop(scope: Scope) -> list[str]:
    return make_loop(scope, body).lines()


def branch(scope: Scope) -> list[str]:
    lines = [f"if ({condition(scope)}) then", *block(scope.nested())]
    return [*lines, *(["else", *block(scope.nested())] if scope.region.chance(0.4) else []), "end if"]


def select(scope: Scope) -> list[str]:
    lines = [f"select case (mod({varying(scope)}, 7))"]
    for label in ("case (:-1)", "case (0, 2:3)", "case default"):
        lines += [label, *block(scope.nested())]
    return [*lines, "end select"]


def while_loop(scope: Scope) -> list[str]:
    most, counter = 3, new_local(scope.region, "turn", INT)
    head = f"do while ({counter} < {most - 1} .and. ({condition(scope)}))"
    inner = scope.nested()
    inner.can_break = inner.can_continue = True
    inner.ordinals = (*scope.ordinals, Ordinal(counter, most))
    return [f"{counter} = -1", head, f"  {counter} = {counter} + 1", *block(inner), "end do"]


def jump(scope: Scope) -> list[str]:
    keyword = scope.region.random.choice(["exit"] * scope.can_break + ["cycle"] * scope.can_continue)
    return [f"if (mod({varying(scope)}, 7) == 3) {keyword}"]


def call(scope: Scope) -> list[str]:
    region, name = scope.region, scope.region.global_name("routine")
    formula = reduced(region.random.choice(OPERATIONS).format(a="a", b="b"))
    lines = ["!$acc routine seq", "integer, intent(in) :: a", "real, value :: b", f"{name} = {formula}"]
    prefix = region.random.choice(["", "pure ", "elemental "])
    region.routines += [f"{prefix}integer function {name}(a, b)", *indented(lines), "end function"]
    return define(scope, f"{name}({varying(scope)}, real({expression(scope)}))")


def statement(scope: Scope) -> list[str]:
    region = scope.region
    region.statements_left -= 1
    may_nest, has_effects = region.statements_left > 0, not scope.is_redundant
    may_repeat = may_nest and has_room_for_loop(scope)
    weights: dict[Callable[[Scope], list[str]], float] = {
        definition: 3,
        assignment: 4 * bool(scope.writable),
        store: 2 * has_effects,
        accumulation: 4 * (has_effects and bool(scope.accumulators)),
        atomic: 1 * has_effects,
        jump: 1 * (scope.can_break or scope.can_continue),
        private_array: 1.5,
        call: 1,
        loop: (10 if scope.free_levels else 3) * may_repeat,
        while_loop: 0.7 * may_repeat,
        branch: 2 * may_nest,
        select: 0.5 * may_nest,
    }
    return region.random.choices(list(weights), list(weights.values()))[0](scope)


def block(scope: Scope) -> list[str]:
    return indented([line for _ in range(scope.region.random.randint(1, 2)) for line in statement(scope)])


def body(scope: Scope) -> list[str]:
    """Ends in something that the host will see."""
    count = scope.region.random.randint(0, 3) if scope.region.statements_left > 0 else 0
    lines = [line for _ in range(count) for line in statement(scope)]
    return lines + (loop(scope) if scope.is_redundant else store(scope))
