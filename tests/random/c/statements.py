"""Random statements, and the routines that they call."""

from __future__ import annotations

from collections.abc import Callable

from tests.random import values
from tests.random.c import reductions
from tests.random.c.atomics import atomic
from tests.random.c.expressions import condition, element, expression, new_input, varying
from tests.random.c.loops import braced, filled_array, make_loop
from tests.random.schedules import EXTENTS, has_room_for_loop
from tests.random.scope import LEVELS, Ordinal, Scope, View
from tests.random.variables import flattened


def declare(scope: Scope, ctype: values.CType, value: str) -> list[str]:
    name = scope.region.name("v")
    scope.add_variable(values.stored(name, ctype))
    return [f"{ctype.name} {name} = {value};"]


def declaration(scope: Scope) -> list[str]:
    ctype = scope.region.any_type()
    return declare(scope, ctype, values.storable(varying(scope), ctype))


def record(scope: Scope) -> list[str]:
    """A struct, initialised and then copied as a whole."""
    region = scope.region
    tag, name, types = region.name("pair"), region.name("v"), (region.any_type(), region.any_type())
    a, b = (values.storable(varying(scope), ctype) for ctype in types)
    scope.add_variable(values.stored(f"{name}.a", types[0]))
    scope.add_variable(values.stored(f"{name}.b[1]", types[1]))
    definition = f"struct {tag} {{ {types[0].name} a; {types[1].name} b[2]; }}"
    return [f"{definition} {tag} = {{{a}, {{[1] = {b}}}}}, {name};", f"{name} = {tag};"]


def pointer(scope: Scope) -> list[str]:
    """To a local variable, or to an element of a private or a shared array."""
    region, name = scope.region, scope.region.name("p")
    if scope.writable and region.chance(0.5):
        target = region.random.choice(scope.writable)
        scope.add_variable(values.stored(f"(*{name})", target.type))
        return [f"{target.type.name} *{name} = &{target.text};"]
    target = element(scope, region.random.choice(scope.views) if scope.views else new_input(scope))
    scope.readable.append(values.stored(f"{name}[0]", target.type))
    return [f"const {target.type.name} *{name} = &{target.text};"]


def changed(scope: Scope, variable: values.Value, by: values.Value) -> list[str]:
    """Builds on the old value, so that a statement which runs twice, or not at all, shows."""
    region = scope.region
    if variable.type.is_unsigned and variable.type.rank > values.INT.rank and region.chance(0.7):
        return [f"{variable.text} {region.random.choice('+-*^')}= {values.as_integer(by).text};"]
    total = values.arithmetic(variable, region.random.choice("+-"), by)
    return [f"{variable.text} = {values.storable(total, variable.type)};"]


def assignment(scope: Scope) -> list[str]:
    return changed(scope, scope.region.random.choice(scope.writable), expression(scope))


def latest(scope: Scope) -> values.Value:
    """Folds in what was computed last."""
    total = varying(scope)
    for value in [*scope.readable[-2:], *(element(scope, view) for view in scope.views[-1:])]:
        total = values.arithmetic(total, "+", value)
    return total


def store(scope: Scope) -> list[str]:
    region, cell = scope.region, [ordinal.text for ordinal in scope.ordinals] or ["0"]
    value = latest(scope)
    array = region.array(region.any_type(), [ordinal.extent for ordinal in scope.ordinals] or [1], is_output=True)
    place = values.stored(array.element(cell), array.type)
    scope.views.append(View(array, cell))
    if region.chance(0.3):
        return [f"{place.text} = {values.storable(value, array.type)};"]
    return changed(scope, place, value)


def private_array(scope: Scope) -> list[str]:
    region = scope.region
    name, ctype, extent = region.name("own"), region.any_type(), region.random.choice(EXTENTS[:10])
    return [f"{ctype.name} {name}[{extent}];", *filled_array(scope, name, ctype, extent)]


def accumulation(scope: Scope) -> list[str]:
    return reductions.update(scope, scope.region.random.choice(scope.accumulators))


def loop(scope: Scope) -> list[str]:
    return make_loop(scope, body).lines()


def branch(scope: Scope) -> list[str]:
    lines = braced(f"if {condition(scope).text}", some_statements(scope.nested()))
    return lines + (braced("else", some_statements(scope.nested())) if scope.region.chance(0.4) else [])


