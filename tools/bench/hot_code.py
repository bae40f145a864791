"""Rewrites src/hot-code.ld, which keeps together the functions that building the fixtures runs.

`python3 -m tools.bench.hot_code` needs Cargo, `nm` and Valgrind.
"""

import itertools
import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
HEADER = "/* Written by tools/bench/hot_code.py, for build.rs. A stale line costs only speed. */"
# A function that stands apart costs a page fault, which would map this much of other code anyway.
SPARE_BYTES = 8 << 10


@dataclass(frozen=True, order=True)
class Function:
    """`path` is its mangled name in parts, without the hash that changes from build to build."""

    path: tuple[str, ...]
    size: int
    is_hot: bool


def build() -> str:
    """The release program, with its symbols."""
    command = "cargo rustc --release --bin surfc --message-format json -- -C strip=none"
    lines = subprocess.check_output(command.split(), cwd=ROOT).splitlines()
    return next(str(it["executable"]) for it in map(json.loads, lines) if it.get("executable"))


def symbols_run(program: str) -> set[str]:
    """The functions that Callgrind sees."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report")
        callgrind = ["valgrind", "-q", "--tool=callgrind", "--demangle=no", "--compress-strings=no"]
        job = [program, "build", "fixtures", "--target", "wgsl,spirv", "-q", "-o", folder]
        subprocess.run([*callgrind, f"--callgrind-out-file={report}", *job], cwd=ROOT, check=True)
        return set(re.findall(r"^fn=([^'\n]+)", report.read_text(), re.MULTILINE))


def parts(symbol: str) -> Iterator[str]:
    """Cuts a name that is mangled as in C++, where each part starts with its length."""
    if not symbol.startswith("_ZN"):
        # Rust's own scheme stays whole, with a wildcard for each crate's hash.
        yield from ("", re.sub(r"Cs[0-9A-Za-z]+_", "Cs*_", symbol))
        return
    yield "_ZN"
    rest = symbol.removeprefix("_ZN")
    while (length := re.match(r"\d+", rest)) and not re.match(r"17h[0-9a-f]{16}E", rest):
        end = length.end() + int(length[0])
        yield rest[:end]
        rest = rest[end:]
    yield "17h"


def prefixes(functions: list[Function], depth: int) -> Iterator[str]:
    """Few prefixes that take in the hot ones of sorted `functions`, and little else."""
    for path, group in itertools.groupby(functions, key=lambda it: it.path[:depth]):
        members = list(group)
        hot = [it.size for it in members if it.is_hot]
        cold_bytes = sum(it.size for it in members if not it.is_hot)
        is_whole_name = all(it.path == path for it in members)
        room = SPARE_BYTES * len(hot) if is_whole_name else SPARE_BYTES + sum(hot) // 16
        if hot and cold_bytes <= room:
            yield "".join(path)
        elif hot and not is_whole_name:
            yield from prefixes(members, depth + 1)


def write(program: str) -> None:
    """Writes the script for one build of the program."""
    ran = symbols_run(program)
    table = subprocess.check_output(["nm", "--print-size", "--defined-only", program], text=True)
    functions = sorted(
        Function(tuple(parts(symbol)), int(size, 16), symbol in ran)
        for size, symbol in re.findall(r"^\w+ (\w+) [tT] (\S+)$", table, re.MULTILINE)
    )
    patterns = [f".text*.{prefix}*" for prefix in prefixes(functions, 2)]
    lines = [HEADER, "SECTIONS { .text.hot : { *(", *patterns, ") } } INSERT BEFORE .text;\n"]
    (ROOT / "src/hot-code.ld").write_text("\n".join(lines))


if __name__ == "__main__":
    write(build())
