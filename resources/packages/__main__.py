"""Build one system's packages into dist/, after installing what the build needs."""

from argparse import ArgumentParser

from resources.packages import linux, macos, windows
from resources.packages.product import DIST, THIS_SYSTEM

BUILDERS = {"linux": linux.build, "macos": macos.build, "windows": windows.build}


def main() -> None:
    parser = ArgumentParser(prog="run.py build", description=__doc__)
    parser.add_argument("system", nargs="?", choices=BUILDERS, default=THIS_SYSTEM)
    parser.add_argument("--quick", action="store_true", help="compress lightly, for a trial")
    options = parser.parse_args()
    if options.system != THIS_SYSTEM and (THIS_SYSTEM, options.system) != ("linux", "windows"):
        parser.error(f"packages for {options.system} cannot be built on {THIS_SYSTEM}")
    DIST.mkdir(exist_ok=True)
    for package in BUILDERS[options.system](options.quick):
        print(f"{package}: {package.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
