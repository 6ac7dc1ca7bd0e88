"""The .deb in a minimal Debian that has no Python, used by an ordinary user."""

import os
import shutil
from pathlib import Path

from resources.packages.product import BUILD, DEB
from resources.packages.programs import install_debian_packages, output_of, run
from tests.installed.installation import (
    Installation,
    linux_environment,
    linux_log,
    new_folder,
)

SUITE = "bookworm"
# Kept between runs, since it takes a minute to make.
UNTOUCHED = BUILD / "linux" / "debian"
USER_ID = 1000
PATH = "/usr/sbin:/usr/bin"


class Debian:
    def __init__(self, folder):
        assert os.geteuid() == 0, "Only root can make a Debian inside this system."
        if not (UNTOUCHED / "ready").exists():
            _bootstrap()
        self.root = folder / "debian"
        self.libraries = self.outside("/opt/logit-desktop/_internal")
        run("cp", "--archive", UNTOUCHED, self.root)
        shutil.copy(DEB, self.root / "tmp")
        self.apt("update")
        self.apt("install", f"/tmp/{DEB.name}")

    def outside(self, path):
        return self.root / Path(path).relative_to("/")

    def apt(self, *arguments):
        quietly = ("-qq", "-o=Acquire::Retries=3", "-o=Dpkg::Use-Pty=0", "--no-install-recommends")
        variables = {"DEBIAN_FRONTEND": "noninteractive", "LANG": "C.UTF-8", "TMPDIR": "/tmp"}
        run(*self._enter(), "apt-get", *quietly, *arguments, environment=variables | {"PATH": PATH})

    def new_user(self, scratch, programs=Path("/usr/bin")):
        folder = new_folder(self.outside("/home") / scratch.name)
        os.chown(folder, USER_ID, USER_ID)
        home = "/" / folder.relative_to(self.root)
        launcher = self._enter(f"--setuid={USER_ID}", f"--setgid={USER_ID}", f"--wd={home}")
        environment = linux_environment(home, PATH)
        return Installation(programs, folder, environment, linux_log(folder), launcher)

    def _enter(self, *options):
        """/proc is mounted for that one program, so no mount can be left behind."""
        return ["unshare", "--mount-proc", f"--root={self.root}", *options]


def _bootstrap():
    install_debian_packages("debootstrap")
    shutil.rmtree(UNTOUCHED, ignore_errors=True)
    UNTOUCHED.parent.mkdir(parents=True, exist_ok=True)
    run("/usr/sbin/debootstrap", "--variant=minbase", SUITE, UNTOUCHED, *_own_mirror())
    (UNTOUCHED / "etc" / "dpkg" / "dpkg.cfg.d" / "quickly").write_text("force-unsafe-io\n")
    with (UNTOUCHED / "etc" / "passwd").open("a") as users:
        users.write(f"user:x:{USER_ID}:{USER_ID}::/home:/bin/sh\n")
    (UNTOUCHED / "ready").touch()


def _own_mirror():
    """Where this machine gets Debian from, if it does."""
    wanted = ("Label: Debian", f"Codename: {SUITE}")
    return output_of("apt-get", "indextargets", "--format=$(REPO_URI)", *wanted).split()[:1]
