"""The ways in which a region's arrays get to the device and back."""

from __future__ import annotations

from tests.random.loops import braced
from tests.random.scope import Region
from tests.random.variables import Array


class Transfers:
    def __init__(self, region: Region) -> None:
        self.region = region
        self.queue = f" async({region.size(region.random.randint(1, 3))})" if region.chance(0.25) else ""
        self.data_clauses: list[str] = []
        self.entering: list[str] = []
        self.before: list[str] = []
        self.after: list[str] = []
        self.leaving: list[str] = []
        for variable in region.variables:
            if isinstance(variable, Array):
                self.plan(variable)

    def plan(self, array: Array) -> None:
        region, queue = self.region, self.queue
        data = array.section() if array.needs_section or region.chance(0.5) else array.name
        copying = f"{'copy' if array.is_output else 'copyin'}({data})"
        way = region.random.choice(["construct", "construct", "implicit", "data", "update", "enter"])
        if way == "construct" or (way == "implicit" and array.needs_section):
            region.clauses.append(copying)
        elif way == "data":
            self.data_clauses.append(copying)
        elif way == "update":
            self.data_clauses.append(f"create({data})")
            self.before.append(f"#pragma acc update device({data}){queue}")
            self.after += [f"#pragma acc update self({data}){queue}"] if array.is_output else []
        elif way == "enter":
            self.entering.append(f"#pragma acc enter data copyin({data}){queue}")
            self.leaving.append(f"#pragma acc exit data {'copyout' if array.is_output else 'delete'}({data})")
        if way in ("data", "update", "enter") and (array.lower_bound or region.chance(0.6)):
            region.clauses.append(region.random.choice([f"present({data})", copying]))

    def around(self, construct: list[str]) -> list[str]:
        lines = [*self.before, *construct, *self.after, *(["#pragma acc wait"] if self.queue else [])]
        if self.data_clauses:
            lines = [f"#pragma acc data {' '.join(self.data_clauses)}", *braced("", lines)]
        return [*self.entering, *lines, *self.leaving]