def switch(scope: Scope) -> list[str]:
    cases = []
    for label in ("case 0:", "case 2: case 3:", "default:"):
        inner = scope.nested()
        inner.can_break = True
        cases += braced(label, some_statements(inner), " break;" if scope.region.chance(0.7) else "")
    return braced(f"switch ({values.below(varying(scope), 5).text})", cases)


def while_loop(scope: Scope) -> list[str]:
    most, counter = 3, scope.region.name("round")
    inner = scope.nested()
    inner.can_break = inner.can_continue = True
    inner.ordinals = (*scope.ordinals, Ordinal(counter, most))
    goes_on = f"while (++{counter} < {most} && {condition(scope).text})"
    if scope.region.chance(0.5):
        return [f"int {counter} = -1;", *braced(goes_on, some_statements(inner))]
    return [f"int {counter} = 0;", *braced("do", some_statements(inner), f" {goes_on};")]


def jump(scope: Scope) -> list[str]:
    keyword = scope.region.random.choice(["break"] * scope.can_break + ["continue"] * scope.can_continue)
    return [f"if ({values.below(varying(scope), 7).text} == 3) {keyword};"]


def goto(scope: Scope) -> list[str]:
    label = scope.region.name("skip")
    return [f"if {condition(scope).text} goto {label};", *braced("", some_statements(scope.nested())), f"{label}:;"]


def call(scope: Scope) -> list[str]:
    """The routine gets the number of the caller's iteration, and whatever host data its body turns out to need."""
    region = scope.region
    level = region.random.choice(["seq", *(level for level in scope.free_levels if level != "gang")])
    name, result, argument_type = region.global_name("routine"), region.any_type(), region.any_type()
    ordinals = scope.ordinals or [Ordinal("0", 1)]
    cell = flattened([ordinal.text for ordinal in ordinals], [ordinal.extent for ordinal in ordinals])
    arguments = [cell, values.storable(expression(scope), argument_type)]

    inner = Scope(region, () if level == "seq" else LEVELS[LEVELS.index(level) :], is_in_routine=True)
    inner.ordinals = (Ordinal("cell", scope.iterations),)
    inner.add_variable(values.stored("x", argument_type))
    known = len(region.variables)
    lines = some_statements(inner) + (loop(inner) if level != "seq" else [])
    lines.append(f"return {values.storable(latest(inner), result)};")
    needed = region.variables[known:]

    parameters = ["int cell", f"{argument_type.name} x", *(variable.parameter() for variable in needed)]
    if any("#pragma" in line for line in lines) or level != "seq" or region.chance(0.7):
        region.routines.append(f"#pragma acc routine {level}")
    region.routines += braced(f"static {result.name} {name}({', '.join(parameters)})", lines)
    return declare(scope, result, f"{name}({', '.join(arguments + [variable.name for variable in needed])})")


def statement(scope: Scope) -> list[str]:
    region = scope.region
    region.statements_left -= 1
    may_nest = region.statements_left > 0
    may_repeat = may_nest and has_room_for_loop(scope)
    has_effects = not scope.is_redundant
    weights: dict[Callable[[Scope], list[str]], float] = {
        declaration: 3,
        record: 0.5,
        pointer: 0.7,
        assignment: 4 * bool(scope.writable),
        store: 2 * has_effects,
        accumulation: 4 * (has_effects and bool(scope.accumulators)),
        atomic: 1 * has_effects,
        jump: 1 * (scope.can_break or scope.can_continue),
        private_array: 1.5 * may_nest,
        loop: (10 if scope.free_levels else 3) * may_repeat,
        while_loop: 0.7 * may_repeat,
        branch: 2 * may_nest,
        switch: 0.5 * may_nest,
        goto: 0.5 * may_nest,
        call: 1.5 * (may_nest and has_effects),
    }
    return region.random.choices(list(weights), list(weights.values()))[0](scope)


def some_statements(scope: Scope) -> list[str]:
    return [line for _ in range(scope.region.random.randint(1, 2)) for line in statement(scope)]


def body(scope: Scope) -> list[str]:
    """Ends in something that the host will see."""
    count = scope.region.random.randint(0, 3) if scope.region.statements_left > 0 else 0
    lines = [line for _ in range(count) for line in statement(scope)]
    if scope.is_redundant:
        return lines + loop(scope)
    if scope.accumulators and scope.region.chance(0.6):
        return lines + accumulation(scope)
    return lines + store(scope)
