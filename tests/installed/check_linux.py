"""The .deb's place in the system, and the portable archive."""

import signal
from pathlib import Path

import pytest

from resources.packages.product import LINUX_ARCHIVE
from resources.packages.programs import install_debian_packages, run
from tests.installed.check_command_line import by_term, question
from tests.installed.documents import report_text
from tests.installed.installation import Installation, linux_environment, linux_log, new_folder
from tests.installed.visits import train, visit
from tests.reference import data_file, expected

PORTABLE = Path("/srv/Программы 程序/logit-desktop")


@pytest.fixture(scope="module")
def portable(system):
    """Root unpacks it, so the user cannot write there."""
    folder = system.outside(PORTABLE)
    folder.parent.mkdir()
    run("tar", "--extract", "--file", LINUX_ARCHIVE, "--directory", folder.parent)
    return folder


def shell(installed, command):
    return installed.attempt(*installed.launcher, "sh", "-c", command)


def on_processor(model, programs, scratch):
    """The program normally starts itself again, and would so leave the emulator.

    These variables tell it that it has done so already.
    """
    install_debian_packages("qemu-user")
    restarted = {
        "LD_LIBRARY_PATH": programs / "_internal",
        "_PYI_ARCHIVE_FILE": programs / "logit",
        "_PYI_PARENT_PROCESS_LEVEL": -1,
    }
    variables = (word for name, value in restarted.items() for word in ("-E", f"{name}={value}"))
    launcher = ["/usr/bin/qemu-x86_64", "-cpu", model, *variables]
    home = new_folder(scratch)
    return Installation(
        programs, home, linux_environment(home, path=home), linux_log(home), launcher
    )


def test_the_user_is_ordinary_and_has_no_python(installed):
    assert shell(installed, "id -un").stdout == "user\n"
    assert shell(installed, "command -v python python3").stdout == ""
    assert "Permission denied" in shell(installed, "touch /opt/logit-desktop/x").stderr


def test_the_portable_archive_runs_from_a_read_only_folder(system, portable, desktop, tmp_path):
    installed = system.new_user(tmp_path, PORTABLE)
    assert "Permission denied" in shell(installed, f"touch '{PORTABLE}/x'").stderr
    with visit(installed, desktop, installed.copy_in(data_file("pima_train"))):
        desktop.wait_for_title("pima_train")
        train(desktop)
    settings = installed.folder / ".config" / "logit-desktop" / "logit-desktop.conf"
    assert "pima_train.csv" in settings.read_text(encoding="utf-8")


def test_it_runs_on_a_processor_without_avx(portable, tmp_path):
    old, r = on_processor("Nehalem", portable, tmp_path), expected("birthwt")
    # The report brings in Qt.
    flags = ("--reference", "race=white", "--report", "report.pdf")
    fit = old.fit(old.copy_in(data_file("birthwt")), *question(r), *flags)
    assert "smoke" in report_text(old.folder / "report.pdf")
    assert by_term(fit, "estimate") == pytest.approx(by_term(r, "estimate"), abs=1e-6)


def test_the_emulator_does_hold_it_to_the_older_processor(portable, tmp_path):
    """numpy needs SSE4.2, which this one lacks."""
    older = on_processor("core2duo", portable, tmp_path)
    data = older.copy_in(data_file("birthwt"))
    done = older.attempt(*older.command_line, "fit", data, "--outcome", "low")
    assert done.returncode == -signal.SIGILL or "X86_V2" in done.stderr


@pytest.mark.parametrize("name", ["risk.logit", "study.logitproj"])
def test_the_desktop_opens_our_files_with_the_app(system, installed, name):
    system.apt("install", "desktop-file-utils", "libglib2.0-bin", "shared-mime-info")
    entry = "/usr/share/applications/logit-desktop.desktop"
    assert installed.output_of(*installed.launcher, "desktop-file-validate", entry) == ""
    (installed.folder / name).write_text("{}")
    kind = shell(installed, f"gio info -a standard::content-type {name}").stdout.split()[-1]
    assert shell(installed, f"gio mime {kind}").stdout.splitlines()[0].endswith(Path(entry).name)
    assert system.outside("/usr/share/icons/hicolor/scalable/apps/logit-desktop.svg").exists()


def test_removing_it_leaves_only_the_users_files(system, installed):
    data = installed.copy_in(data_file("birthwt"))
    system.apt("remove", "logit-desktop")
    for folder in ("/opt", "/usr"):
        assert [path.name for path in system.outside(folder).rglob("*logit*")] == []
    assert (installed.folder / data).exists()
