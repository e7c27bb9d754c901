"""Checks that the manual's links lead to files and headings that exist, and that the README lists every page."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

CODE = re.compile(r"^```.*?^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)")


def prose(page: Path) -> str:
    return CODE.sub("", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    """Headings that give the same anchor are numbered from the second on."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    counts = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {*counts, *(f"{anchor}-{number}" for anchor, count in counts.items() for number in range(1, count))}


def links(page: Path) -> list[tuple[Path, str]]:
    found = LINK.findall(re.sub(r"`[^`\n]*`", "", prose(page)))
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in found]


def problems(top: Path) -> Iterator[str]:
    readme, pages = top / "README.md", sorted((top / "docs").glob("*.md"))
    for page in [readme, *pages]:
        for target, anchor in links(page):
            if not target.exists():
                yield f"{page}: there is no {target}"
            elif anchor and anchor not in anchors(target):
                yield f"{page}: {target.name} has no heading for #{anchor}"
    listed = {target for target, _ in links(readme)}
    yield from (f"{readme} does not list {page.name}" for page in pages if page not in listed)


if __name__ == "__main__":
    sys.exit("\n".join(problems(Path(sys.argv[1]).resolve())) or None)
