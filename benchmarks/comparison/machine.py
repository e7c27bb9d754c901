"""What this machine has."""

from __future__ import annotations

import ctypes
import os
import re
from dataclasses import dataclass
from pathlib import Path


def core_count() -> int:
    return len(os.sched_getaffinity(0))


def nvidia_gpu() -> str | None:
    """The name of the first CUDA device, if there is one."""
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return None
    device = ctypes.c_int()
    name = ctypes.create_string_buffer(256)
    if driver.cuInit(0) or driver.cuDeviceGet(ctypes.byref(device), 0):
        return None
    return None if driver.cuDeviceGetName(name, len(name), device) else name.value.decode()


def processor() -> str:
    model = re.search(r"^model name\s*: (.+)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return f"{model[1] if model else 'CPU'}, {core_count()} threads"


@dataclass(frozen=True)
class Machine:
    gpu: str | None
    cpu: str


def this_machine() -> Machine:
    return Machine(nvidia_gpu(), processor())
