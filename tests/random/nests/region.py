"""The code of a region of nests: its constructs, the host's loop over rounds around them, and its transfers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tests.random.nests.dependences import Nests
from tests.random.nests.directives import Construct, claimed, may_end_early, unclaimed
from tests.random.nests.model import Branch, Loop, Spelling, Statement
from tests.random.nests.patterns import any_patterns
from tests.random.nests.workspace import Workspace
from tests.random.scope import Kind, Region
from tests.random.transfers import Transfers
from tests.random.variables import Array


def construct_lines(spelling: Spelling, construct: Construct, clauses: list[str]) -> list[str]:
    loop = construct.statements[0]
    if construct.is_combined and isinstance(loop, Loop):
        return spelling.lines([replace(loop, directive=" ".join([construct.words, loop.directive, *clauses]))])
    return spelling.enclosed(" ".join([construct.words, *clauses]), spelling.lines(construct.statements))


def unforeseeable_words(work: Workspace, statements: Sequence[Statement], is_foreseeable: bool = True) -> Iterator[str]:
    """Those of the code that may or may not run, for all that can be told before the region starts."""
    for statement in statements:
        if isinstance(statement, Loop):
            yield from unforeseeable_words(work, statement.body, is_foreseeable and not may_end_early(work, statement))
        elif isinstance(statement, Branch):
            yield from unforeseeable_words(work, [statement.condition], is_foreseeable)
            branches = [*statement.body, *statement.otherwise]
            yield from unforeseeable_words(work, branches, is_foreseeable and statement.is_foreseeable)
        elif not is_foreseeable:
            yield from re.findall(r"\w+", statement)


def plan_transfers(work: Workspace, constructs: Sequence[Construct]) -> Transfers:
    """Pointers are found in their targets, or have sections that may overlap: in clauses, or inferred."""
    region, spelling = work.region, work.spelling
    doubtful = {word for construct in constructs for word in unforeseeable_words(work, construct.statements)}
    doubtful |= {array.name for array in work.needing_clauses}
    share = region.random.choice([0, 0.3, 1])
    arrays = [each for each in region.variables if isinstance(each, Array) and each not in work.pointer_targets]
    left_out = [
        each for each in arrays if (each.name not in doubtful or not each.needs_section) and region.chance(share)
    ]
    skipped = [*left_out, *work.pointer_targets]
    transfers = Transfers(region, spelling.sentinel, spelling.naming, may_be_async=False, skipped=skipped)
    if region.chance(share) and not any(each.name in doubtful for each in [*work.pointers, *work.pointer_targets]):
        return transfers
    for target in work.pointer_targets:
        clauses = transfers.data_clauses if region.chance(0.6) else region.clauses
        clauses.append(f"copy({spelling.naming(target)})")
    if work.pointers and region.chance(0.4):
        region.clauses.append(f"copy({', '.join(spelling.naming(pointer) for pointer in work.pointers)})")
    return transfers


def nest_code(region: Region, spelling: Spelling) -> list[str]:
    work = Workspace(region, spelling)
    if region.kind == Kind.DEPENDENCES:
        constructs = unclaimed(work, Nests(work).neighbours())
    else:
        constructs = (claimed if region.chance(0.6) else unclaimed)(work, any_patterns(work))
    transfers = plan_transfers(work, constructs)
    one_round: list[Statement] = [*work.before_round]
    one_round += [line for construct in constructs for line in construct_lines(spelling, construct, region.clauses)]
    one_round += work.after_round
    if work.rounds > 1:
        rounds = work.loop(0, work.rounds)
        rounds.body = [spelling.assign(work.round.base, rounds.index), *one_round]
        one_round = [rounds]
    region.host_after += [spelling.report(name) for name in work.results]
    return [*spelling.lines(work.setup), *transfers.around(spelling.lines(one_round), spelling.enclosed)]
