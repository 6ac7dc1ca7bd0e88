"""A damaged file is refused in plain words, and a failed save damages nothing."""

import copy
import json
import random
import struct
import subprocess
import sys
import zipfile
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import logit_desktop
from logit_desktop.analysis.details.comparison import NamedFit, side_by_side
from logit_desktop.analysis.figures import figures
from logit_desktop.messages import UserError
from tests.storage.projects import assert_same, load, parts_of, save, write_parts

BIRTHS = Path(__file__).with_name("version_1.logitproj")
SMALL = Path(__file__).with_name("version_1_separated.logitproj")
CONTENT = SMALL.read_bytes()
DOCUMENT, MEMBERS = parts_of(BIRTHS)
JUNK = [None, -1, 0, 1, 10**30, 0.5, "nan", "", "x", "../0", True, [], {}, [10**9, 10**9]]

many = settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "study.logitproj"


@pytest.fixture(scope="module")
def small():
    return load(SMALL)


def refusal(path):
    with pytest.raises(UserError) as caught:
        load(path)
    return str(caught.value)


@many
@given(st.integers(0, len(CONTENT) - 1))
def test_a_file_that_is_cut_short_is_refused(path, length):
    path.write_bytes(CONTENT[:length])
    assert "“study.logitproj” is damaged" in refusal(path)


@many
@given(st.integers(0, len(CONTENT) - 1) | st.integers(-900, -1), st.integers(1, 255))
def test_a_changed_byte_is_noticed_unless_it_changes_nothing(path, small, place, change):
    content = bytearray(CONTENT)
    content[place] ^= change
    path.write_bytes(content)
    try:
        project = load(path)
    except UserError as error:
        assert "damaged" in str(error)
    else:
        assert_same(
            *((project.study.table, small.study.table) if project.loss else (project, small))
        )


def places(value, here=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value))[:2]:
            yield (*here, key)
            yield from places(value[key], (*here, key))


def changed(place, value):
    holder = document = copy.deepcopy(DOCUMENT)
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = value
    return document


AUC = (
    "project",
    "study",
    "results",
    "validation",
    "cross_validation",
    "evidence",
    "overall",
    "auc",
)
# Hypothesis's own draws from so many would shift with the modules that happen to be loaded.
CHANGES = random.Random(0).sample(list(product(places(DOCUMENT), JUNK)), 100)


@many
@given(st.sampled_from(CHANGES))
@example(((*AUC, "estimate"), "nan"))
def test_wrong_contents_give_a_message_or_a_project_that_works(path, change):
    try:
        project = load(write_parts(path, changed(*change), MEMBERS))
    except UserError as error:
        assert "damaged" in str(error) or "newer version" in str(error)
        return
    if study := project.study:
        assert all(len(column) == 189 for column in study.table.columns)
        if study.results:
            assert figures(study.results)["rows_used"] == 189
        if fits := [NamedFit(each.number, each.name, each.summary) for each in study.fits]:
            assert side_by_side(fits, {}).tables
    save(project, path)


def member_of(name):
    columns = DOCUMENT["project"]["study"]["table"]["columns"]
    return next(each["values"]["member"] for each in columns if each["name"] == name)


def test_results_of_other_numbers_are_not_brought_back_but_the_table_is(path):
    ages = np.frombuffer(MEMBERS[member_of("age")])
    project = load(write_parts(path, DOCUMENT, MEMBERS | {member_of("age"): ages[::-1].tobytes()}))
    assert project.study.results is None and project.study.table.row_count == 189
    assert "not those of this table" in project.loss.message


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("race", np.full(189, 3, "<i4").tobytes()),
        ("age", np.full(189, np.inf).tobytes()),
        ("age", np.zeros(188).tobytes()),
        ("age", b"abc"),
        ("id", b"[1, 2]\n"),
        ("id", b"[" * 100_000),
        ("id", json.dumps(["\ud800"] * 189).encode()),
    ],
    ids=["level", "infinite", "short", "ragged", "not text", "nested", "half a letter"],
)
def test_a_column_that_cannot_be_is_refused(path, name, content):
    assert "damaged" in refusal(write_parts(path, DOCUMENT, MEMBERS | {member_of(name): content}))


def test_a_name_that_no_export_could_write_is_refused(path):
    label = ("project", "study", "table", "columns", 0, "label")
    assert "damaged" in refusal(write_parts(path, changed(label, "\ud800"), MEMBERS))


def test_sizes_that_the_file_cannot_hold_are_refused_before_memory_is_taken(path):
    shape = ("project", "study", "table", "columns", 0, "values", "shape")
    assert "damaged" in refusal(write_parts(path, changed(shape, [2**31 - 1]), MEMBERS))
    content = bytearray(CONTENT)
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, 4_000_000_000)
    path.write_bytes(content)
    assert "more room than the file has" in refusal(path)
    packed = write_parts(path, DOCUMENT, MEMBERS | {"f": bytes(10**7)}, zipfile.ZIP_DEFLATED)
    assert "packed again" in refusal(packed)


def test_a_file_from_a_newer_version_says_so(path):
    newer = {"format": "logit-desktop-project", "version": 99, "other": 5}
    for compression in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        write_parts(path, newer, {})
        with zipfile.ZipFile(path, "a", compression) as archive:
            archive.writestr("new", "abc")
        assert "newer version" in refusal(path)


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2\n", b"\x80\x04\x95pickle", b"PK\x03\x04"])
def test_another_kind_of_file_is_refused(path, content):
    path.write_bytes(content)
    assert "no Logit Desktop project" in refusal(path)


def test_a_project_is_no_model_file():
    with pytest.raises(UserError, match="is a project, and not a model file"):
        logit_desktop.load_model(BIRTHS)


SAVING = """
import sys
from pathlib import Path
from logit_desktop.jobs import finish
from logit_desktop.storage.project_file import loading_project, saving_project
job = saving_project(finish(loading_project(Path(sys.argv[1]))), Path(sys.argv[2]))
"""


def test_a_save_that_is_killed_leaves_the_previous_file_and_the_next_tidies_up(path, small):
    path.write_bytes(CONTENT)
    halfway = "while (next(job).fraction or 0) < 0.5: pass\nprint('halfway', flush=True)\ninput()"
    command = [sys.executable, "-c", SAVING + halfway, BIRTHS, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdout.readline().strip() == b"halfway"
        child.kill()
    (leftover,) = set(path.parent.iterdir()) - {path}
    assert path.read_bytes() == CONTENT
    assert leftover.match("study.logitproj.*.unfinished") and leftover.stat().st_size > 0
    assert sys.platform == "win32" or leftover.stat().st_mode & 0o077 == 0
    save(small, path)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size to set")
def test_a_full_disk_leaves_the_previous_file_and_nothing_else(path):
    path.write_bytes(CONTENT)
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (40_000,) * 2); finish(job)"
    child = subprocess.run([sys.executable, "-c", SAVING + full, BIRTHS, path], capture_output=True)
    assert b"could not be written: File too large" in child.stderr.splitlines()[-1]
    assert path.read_bytes() == CONTENT and list(path.parent.iterdir()) == [path]
