"""Gathers the licence of everything that the frozen app holds. An unknown file stops the build."""

import json
import platform
import shutil
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import Distribution, distributions
from pathlib import Path

from resources.packages.product import BUILD, NAME, ROOT
from resources.packages.programs import emptied, output_of

# Qt's wheels come without their licences.
QT_PACKAGES = ("pyside6_essentials", "shiboken6")
QT_TEXTS = ROOT / "resources" / "licences" / "Qt"
PYTHON = Path(sys.base_prefix).resolve()


@dataclass(frozen=True)
class Component:
    name: str
    version: str
    texts: dict[str, Path]


def gather(sources: Iterable[str], folder: Path) -> None:
    """Fill the folder with the licences of these files, and an index."""
    components = sorted(_components(sources), key=lambda each: each.name.lower())
    emptied(folder)
    for component in components:
        if not component.texts:
            sys.exit(f"{component.name} is bundled, but its licence was not found.")
        for name, text in component.texts.items():
            target = folder / component.name / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, target)
    shutil.copyfile(ROOT / "LICENSE", folder / f"{NAME}.txt")
    shutil.copyfile(ROOT / "logit_desktop" / "samples" / "CREDITS.md", folder / "Samples.txt")
    index = "".join(f"{each.name} {each.version}\n" for each in components)
    (folder / "README.txt").write_text(
        f"{NAME} is under the licence in {NAME}.txt, and its samples under those in Samples.txt.\n"
        f"It includes the following. Each has its licence in the folder of its name.\n\n{index}",
        encoding="utf-8",
    )


def _components(sources: Iterable[str]) -> list[Component]:
    owners = dict(_conda_files()) | dict(_wheel_files())
    found = {"Python": _python()}
    for path in {Path(source).resolve() for source in sources}:
        is_ours = path.is_relative_to(ROOT) and not path.is_relative_to(BUILD)
        if path in owners:
            found[owners[path].name] = owners[path]
        elif not is_ours and not _is_pythons(path):
            component = _debian_package(path)
            found[component.name] = component
    return list(found.values())


def _python() -> Component:
    folders = (PYTHON, Path(sysconfig.get_path("stdlib")))
    texts = {path.name: path for folder in folders for path in folder.glob("LICENSE*.txt")}
    return Component("Python", platform.python_version(), texts)


def _is_pythons(path: Path) -> bool:
    """Python's installers cover the libraries that they bring. Debian's Python is all of /usr."""
    home = Path(sysconfig.get_path("stdlib")) if Path("/usr") == PYTHON else PYTHON
    return path.is_relative_to(home)


def _wheel_files() -> Iterator[tuple[Path, Component]]:
    for wheel in distributions():
        component = _wheel(wheel)
        yield from ((Path(file.locate()).resolve(), component) for file in wheel.files or ())


def _wheel(wheel: Distribution) -> Component:
    if wheel.name.lower().replace("-", "_") in QT_PACKAGES:
        return Component("Qt", wheel.version, {path.name: path for path in QT_TEXTS.iterdir()})
    # A bill of materials names the Rust crates that are compiled in, each with its licence.
    marks = ("licen", "copying", "notice", "sboms")
    texts = {
        "-".join(part for part in file.parts[1:] if part != "licenses"): Path(file.locate())
        for file in wheel.files or ()
        if file.parts[0].endswith(".dist-info") and any(mark in str(file).lower() for mark in marks)
    }
    return Component(wheel.name, wheel.version, texts)


def _conda_files() -> Iterator[tuple[Path, Component]]:
    for record in PYTHON.glob("conda-meta/*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        if package["name"] != "python":
            folder = Path(package["extracted_package_dir"]) / "info" / "licenses"
            texts = {path.name: path for path in folder.rglob("*") if path.is_file()}
            component = Component(package["name"], package["version"], texts)
            yield from (((PYTHON / name).resolve(), component) for name in package["files"])


def _debian_package(path: Path) -> Component:
    # dpkg may know a file of /usr/lib by its older name, in /lib.
    names = (path, str(path).removeprefix("/usr"))
    owner = shutil.which("dpkg-query") and output_of("dpkg-query", "--search", *names)
    if not owner:
        sys.exit(f"{path} would be bundled, but its licence is not known.")
    name = owner.split(":")[0]
    notice = Path("/usr/share/doc") / name / "copyright"
    # Debian's notices refer to the common licences, and do not repeat them.
    wording = notice.read_text(encoding="utf-8", errors="replace")
    common = Path("/usr/share/common-licenses").iterdir()
    texts = {f"{path.name}.txt": path for path in common if str(path) in wording}
    version = output_of("dpkg-query", "--show", "--showformat=${Version}\n", name).split()[0]
    return Component(name, version, {"copyright.txt": notice, **texts})
