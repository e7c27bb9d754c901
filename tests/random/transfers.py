"""The ways in which a region's arrays get to the device and back."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tests.random.scope import Region
from tests.random.variables import Array


class Transfers:
    """`sentinel` begins a directive, and `naming` gives an array as a clause may name it."""

    def __init__(
        self,
        region: Region,
        sentinel: str,
        naming: Callable[[Array], str],
        may_be_async: bool = True,
        skipped: Sequence[Array] = (),
    ) -> None:
        self.region, self.sentinel = region, sentinel
        self.queue = (
            f" async({region.size(region.random.randint(1, 3))})" if may_be_async and region.chance(0.25) else ""
        )
        self.data_clauses: list[str] = []
        self.entering: list[str] = []
        self.before: list[str] = []
        self.after: list[str] = []
        self.leaving: list[str] = []
        for variable in region.variables:
            if isinstance(variable, Array) and variable not in skipped:
                self.plan(variable, naming(variable))

    def plan(self, array: Array, data: str) -> None:
        region, queue = self.region, self.queue
        copying = f"{'copy' if array.is_output else 'copyin'}({data})"
        way = region.random.choice(["construct", "construct", "implicit", "data", "update", "enter"])
        if way == "construct" or (way == "implicit" and array.needs_section):
            region.clauses.append(copying)
        elif way == "data":
            self.data_clauses.append(copying)
        elif way == "update":
            self.data_clauses.append(f"create({data})")
            self.before.append(f"{self.sentinel} update device({data}){queue}")
            self.after += [f"{self.sentinel} update self({data}){queue}"] if array.is_output else []
        elif way == "enter":
            self.entering.append(f"{self.sentinel} enter data copyin({data}){queue}")
            self.leaving.append(f"{self.sentinel} exit data {'copyout' if array.is_output else 'delete'}({data})")
        if way in ("data", "update", "enter") and (array.lower_bound or region.chance(0.6)):
            region.clauses.append(region.random.choice([f"present({data})", copying]))

    def around(self, construct: list[str], enclose: Callable[[str, list[str]], list[str]]) -> list[str]:
        """`enclose` makes a construct of a directive and the code that it governs."""
        lines = [*self.before, *construct, *self.after, *([f"{self.sentinel} wait"] if self.queue else [])]
        if self.data_clauses:
            lines = enclose(f"data {' '.join(self.data_clauses)}", lines)
        return [*self.entering, *lines, *self.leaving]
