import json
import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import logit_desktop
from logit_desktop.analysis.form import typical_case
from logit_desktop.messages import UserError
from logit_desktop.storage.model_file import load_model
from tests.reference import data_file, expected, fit_as_r
from tests.tables import simulated

VERSION_1 = Path(__file__).with_name("version_1.logit")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "risk.logit"


def test_a_file_of_version_1_still_gives_rs_answers():
    model = load_model(VERSION_1)
    for case in expected("birthwt")["new_cases"]:
        prediction = model.predict(case)
        wanted = case["probability"], case["lower"], case["upper"]
        assert (prediction.probability, *prediction.interval) == pytest.approx(wanted, abs=1e-6)


def test_a_model_comes_back_whole(path):
    iris = logit_desktop.fit(data_file("iris"), "species", squares=["petal_width"], rule="cascade")
    for analysis in (iris, fit_as_r("birthwt", coding="effect", cutoff=0.3, undecided=0.1)[0]):
        analysis.model.save(path)
        assert load_model(path) == analysis.model
        assert json.loads(path.read_text(encoding="utf-8"))["version"] >= 1


def test_the_file_holds_no_rows(path, write_csv):
    sizes = []
    for rows in (100, 3000):
        names = {"patient": [f"Name{row}" for row in range(rows)]}
        logit_desktop.fit(write_csv(names | simulated(rows)), "died", folds=10).model.save(path)
        text = path.read_text(encoding="utf-8")
        sizes.append(len(re.findall(r"\d[\d.e-]*", text)))
        assert "Name" not in text
    assert sizes[0] == sizes[1]


def test_a_file_from_a_newer_version_says_so(path):
    path.write_text('{"format": "logit-desktop-model", "version": 99, "model": 5}')
    with pytest.raises(UserError, match="newer version"):
        load_model(path)


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2\n", b"\x80\x04\x95pickle", b"[]", b'{"a": 1}'])
def test_another_kind_of_file_is_refused(path, content):
    path.write_bytes(content)
    with pytest.raises(UserError, match="not a Logit Desktop model"):
        load_model(path)


def test_a_file_saved_again_by_notepad_opens(path):
    path.write_bytes(b"\xef\xbb\xbf" + VERSION_1.read_bytes().replace(b"\n", b"\r\n"))
    assert load_model(path) == load_model(VERSION_1)


@pytest.mark.parametrize(
    "change",
    [
        lambda file, model: file.update(version=0),
        lambda file, model: model.update(per={"age": 0}),
        lambda file, model: model["encoder"]["predictors"][0].update(sd=-1),
        lambda file, model: (
            model["encoder"]["terms"].append(model["encoder"]["terms"][0]),
            model["equations"][0]["weights"].append(0.0),
            model["equations"][0].update(covariance=None),
        ),
    ],
    ids=["version", "step", "spread", "repeated term"],
)
def test_what_no_version_wrote_is_refused(path, change):
    document = json.loads(VERSION_1.read_bytes())
    change(document, document["model"])
    path.write_text(json.dumps(document))
    with pytest.raises(UserError, match="damaged"):
        load_model(path)


LINES = VERSION_1.read_text(encoding="utf-8").splitlines()


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, len(LINES) - 1), st.sampled_from(["", "0", '"x"', "null", "[]", "-1"]))
def test_a_damaged_file_gives_a_message_or_a_model_that_works(path, place, junk):
    lines = list(LINES)
    lines[place] = re.sub(r'("[^"]*"|[-\d.e]+)(?=,?$)', junk, lines[place]) if junk else ""
    path.write_text("\n".join(lines), encoding="utf-8")
    try:
        model = load_model(path)
    except UserError as refusal:
        assert "damaged" in str(refusal)
    else:
        assert 0 <= model.predict(typical_case(model)).probability <= 1


CONTENT = VERSION_1.read_bytes()


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, len(CONTENT) - 2), st.integers(1, 255))
def test_a_file_that_is_cut_short_or_has_a_changed_byte_never_raises_a_fault(path, place, change):
    path.write_bytes(CONTENT[:place])
    with pytest.raises(UserError, match="damaged"):
        load_model(path)
    path.write_bytes(CONTENT[:place] + bytes([CONTENT[place] ^ change]) + CONTENT[place + 1 :])
    try:
        model = load_model(path)
    except UserError as refusal:
        assert "damaged" in str(refusal) or "newer version" in str(refusal)
    else:
        assert 0 <= model.predict(typical_case(model)).probability <= 1
