"""What code may do at one place in a region without a race, and what the region has gathered so far."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from random import Random

from tests.random.values import ALL_TYPES, DOUBLE, FLOAT, INT, CType, Value
from tests.random.variables import LARGEST_STACK_ARRAY, Array, Layout, Scalar

LEVELS = ("gang", "worker", "vector")
MOST_ITERATIONS = 4000
MOST_STATEMENTS = 10


class Kind(Enum):
    """Regions take these in turn."""

    CONSTRUCTS = 0  # Any clauses, types and control flow.
    DEPENDENCES = 1
    PATTERNS = 2


class Region:
    """A compute construct, with the host code and the routines that belong to it."""

    def __init__(self, seed: int, number: int) -> None:
        self.random = Random(f"{seed}/{number}")
        self.number = number
        self.kind = Kind(number % len(Kind))
        self.construct = self.random.choices(["parallel", "kernels", "serial"], [6, 3, 1])[0]
        self.clauses: list[str] = []
        self.variables: list[Scalar | Array] = []
        # Fortran declares everything at the top. `unscoped` are the locals that no private clause has taken yet.
        self.declarations: list[str] = []
        self.unscoped: list[str] = []
        self.host_before: list[str] = []
        self.host_after: list[str] = []
        self.routines: list[str] = []
        self.statements_left = MOST_STATEMENTS
        self.updates: Counter[str] = Counter()  # How often each accumulator has been updated.
        self._names: Counter[str] = Counter()

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def name(self, stem: str) -> str:
        self._names[stem] += 1
        return f"{stem}{self._names[stem]}"

    def global_name(self, stem: str) -> str:
        return f"{self.name(stem)}_{self.number}"

    def any_type(self) -> CType:
        return self.random.choice(ALL_TYPES if self.chance(0.5) else (INT, FLOAT, DOUBLE))

    def scalar(self, value: int, ctype: CType = INT) -> str:
        scalar = Scalar(self.name("n"), ctype, value)
        self.variables.append(scalar)
        return scalar.name

    def size(self, value: int) -> str:
        """The number, as a constant or through a variable."""
        return self.scalar(value) if self.chance(0.4) else str(value)

    def array(self, ctype: CType, extents: Sequence[int], is_output: bool) -> Array:
        fits_stack = math.prod(extents) <= LARGEST_STACK_ARRAY
        layout = self.random.choices(list(Layout), [3, 2 * fits_stack, 4, 1, 1])[0]
        lengths = [self.scalar(extent) if layout == Layout.VARIABLE else str(extent) for extent in extents]
        name = self.global_name("out" if is_output else "in")
        lower_bound = self.random.choice([0, 0, 1, 5])
        array = Array(name, ctype, extents, lengths, layout, is_output, self.random.randrange(1000), lower_bound)
        self.variables.append(array)
        return array


@dataclass(frozen=True)
class Ordinal:
    """Numbers the iterations of a loop, from 0 to below `extent`."""

    text: str
    extent: int

    def value(self) -> Value:
        return Value(self.text, INT, 0, self.extent - 1)


@dataclass(frozen=True)
class View:
    """The elements of an array that may be read: those whose first subscripts are `fixed`."""

    array: Array
    fixed: Sequence[str] = ()


@dataclass(frozen=True)
class Accumulator:
    name: str
    type: CType
    operator: str
    length: int  # 0 for a scalar.
    is_complex: bool


@dataclass
class Scope:
    region: Region
    free_levels: Sequence[str] = LEVELS
    # The dimensions of gangs that no loop has shared out yet.
    gang_dimensions: int = 0
    is_in_routine: bool = False
    is_outermost: bool = False
    can_break: bool = False
    can_continue: bool = False
    # Together they identify an iteration, which owns one element of each output array.
    ordinals: Sequence[Ordinal] = ()
    readable: list[Value] = field(default_factory=list)
    writable: list[Value] = field(default_factory=list)
    views: list[View] = field(default_factory=list)
    accumulators: Sequence[Accumulator] = ()

    @property
    def iterations(self) -> int:
        return math.prod(ordinal.extent for ordinal in self.ordinals)

    @property
    def is_redundant(self) -> bool:
        """Several gangs run this code, so it may change nothing that gangs share."""
        return self.gang_dimensions > 0

    def nested(self) -> Scope:
        return replace(
            self, is_outermost=False, readable=[*self.readable], writable=[*self.writable], views=[*self.views]
        )

    def add_variable(self, variable: Value) -> None:
        self.readable.append(variable)
        self.writable.append(variable)

    def learn_from(self, inner: Scope) -> None:
        """What a finished inner loop wrote for this iteration may now be read. Gangs do not wait for each other."""
        if self.is_redundant:
            return
        outputs = [view for view in inner.views[len(self.views) :] if view.array.is_output]
        self.views += [View(view.array, view.fixed[: len(self.ordinals)]) for view in outputs]
