"""The page reads what is typed exactly as the window does, and says so in the same words."""

import random

import pytest
from msgspec import structs

from logit_desktop.analysis.form import read_form
from logit_desktop.digits import exact
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.model import Equation
from logit_desktop.model.terms import Amount, Log
from tests.report.ward import ward_model

# By column: its unit, lowest, typical and highest value, and its standard deviation.
COLUMNS = {
    "income": ("", 12000.0, 45000.0, 98000.0, 9000.0),
    "share": ("", 0.02, 0.12, 0.9, 0.1),
    "saturation": ("%", 70.0, 95.0, 100.0, 4.0),
    "rare flag": ("", 0.0, 0.0, 1.0, 0.05),
    "constant": ("", 3.0, 3.0, 3.0, 0.0),
    "logged": ("mg", 0.5, 3.0, 2000.0, 400.0),
}
WORDS = """
    7.5 7,5 0 -0 1 +3 −3 –3 .5 ,5 5. 0,125 1.234 45,300 45.300 45.301 -45.300 450.300
    1,234.5 1.234,5 1,234,567 1.234.567 12,34,567 45'300 1e3 1E-7 1e16 1e21 0.00001
    1e999 1,500e3 12% 12%% 0,5% 45,300% 0.001% 1e15% 33.3333333333333% % <5 ≥90 ＜1 5< old nan inf
    Infinity 0x10 1_0 1.2.3 --1 <5 ７．５ ٧٫٥ ٧٥ ७.५ 𝟕 ² ½ 12％ 101 115 140 5000
"""
SPACED = " 7,5 |45 300|45\u00a0300|45\u202f300,5|7 5|12 %|\u20037|\ufeff7|\x857|7 mg|7mg|mg|7 kg"
TEXTS = WORDS.split() + SPACED.split("|")
_SET = """([place, texts]) => texts.map((text) => {
  const field = document.getElementById(`field-${place}`);
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  const read = (part) => document.getElementById(`field-${place}-${part}`).textContent;
  return [text, read("echo"), read("remark"), field.getAttribute("aria-invalid") === "true"];
})"""


@pytest.fixture(scope="module")
def model():
    base = ward_model("binary")
    predictors = tuple(
        structs.replace(
            base.encoder.predictors[0],
            name=name,
            unit=unit,
            lowest=lowest,
            typical=typical,
            mean=typical,
            highest=highest,
            sd=sd,
        )
        for name, (unit, lowest, typical, highest, sd) in COLUMNS.items()
    )
    terms = tuple(Log(name, 0, 1) if name == "logged" else Amount(name) for name in COLUMNS)
    equation = Equation("yes", (0.0,) * (len(terms) + 1))
    return structs.replace(base, encoder=Encoder(predictors, terms), equations=(equation,))


def in_the_window(model, name, text):
    form = read_form(model, {name: text})
    unit = COLUMNS[name][0]
    echo = f"Read as {exact(form.values[name])} {unit}".strip() if name in form.values else ""
    return [text, echo, form.errors.get(name) or form.cautions.get(name, ""), name in form.errors]


def test_the_page_and_the_window_agree_on_every_text(calculator, model):
    choices = random.Random(0).choices
    texts = TEXTS + ["".join(choices("0001459..,, -e%", k=2 + n % 7)) for n in range(150)]
    calculator.open(model)
    for place, name in enumerate(COLUMNS):
        found = calculator.tab.evaluate(_SET, [place, texts])
        assert found == [in_the_window(model, name, text) for text in texts]


def test_an_ambiguous_entry_is_never_guessed(calculator, model):
    calculator.open(model)
    typed = {"income": "45.300", "share": "12%", "saturation": "95%", "logged": "1,500"}
    shown = calculator.enter(typed | {"rare flag": "1", "constant": "3"})
    assert shown["answer"] == "Correct income, share and logged."
    assert shown["echoes"] == ["", "", "Read as 95 %", "Read as 1", "Read as 3", ""]
    assert "type 45300 or 45.3" in shown["remarks"][0]
    assert "type 12 or 0.12" in shown["remarks"][1]
    assert "type 1500 or 1.5" in shown["remarks"][5]
