"""The code of a region of nests: its constructs, the host's loop over rounds around them, and its transfers."""

from __future__ import annotations

from dataclasses import replace

from tests.random.nests.dependences import Nests
from tests.random.nests.directives import Construct, claimed, unclaimed
from tests.random.nests.model import Loop, Spelling, Statement
from tests.random.nests.patterns import any_patterns
from tests.random.nests.workspace import Workspace
from tests.random.scope import Kind, Region
from tests.random.transfers import Transfers


def construct_lines(spelling: Spelling, construct: Construct, clauses: list[str]) -> list[str]:
    loop = construct.statements[0]
    if construct.is_combined and isinstance(loop, Loop):
        return spelling.lines([replace(loop, directive=" ".join([construct.words, loop.directive, *clauses]))])
    return spelling.enclosed(" ".join([construct.words, *clauses]), spelling.lines(construct.statements))


def plan_transfers(work: Workspace) -> Transfers:
    """Pointers are found in their targets, or else are named in clauses whose sections may overlap."""
    region, spelling = work.region, work.spelling
    transfers = Transfers(region, spelling.sentinel, spelling.naming, may_be_async=False, skipped=work.pointer_targets)
    for target in work.pointer_targets:
        if region.chance(0.6):
            transfers.data_clauses.append(f"copy({spelling.naming(target)})")
        else:
            region.clauses.append(f"copy({spelling.naming(target)})")
    if work.pointers and region.chance(0.4):
        region.clauses.append(f"copy({', '.join(spelling.naming(pointer) for pointer in work.pointers)})")
    return transfers


def nest_code(region: Region, spelling: Spelling) -> list[str]:
    work = Workspace(region, spelling)
    if region.kind == Kind.DEPENDENCES:
        constructs = unclaimed(work, Nests(work).neighbours())
    else:
        constructs = (claimed if region.chance(0.6) else unclaimed)(work, any_patterns(work))
    transfers = plan_transfers(work)
    one_round: list[Statement] = [*work.before_round]
    one_round += [line for construct in constructs for line in construct_lines(spelling, construct, region.clauses)]
    one_round += work.after_round
    if work.rounds > 1:
        rounds = work.loop(0, work.rounds)
        rounds.body = [spelling.assign(work.round.base, rounds.index), *one_round]
        one_round = [rounds]
    region.host_after += [spelling.report(name) for name in work.results]
    return [*spelling.lines(work.setup), *transfers.around(spelling.lines(one_round), spelling.enclosed)]
