"""Compares the `moves` comments of a source with the transfers that ACCC_NOTIFY reported in another file."""

import re
import sys
from collections import Counter
from pathlib import Path

Moves = Counter[tuple[int, str, str]]


def wanted_moves(source: str) -> Moves:
    moves: Moves = Counter()
    for number, line in enumerate(source.splitlines(), 1):
        for name, bytes_in, bytes_out in re.findall(r"(\w[^,]*) (\d+) (\d+)", line.partition("moves: ")[2]):
            moves[number, name.replace(" ", ""), "upload"] += int(bytes_in)
            moves[number, name.replace(" ", ""), "download"] += int(bytes_out)
    return moves


def reported_moves(notes: str) -> Moves:
    moves: Moves = Counter()
    for number, direction, name, size in re.findall(r":(\d+): (upload|download) .*'(.*)', (\d+) bytes", notes):
        moves[int(number), name.replace(" ", ""), direction] += int(size)
    return moves


def main() -> int:
    wanted, reported = wanted_moves(Path(sys.argv[1]).read_text()), reported_moves(Path(sys.argv[2]).read_text())
    wrong = sorted(key for key in {*wanted, *reported} if wanted[key] != reported[key])
    for key in wrong:
        print(f"line {key[0]}: {key[2]} of {key[1]}: {reported[key]} bytes, not {wanted[key]}")
    return 1 if wrong or not wanted else 0


if __name__ == "__main__":
    sys.exit(main())
