"""Reduction variables, and updates of them whose result is the same in any order."""

from __future__ import annotations

from tests.random.fortran.expressions import reduced, subscript, varying
from tests.random.fortran.variables import type_name
from tests.random.scope import Accumulator, Region, Scope
from tests.random.values import BOOL, DOUBLE, FLOAT, INT, LONG

# The first value, and a term made from an integer {0}. Terms that would saturate the result are rare.
ANY_NUMBER = {
    "+": ("7", "{0}"),
    "*": ("3", "merge(-1, 1, mod({0}, 3) == 0)"),
    "max": ("-50", "{0}"),
    "min": ("50", "{0}"),
}
INTEGER = {"iand": ("-3", "not(merge(16, 0, {0} == 7))"), "ior": ("4", "merge(16, 0, {0} == 7)"), "ieor": ("9", "{0}")}
LOGICAL = {
    ".and.": (".true.", "({0} /= 77)"),
    ".or.": (".false.", "({0} == 77)"),
    ".eqv.": (".true.", "({0} > 0)"),
    ".neqv.": (".true.", "({0} > 0)"),
}
OPERATORS = ANY_NUMBER | INTEGER | LOGICAL


def new_accumulator(region: Region) -> Accumulator:
    operator = "+" if region.chance(0.3) else region.random.choice(list(OPERATORS))
    types = [BOOL] if operator in LOGICAL else [INT, LONG] if operator in INTEGER else [INT, LONG, FLOAT, DOUBLE]
    length = region.random.choice([1, 3, 10]) if region.chance(0.2) else 0
    accumulator = Accumulator(region.name("total"), region.random.choice(types), operator, length, is_complex=False)
    spelt_type = "logical" if operator in LOGICAL else type_name(accumulator.type)
    region.declarations.append(f"{spelt_type} :: {accumulator.name}{f'(0:{length - 1})' if length else ''}")
    return accumulator


def setting(accumulator: Accumulator) -> str:
    return f"{accumulator.name} = {OPERATORS[accumulator.operator][0]}"


def clause(accumulator: Accumulator) -> str:
    return f"reduction({accumulator.operator}:{accumulator.name})"


def as_number(accumulator: Accumulator, place: str) -> str:
    return f"merge(1, 0, {place})" if accumulator.operator in LOGICAL else place


def result(accumulator: Accumulator) -> str:
    return reduced(as_number(accumulator, accumulator.name + ("(0)" if accumulator.length else "")))


def update(scope: Scope, accumulator: Accumulator) -> list[str]:
    operator = accumulator.operator
    scope.region.updates[accumulator.name] += 1
    place = accumulator.name + (f"({subscript(scope, accumulator.length)})" if accumulator.length else "")
    term = OPERATORS[operator][1].format(varying(scope))
    if not operator.isalpha():
        return [f"{place} = {place} {operator} {term}"]
    converted = f"{'real' if accumulator.type.is_real else 'int'}({term}, kind({accumulator.name}))"
    return [f"{place} = {operator}({place}, {converted})"]
