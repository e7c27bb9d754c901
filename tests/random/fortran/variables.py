"""The shared description of variables, spelt in Fortran. Every variable holds an integer between -97 and 97."""

from __future__ import annotations

from collections.abc import Sequence

from tests.random.scope import Region
from tests.random.values import FLOAT, CType
from tests.random.variables import Array, Layout, Scalar, plus

INTEGER_KINDS = (1, 1, 2, 4, 4, 8, 8)  # By the rank of the C type.
ATTRIBUTES = {Layout.VARIABLE: "allocatable", Layout.POINTER: "pointer"}


def kind(ctype: CType) -> int:
    return (4 if ctype == FLOAT else 8) if ctype.is_real else INTEGER_KINDS[ctype.rank]


def type_name(ctype: CType) -> str:
    if ctype.is_real:
        return "real" if ctype == FLOAT else "double precision"
    return f"integer({kind(ctype)})"


def is_derived(array: Array) -> bool:
    return array.layout in (Layout.STRUCT_ELEMENTS, Layout.STRUCT_MEMBER)


def bounds(array: Array) -> str:
    first = array.lower_bound
    return ", ".join(f"{first}:{plus(length, first - 1)}" for length in reversed(array.lengths))


def element(array: Array, subscripts: Sequence[str]) -> str:
    """The subscripts count from 0, the slowest first. A colon takes the whole dimension."""
    return selection(array, [each if each == ":" else plus(each, array.lower_bound) for each in subscripts])


def selection(array: Array, subscripts: Sequence[str]) -> str:
    """The subscripts are Fortran's own, but the slowest comes first."""
    text = ", ".join(reversed(subscripts))
    if array.layout == Layout.STRUCT_MEMBER:
        return f"{array.name}%value({text})"
    return f"{array.name}({text}){'%value' if is_derived(array) else ''}"


def whole(array: Array) -> str:
    return f"{array.name}%value" if is_derived(array) else array.name


def naming(region: Region, array: Array) -> str:
    is_whole = array.layout == Layout.STRUCT_MEMBER or region.chance(0.5)
    return array.name if is_whole else f"{array.name}({bounds(array)})"


def declaration(variable: Scalar | Array) -> list[str]:
    name, element_type = variable.name, type_name(variable.type)
    if isinstance(variable, Scalar):
        return [f"{element_type} :: {name}"]
    if variable.layout in ATTRIBUTES:
        return [f"{element_type}, {ATTRIBUTES[variable.layout]} :: {name}({', '.join(':' * len(variable.extents))})"]
    shape = f"({bounds(variable)})"
    if not is_derived(variable):
        return [f"{element_type} :: {name}{shape}"]
    inner, outer = (shape, "") if variable.layout == Layout.STRUCT_MEMBER else ("", shape)
    components = ["  integer(1) :: before", f"  {element_type} :: value{inner}", "  integer(2) :: after"]
    return [f"type {name}_t", *components, "end type", f"type({name}_t) :: {name}{outer}"]


def setting(variable: Scalar | Array) -> list[str]:
    if isinstance(variable, Scalar):
        return [f"{variable.name} = {variable.value}"]
    allocation = [f"allocate({variable.name}({bounds(variable)}))"] if variable.layout in ATTRIBUTES else []
    target = whole(variable)
    return [*allocation, f"{target} = reshape(first_values({variable.size}, {variable.salt}), shape({target}))"]
