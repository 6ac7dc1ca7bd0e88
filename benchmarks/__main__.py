"""Runs every benchmark, or those named, each in a process of its own.

For a benchmark's own options, run it alone: `python -m benchmarks.NAME --help`.
"""

import argparse
import ast
import os
import platform
import re
import shutil
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_info

FOLDER = Path(__file__).parent
PEERS = {"glum", "pandas", "sklearn", "statsmodels"}


def benchmarks() -> dict[str, ast.Module]:
    """The modules that have a `main`. They are only read, since some import what is missing."""
    modules = {path.stem: ast.parse(path.read_bytes()) for path in sorted(FOLDER.glob("[!_]*.py"))}
    return {
        name: module
        for name, module in modules.items()
        if any(isinstance(node, ast.FunctionDef) and node.name == "main" for node in module.body)
    }


def obstacle(module: ast.Module) -> str | None:
    """Why it cannot run here. Its docstring says if it "needs a display" or "needs Rscript"."""
    about = " ".join((ast.get_docstring(module) or "").split())
    has_display = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    if "needs a display" in about and not has_display:
        return "there is no display (xvfb-run gives one)"
    if "needs Rscript" in about and not shutil.which("Rscript"):
        return "Rscript is not on the PATH"
    named = PEERS & set(re.findall(r"(?:import|from) (\w+)", ast.unparse(module)))
    if missing := sorted(peer for peer in named if find_spec(peer) is None):
        return f"the peers are not installed ({', '.join(missing)})"
    return None


def hardware() -> str:
    processor, listing = platform.processor(), Path("/proc/cpuinfo")
    if listing.exists() and (found := re.search(r"model name\s*: (.+)", listing.read_text())):
        processor = found[1]
    lines = [
        f"{processor}, {os.cpu_count()} cores, {platform.system()} {platform.machine()}",
        f"Python {platform.python_version()}, numpy {np.__version__}",
    ]
    for blas in threadpool_info():
        kernel = f"{blas.get('architecture', 'default')} kernel, {blas['num_threads']} threads"
        lines.append(f"BLAS: {blas['internal_api']} {blas['version']}, {kernel}")
    lines += [f"{name}={value}" for name, value in os.environ.items() if "OPENBLAS" in name]
    return "\n".join(lines)


def run(name: str, module: ast.Module) -> str:
    if reason := obstacle(module):
        return f"skipped: {reason}"
    print(f"\n## {name}\n", flush=True)
    began = time.perf_counter()
    command = [sys.executable, "-m", f"benchmarks.{name}"]
    if status := subprocess.run(command, cwd=FOLDER.parent).returncode:
        return f"failed or missed its target (exit status {status})"
    return f"ran in {time.perf_counter() - began:.0f} s"


def main() -> int:
    found = benchmarks()
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(found))
    names = parser.parse_args().names or list(found)
    if unknown := [name for name in names if name not in found]:
        parser.error(f"there is no benchmark {unknown[0]}. There are {', '.join(found)}.")
    print(hardware(), flush=True)
    outcomes = {name: run(name, found[name]) for name in names}
    print("\n## Summary\n")
    for name, outcome in outcomes.items():
        print(f"{name}: {outcome}")
    return int(any(outcome.startswith("failed") for outcome in outcomes.values()))


if __name__ == "__main__":
    sys.exit(main())
