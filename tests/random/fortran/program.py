"""A whole program: a module of independent regions, each of which prints a digest of what it computes."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from functools import partial

from tests.random.fortran import variables
from tests.random.fortran.loops import indented, make_loop, private_clause
from tests.random.fortran.spelling import FortranSpelling, enclosed
from tests.random.fortran.statements import body, loop
from tests.random.nests.region import nest_code
from tests.random.schedules import pick_shape
from tests.random.scope import Kind, Region, Scope
from tests.random.transfers import Transfers
from tests.random.variables import Array

LINE_LENGTH = 110
PRELUDE = """\
module regions
implicit none
contains

function first_values(count, salt)
  integer, intent(in) :: count, salt
  integer :: first_values(count), k
  first_values = [(mod((k + salt) * 37, 101) - 20, k = 1, count)]
end function

subroutine report(region, name, values)
  integer, intent(in) :: region
  character(*), intent(in) :: name
  double precision, intent(in) :: values(:)
  integer(8) :: hash
  integer :: k
  hash = 0
  do k = 1, size(values)
    hash = modulo(hash * 1000003 + nint(values(k) * 16, 8), 1000000000039_8)
  end do
  print '(a, i0, 3a, i0)', 'region ', region, ': ', name, ' ', hash
  flush(6)
end subroutine
"""


def region_code(region: Region) -> list[str]:
    scope = Scope(region, gang_dimensions=pick_shape(region), is_outermost=True)
    outer = make_loop(scope, body, is_combined=True) if region.chance(0.5) else None
    code = outer.code if outer else loop(scope) + body(scope) if region.chance(0.5) else body(scope) + loop(scope)
    if region.construct != "kernels":
        region.clauses += private_clause(region, 0)
    transfers = Transfers(region, "!$acc", partial(variables.naming, region))
    words = ["loop", *(outer.clauses or ())] if outer else []
    directive = " ".join([region.construct, *words, *region.clauses]) + transfers.queue
    return transfers.around([f"!$acc {directive}", *code] if outer else enclosed(directive, code), enclosed)


def region_text(seed: int, number: int) -> list[str]:
    region = Region(seed, number)
    code = region_code(region) if region.kind == Kind.CONSTRUCTS else nest_code(region, FortranSpelling(region))
    outputs = [variable for variable in region.variables if isinstance(variable, Array) and variable.is_output]
    lines = ["integer :: k", *region.declarations]
    lines += [line for variable in region.variables for line in variables.declaration(variable)]
    lines += [line for variable in region.variables for line in variables.setting(variable)]
    lines += [*region.host_before, *code, *region.host_after]
    lines += [f"call report({number}, '{array.name}', [dble({variables.whole(array)})])" for array in outputs]
    return [*region.routines, f"subroutine region_{number}", *indented(lines), "end subroutine", ""]


def continued(line: str) -> str:
    text = line.lstrip()
    indent = line[: len(line) - len(text)] + ("!$acc " if text.startswith("!$acc") else "    ")
    return " &\n".join(textwrap.wrap(line, LINE_LENGTH, subsequent_indent=indent, break_on_hyphens=False))


def program_text(seed: int, regions: Sequence[int]) -> str:
    """A region depends on the seed and its own number alone, so it can be had without the others."""
    lines = [continued(line) for number in regions for line in region_text(seed, number)]
    main = ["program main", "  use regions", *(f"  call region_{number}" for number in regions), "end program"]
    return "\n".join([f"! Seed {seed}.", PRELUDE, *lines, "end module", "", *main, ""])
