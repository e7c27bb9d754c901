"""Atomic operations whose outcome is the same in any order."""

from __future__ import annotations

from tests.random import values
from tests.random.c.expressions import element, new_input, small_int, subscript
from tests.random.scope import Scope
from tests.random.values import BOOL, INT


def shared_place(scope: Scope, ctype: values.CType) -> str:
    extent = scope.region.random.choice([1, 2, 5, 16])
    return scope.region.array(ctype, [extent], is_output=True).element([subscript(scope, extent)])


def update(scope: Scope) -> list[str]:
    region = scope.region
    ctype = region.any_type()
    operators = "|" if ctype == BOOL else "+-" if ctype.is_real else "+-^|&"
    place, operator, term = shared_place(scope, ctype), region.random.choice(operators), small_int(scope).text
    forms = [f"{place} {operator}= {term};", f"{place} = {place} {operator} {term};"]
    forms += [f"{place}{operator * 2};"] if operator in "+-" else [f"{place} = {term} {operator} {place};"]
    return [region.random.choice(["#pragma acc atomic", "#pragma acc atomic update"]), region.random.choice(forms)]


def capture(scope: Scope) -> list[str]:
    """The iterations draw consecutive tickets, in any order, and each marks its own."""
    region = scope.region
    counter = region.array(region.random.choice([INT, values.LONG, values.DOUBLE]), [1], is_output=True).element(["0"])
    marks = region.array(INT, [scope.iterations], is_output=True)
    ticket = region.name("ticket")
    forms = [f"{ticket} = {counter}++;", f"{ticket} = {counter} += 1;", f"{{ {ticket} = {counter}; {counter}--; }}"]
    mark = marks.element([f"({ticket} + {scope.iterations} * 100) % {scope.iterations}"])
    return [f"int {ticket};", "#pragma acc atomic capture", region.random.choice(forms), f"{mark} += 1;"]


def read_and_write(scope: Scope) -> list[str]:
    region = scope.region
    source, name = element(scope, new_input(scope)), region.name("v")
    scope.add_variable(values.stored(name, source.type))
    reading = [f"{source.type.name} {name};", "#pragma acc atomic read", f"{name} = {source.text};"]
    return [*reading, "#pragma acc atomic write", f"{shared_place(scope, region.any_type())} = 111;"]


def atomic(scope: Scope) -> list[str]:
    return scope.region.random.choice([update, update, capture, read_and_write])(scope)
