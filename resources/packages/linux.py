"""The .deb and the portable archive."""

import os
import platform
import shutil
from pathlib import Path

from logit_desktop.version import VERSION
from resources.packages.freezing import freeze
from resources.packages.product import (
    BUILD,
    DEB,
    FILE_TYPES,
    ICON,
    LINUX_ARCHIVE,
    NAME,
    PROGRAM,
    PUBLISHER,
    ROOT,
    SUMMARY,
)
from resources.packages.programs import (
    WINDOW_LIBRARIES,
    emptied,
    install_debian_packages,
    output_of,
    run,
)

# The libraries that must match the user's graphics drivers are never bundled.
DEPENDS = (
    *("fontconfig", "fonts-dejavu-core", "libegl1", "libgl1", "libstdc++6"),
    *("libwayland-client0", "libwayland-cursor0", "libxcb1"),
)
RECOMMENDS = ("shared-mime-info", "xdg-utils")


def build(quick: bool) -> list[Path]:
    install_debian_packages("binutils", "libpython3.11", "xz-utils", *WINDOW_LIBRARIES)
    os.umask(0o022)
    app, level = freeze(), 0 if quick else 6
    run("chmod", "-R", "u=rwX,go=rX", app)
    run("dpkg-deb", "--root-owner-group", "-Zxz", f"-z{level}", "--build", _debian_tree(app), DEB)
    run(
        *("tar", "--create", "--xz", "--owner=0", "--group=0", "--file", LINUX_ARCHIVE),
        *("--directory", app.parent, app.name),
        environment={"XZ_OPT": f"-{level} --threads=0"},
    )
    return [DEB, LINUX_ARCHIVE]


def _debian_tree(app: Path) -> Path:
    tree = emptied(BUILD / "linux" / "deb")
    shutil.copytree(app, tree / "opt" / PROGRAM, symlinks=True, copy_function=os.link)
    files = {
        "DEBIAN/control": _control(app),
        f"usr/share/applications/{PROGRAM}.desktop": _menu_entry(),
        f"usr/share/doc/{PROGRAM}/copyright": _copyright(),
        f"usr/share/icons/hicolor/scalable/apps/{PROGRAM}.svg": ICON.read_text(encoding="utf-8"),
        f"usr/share/mime/packages/{PROGRAM}.xml": _file_types(),
    }
    for name, text in files.items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_text(text, encoding="utf-8")
    (tree / "usr" / "bin").mkdir()
    for program in (PROGRAM, "logit"):
        (tree / "usr" / "bin" / program).symlink_to(f"/opt/{PROGRAM}/{program}")
    return tree


def _control(app: Path) -> str:
    _, glibc = platform.libc_ver()
    return f"""\
Package: {PROGRAM}
Version: {VERSION}
Architecture: amd64
Maintainer: {PUBLISHER}
Installed-Size: {output_of("du", "-sk", app).split()[0]}
Depends: libc6 (>= {glibc}), {", ".join(DEPENDS)}
Recommends: {", ".join(RECOMMENDS)}
Section: science
Priority: optional
Description: {SUMMARY}
 Opens a table, fits and validates a model, and predicts for a new case, with
 no code. It is for research and teaching, and never uses the network.
"""


def _menu_entry() -> str:
    return f"""\
[Desktop Entry]
Type=Application
Name={NAME}
GenericName=Logistic regression
Comment={SUMMARY}
Exec={PROGRAM} %f
Icon={PROGRAM}
Terminal=false
Categories=Science;Math;DataVisualization;
Keywords=statistics;regression;prediction;risk;
MimeType={"".join(f"{each.media_type};" for each in FILE_TYPES)}
StartupWMClass={PROGRAM}
"""


def _copyright() -> str:
    licence = (ROOT / "LICENSE").read_text(encoding="utf-8")
    return f"{licence}\nThe bundled libraries have theirs in /opt/{PROGRAM}/_internal/licences.\n"


def _file_types() -> str:
    types = "".join(
        f"""\
  <mime-type type="{each.media_type}">
    <comment>{each.description}</comment>
    <icon name="{PROGRAM}"/>
    <glob pattern="*.{each.suffix}"/>
  </mime-type>
"""
        for each in FILE_TYPES
    )
    return f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
{types}</mime-info>
"""
