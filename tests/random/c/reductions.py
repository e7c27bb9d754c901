"""Reduction variables, and updates of them whose result is the same in any order."""

from __future__ import annotations

from tests.random import values
from tests.random.c.expressions import small_int, subscript, varying
from tests.random.scope import Accumulator, Region, Scope
from tests.random.values import BOOL, INT, Value

FIRST_VALUES = {"+": 7, "*": 3, "max": 0, "min": 50, "&": -3, "|": 4, "^": 9, "&&": 1, "||": 0}


def new_accumulator(region: Region, may_be_array: bool) -> Accumulator:
    ctype = region.any_type()
    operators = [operator for operator in FIRST_VALUES if not (ctype.is_real and operator in ("&", "|", "^"))]
    operator = "+" if region.chance(0.3) else region.random.choice(operators)
    length = region.random.choice([1, 3, 10]) if may_be_array and region.chance(0.25) else 0
    is_complex = ctype.is_real and operator in ("+", "*") and region.chance(0.15)
    return Accumulator(region.name("sum"), ctype, operator, length, is_complex)


def definition(accumulator: Accumulator) -> str:
    first = str(FIRST_VALUES[accumulator.operator])
    declarator = f"{accumulator.type.name}{' _Complex' if accumulator.is_complex else ''} {accumulator.name}"
    if accumulator.length:
        return f"{declarator}[{accumulator.length}] = {{{', '.join([first] * accumulator.length)}}};"
    return f"{declarator} = {first};"


def clause(accumulator: Accumulator) -> str:
    section = f"[0:{accumulator.length}]" if accumulator.length > 3 else ""
    return f"reduction({accumulator.operator}:{accumulator.name}{section})"


def results(accumulator: Accumulator) -> list[Value]:
    name, ctype = accumulator.name, accumulator.type
    places = [f"{name}[{i}]" for i in range(accumulator.length)] or [name]
    if accumulator.is_complex:
        places = [f"{part}({place})" for place in places for part in ("creal", "cimag")]
    return [Value(place, ctype, ctype.low, ctype.high) for place in places]


def term(scope: Scope, accumulator: Accumulator) -> str:
    """Terms that would saturate the result are rare, so that each of them matters."""
    ctype, operator = accumulator.type, accumulator.operator
    if operator in ("max", "min", "^"):
        return f"({ctype.name}){values.storable(varying(scope), ctype)}"
    small = small_int(scope).text
    if operator == "+":
        return f"({small} == 7)" if ctype == BOOL else f"{small} * (1 + 2 * I)" if accumulator.is_complex else small
    if operator == "*":
        if ctype.is_unsigned and ctype.rank > INT.rank:
            return f"({small} | 1)"
        return f"({small} % 3 ? 1 : {'I' if accumulator.is_complex else -1})"
    if operator in ("&", "|"):
        bit = f"({small} % 11 == 3) << ({subscript(scope, 15)})"
        return f"~({bit})" if operator == "&" else f"({bit})"
    return f"({small} {'!=' if operator == '&&' else '=='} 77)"


def update(scope: Scope, accumulator: Accumulator) -> list[str]:
    region, operator = scope.region, accumulator.operator
    region.updates[accumulator.name] += 1
    place = accumulator.name + (f"[{subscript(scope, accumulator.length)}]" if accumulator.length else "")
    value = term(scope, accumulator)
    if operator in ("max", "min"):
        beats = f"{value} {'>' if operator == 'max' else '<'} {place}"
        forms = [f"if ({beats}) {place} = {value};", f"{place} = {beats} ? {value} : {place};"]
        forms += [f"{place} = f{operator}({place}, {value});"] if accumulator.type.is_real else []
    else:
        forms = [f"{place} = {place} {operator} {value};", f"{place} = {value} {operator} {place};"]
        forms += [] if operator in ("&&", "||") else [f"{place} {operator}= {value};"] * 2
    return [region.random.choice(forms)]
