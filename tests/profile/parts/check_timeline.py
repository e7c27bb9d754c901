"""check_timeline.py TRACE SOURCE PROFILE...: checks the trace of queues.c or queues.f90, given each rank's profile."""

import json
import sys
from pathlib import Path
from typing import Any

Event = dict[str, Any]
ROUNDING = 0.01  # Microseconds.


def end_of(event: Event) -> float:
    return float(event["ts"] + event["dur"])


def check_rank(events: list[Event], source: str, profile: dict[str, Any]) -> None:
    tracks = {event["tid"]: event["args"]["name"] for event in events if event["name"] == "thread_name"}
    spans = [event for event in events if event["ph"] == "X"]
    device = f"{profile['target']} device 0"

    def only(name: str, line: int, track: str) -> Event:
        found = [span for span in spans if span["name"] == name and span["args"].get("line") == line]
        assert [tracks[span["tid"]] for span in found] == [track], (name, found)
        assert found[0]["args"]["file"].endswith(source)
        return found[0]

    chain = [
        only(f"{source}:8", 8, f"{device}, queue 1"),
        only(f"{source}:11", 11, f"{device}, queue 70"),
        only(f"{source}:16", 16, f"{device}, synchronous"),
    ]
    only("wait(1)", 11, f"{device}, queue 70")
    wait = only("wait(70)", 15, "host thread 0")
    if profile["target"] != "host":
        chain.insert(0, only("upload a", 7, f"{device}, queue 1"))
        chain.insert(3, only("download b", 14, f"{device}, queue 70"))
        assert chain[0]["args"]["bytes"] == chain[3]["args"]["bytes"] == 8000
    for earlier, later in zip(chain, chain[1:]):
        assert 0 <= earlier["ts"] <= later["ts"], (earlier, later)
    assert chain[-2]["ts"] <= end_of(wait) + ROUNDING <= chain[-1]["ts"] + 2 * ROUNDING

    kernels = [span for span in spans if span["cat"] == "kernel"]
    assert len(kernels) == profile["launches"]
    assert (
        sum(span["args"]["bytes"] for span in spans if span["name"].startswith("upload")) == profile["bytes_to_device"]
    )
    if "cycles" in profile:
        for span, kernel in zip(kernels, profile["kernels"]):
            assert span["dur"] > 0 and abs(span["dur"] - 1e6 * kernel["seconds"]) < ROUNDING, (span, kernel)
        assert max(map(end_of, spans)) <= 1e6 * profile["seconds"] + ROUNDING


def main() -> None:
    trace, source, *profiles = sys.argv[1:]
    events = json.loads(Path(trace).read_text())["traceEvents"]
    assert sorted(event["pid"] for event in events if event["name"] == "process_name") == list(range(len(profiles)))
    for rank, profile in enumerate(profiles):
        check_rank([event for event in events if event["pid"] == rank], source, json.loads(Path(profile).read_text()))


main()
