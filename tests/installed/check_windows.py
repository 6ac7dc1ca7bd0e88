"""The installer's place in Windows, and the portable zip."""

import struct
import subprocess
from contextlib import contextmanager
from pathlib import PureWindowsPath
from zipfile import ZipFile

import pytest

from logit_desktop.version import VERSION
from resources.packages.product import WINDOWS_INSTALLER, WINDOWS_ZIP
from resources.packages.windows import make_installer
from tests.installed.check_command_line import by_term, question
from tests.installed.desktop import running
from tests.installed.installation import FILES, wait_for
from tests.installed.visits import choose_file, visit
from tests.reference import data_file, expected

ENTRY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\logit-desktop"
CLASSES = r"HKCU\Software\Classes"
WINDOWED, CONSOLE = 2, 3
# Under Wine, a program cannot start with its output going to a Linux file.
PIPED = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}


def subsystem(program):
    """The field of a program's header by which Windows decides to give it a console."""
    content = program.read_bytes()
    (header,) = struct.unpack_from("<I", content, 0x3C)
    return struct.unpack_from("<H", content, header + 92)[0]


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@contextmanager
def double_click(installed, desktop, file):
    """The shell starts the app and lets go of it, so only its window can be watched."""
    command = [*installed.launcher, "start", "/unix", file]
    with running(command, env=installed.environment, **PIPED):
        desktop.wait_for_title("Logit Desktop")
        yield
        desktop.press("ctrl+q")
        desktop.wait_for("the window to close", lambda: not desktop.has_window("logit-desktop"))
    assert not installed.error_log.exists()


def test_there_is_no_python_on_the_path(installed):
    assert installed.attempt(*installed.launcher, "cmd", "/c", "exit").returncode == 0
    assert installed.attempt(*installed.launcher, "cmd", "/c", "python", "-V").returncode != 0


def test_only_the_command_line_has_a_console(system):
    assert subsystem(system.programs / "logit-desktop.exe") == WINDOWED
    assert subsystem(system.programs / "logit.exe") == CONSOLE


def test_the_programs_carry_their_version(system):
    for name in ("logit-desktop.exe", "logit.exe"):
        assert (
            f"ProductVersion\0{VERSION}".encode("utf-16-le")
            in (system.programs / name).read_bytes()
        )


def test_the_installer_asks_for_no_administrator(system):
    assert b'level="asInvoker"' in WINDOWS_INSTALLER.read_bytes()
    assert VERSION in system.registry(ENTRY)


def test_the_window_opens_a_workbook_and_keeps_its_settings_in_the_registry(system, installed):
    """It needs no keyboard or screenshot, so this one also runs on Windows itself."""
    command = [*installed.window, installed.copy_in(FILES / "plain.xlsx")]
    with running(command, cwd=installed.folder, env=installed.environment, **PIPED):
        settings = r"HKCU\Software\logit-desktop"
        wait_for("the recent file", lambda: "plain.xlsx" in system.registry(settings))
    assert not installed.error_log.exists()


def test_the_start_menu_opens_it_and_a_workbook_brings_no_console(system, installed, desktop):
    def is_open():
        assert not desktop.has_window("conhost")
        return "plain" in desktop.title()

    with double_click(installed, desktop, system.shortcut):
        desktop.wait_for_text("Iris")
        choose_file(desktop, "ctrl+o", "Open", str(PureWindowsPath("Z:", FILES / "plain.xlsx")))
        desktop.wait_for("the workbook", is_open)


def test_a_double_click_opens_a_model(system, installed, desktop):
    data = installed.copy_in(data_file("pima_train"))
    installed.fit(data, "--outcome", "diabetes", "--save", "my risk.logit")
    model = installed.folder / "my risk.logit"
    # Windows reads a user's file types as well as the machine's, but Wine 8 does not.
    for key in (".logit", "LogitDesktop.model"):
        system.run("reg", "copy", rf"{CLASSES}\{key}", rf"HKLM\Software\Classes\{key}", "/s", "/f")
    with double_click(installed, desktop, model):
        desktop.wait_for_title("my risk")


def test_the_portable_zip_is_the_same_app(system, tmp_path):
    with ZipFile(WINDOWS_ZIP) as archive:
        archive.extractall(tmp_path / "Программы 程序")
    folder = tmp_path / "Программы 程序" / "Logit Desktop"
    portable, r = system.new_user(tmp_path, folder), expected("birthwt")
    fit = portable.fit(
        portable.copy_in(data_file("birthwt")), *question(r), "--reference", "race=white"
    )
    assert by_term(fit, "estimate") == pytest.approx(by_term(r, "estimate"), abs=1e-6)
    assert files_in(folder) == files_in(system.programs) - {"uninstall.exe"}


def test_it_is_neither_replaced_nor_removed_while_it_is_open(system, installed, desktop):
    before = files_in(system.programs)
    with visit(installed, desktop):
        assert system.run(WINDOWS_INSTALLER, "/S").returncode != 0
    assert files_in(system.programs) == before


def test_an_upgrade_and_the_uninstaller_leave_only_the_users_files(system, tmp_path):
    ours = files_in(system.programs)
    theirs = {"my study.logitproj", "_internal/numpy/notes.txt"}
    for name in theirs:
        (system.programs / name).write_text("mine")

    older = tmp_path / "older"
    (older / "_internal" / "dropped").mkdir(parents=True)
    (older / "_internal" / "dropped" / "stale.dll").write_text("old")
    make_installer(older, tmp_path / "older.exe", "0.0.1", quick=True)
    system.install(tmp_path / "older.exe")
    assert files_in(system.programs) == {"_internal/dropped/stale.dll", "uninstall.exe", *theirs}
    assert "0.0.1" in system.registry(ENTRY)

    system.install()
    assert files_in(system.programs) == ours | theirs
    assert not (system.libraries / "dropped").exists()
    assert VERSION in system.registry(ENTRY)
    assert system.shortcut.exists()
    assert "LogitDesktop.project" in system.registry(rf"{CLASSES}\.logitproj")

    uninstaller = system.programs / "uninstall.exe"
    system.run(uninstaller, "/S")
    wait_for("the uninstaller", lambda: not uninstaller.exists())
    assert files_in(system.programs) == theirs
    assert not system.shortcut.exists()
    for key in (
        ENTRY,
        rf"{CLASSES}\.logit",
        rf"{CLASSES}\.logitproj",
        rf"{CLASSES}\LogitDesktop.model",
    ):
        assert system.registry(key) == ""
