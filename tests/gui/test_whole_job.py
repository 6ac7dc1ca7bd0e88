import pytest
from PySide6.QtWidgets import QLabel, QTabBar

from logit_desktop.plots import style
from tests.gui.user import pixels_of
from tests.reference import data_file, expected


def type_case(user, case):
    for name, value in case.items():
        user.choose(name, value) if isinstance(value, str) else user.type(name, str(value))


def test_patients_from_a_file_to_a_saved_model_and_back(start, tmp_path):
    r, user = expected("birthwt"), start()
    user.click("Open a Table…")
    user.give_path(data_file("birthwt"))
    assert "probability that low = yes" in user.text
    assert "“bwt” alone gives “low” away" in user.notices
    user.tick("Predictors", "bwt")
    user.choose("Hold out", "No rows")
    user.click("More options")
    user.choose("Column", "race")
    user.choose("Reference", "white")
    user.press("F5")
    user.watch_to_the_end()
    assert pixels_of(user.find("Cost history").canvas, style.colour(0)) > 200
    assert all(pixels_of(user.find("Training rows").canvas, style.colour(c)) > 500 for c in (0, 1))

    user.click("See the results")
    counts = r["classification"][0]
    assert f"Right for {counts['tp'] + counts['tn']} of 189" in user.text
    assert user.table("Confusion matrix, training rows")[1][1:] == [
        str(counts["fn"]),
        str(counts["tp"]),
    ]
    weights = {row[0]: float(row[1].replace("−", "-")) for row in user.table("Weights")}
    assert weights == pytest.approx({c["term"]: c["estimate"] for c in r["coefficients"]}, rel=1e-3)
    assert ["race", "black against white", "3.57", "1.27 to 10.0", "0.016"] in user.table(
        "Odds ratios for low = yes"
    )

    user.tab("Predict")
    case = {name: r["new_cases"][1][name] for name in r["predictors"]}
    wanted = f"{100 * r['new_cases'][1]['probability']:.1f} %"
    type_case(user, case)
    assert (user.find("Result", QLabel).text(), user.find("Answer").text()) == (
        wanted,
        "Answer: yes",
    )
    user.tab("Boundary")
    assert "this case" in user.find("New case").heading.text()
    user.menu("File", "Save Model…")
    user.give_path(tmp_path / "risk")
    user.press("Ctrl+Q")
    user.discard()
    assert not user.window.isVisible()

    user = start()
    user.click("risk.logit")
    assert [bar.accessibleName() for bar in user.all(QTabBar)] == ["About the answer"]
    type_case(user, case)
    assert user.find("Result", QLabel).text() == wanted


def test_iris_from_the_sample_down_the_cascade(user):
    user.click("Iris flowers")
    user.train()
    assert "species = setosa" in user.notices and "Firth" in user.notices
    user.watch_to_the_end()
    assert all(pixels_of(user.find("Test rows").canvas, style.colour(c)) > 50 for c in range(3))

    user.tab("Classes")
    tree, diagram = user.find("Cases and their classes"), user.find("Decision diagram")
    assert [row[3][2:] for row in user.cells(tree)] == [
        *["setosa"] * 5,
        *["versicolor"] * 5,
        *["virginica"] * 5,
    ]
    user.click_cell(tree, 14)
    flower = tree.model().index(14, 0)
    assert tree.isExpanded(flower)
    assert [tree.model().index(row, 2, flower).data() for row in range(3)] == ["no", "no", "yes"]
    assert diagram.accessibleDescription().endswith("→ virginica")

    user.tab("Predict")
    names = ["Sepal length (cm)", "Sepal width (cm)", "Petal length (cm)", "Petal width (cm)"]
    type_case(user, dict(zip(names, [5.0, 3.4, 1.5, 0.2], strict=True)))
    assert user.find("Answer").text() == "Answer: setosa"
    user.tab("Classes")
    assert user.cells(tree)[0][::2] == ["Typed in", "setosa"]
    assert diagram.accessibleDescription().count("→") == 3
    user.choose("Ask first", "setosa")
    assert diagram.accessibleDescription().count("→") == 2
    assert "out of date" not in user.notices
    user.choose("Rule", "Highest probability")
    user.tab("Results")
    assert "highest probability is the answer" in user.text and "in turn" not in user.text


def test_a_flower_that_no_model_claims_is_not_recognized(user):
    user.click("Iris flowers")
    for name in ("sepal_length", "petal_length", "petal_width"):
        user.tick("Predictors", name)
    user.train()
    user.tab("Predict")
    # Each species has about a third of the flowers with such a sepal.
    user.type("Sepal width (cm)", "3.05")
    assert user.find("Answer").text() == "Answer: Not recognized"
    user.tab("Classes")
    assert user.find("Decision diagram").accessibleDescription().endswith("→ Not recognized")


def test_two_of_the_classes_can_take_part(user):
    user.click("Iris flowers")
    user.tick("Classes", "setosa")
    assert "probability that species = virginica" in user.text
    assert "50 left out" in user.text
    assert [row[0] for row in user.cells(user.find("Data"))[:50]] == ["left out"] * 50


def test_the_table_shows_the_split_and_the_normalization_at_once(user):
    user.click("Kidney patients")
    grid = user.find("Data")
    ages = [float(row[2]) for row in user.cells(grid)]
    user.type("Test share", "30", then="Return")
    assert [row[0] for row in user.cells(grid)].count("test") == 90
    user.choose("Values shown", "Normalized values")
    user.choose("Normalization", "Min-max")
    rows = user.cells(grid)
    trained = [age for age, row in zip(ages, rows, strict=True) if row[0] == "training"]
    assert rows[0][2] == f"{(ages[0] - min(trained)) / (max(trained) - min(trained)):.3f}"
    user.click("More options")
    user.choose("Coding", "Effect (−1, +1)")
    assert {row[3] for row in user.cells(grid)} == {"male → −1", "female → 1"}


def test_text_in_a_number_field_is_explained_and_gets_no_answer(user):
    user.click("Kidney patients")
    user.train()
    user.tab("Predict")
    assert "Fill in Age, Sex and Kidney score." in user.text
    user.click("Typical")
    user.type("Age (years)", "old")
    assert "Type a number" in user.text and user.find("Result", QLabel).text() == "–"
    user.type("Age (years)", "580")
    assert "Likely a mistake" in user.text and "%" in user.find("Result", QLabel).text()


def test_a_change_puts_the_results_out_of_date_and_undo_brings_them_back(user):
    user.click("Kidney patients")
    user.train()
    user.tab("Results")
    user.tick("Predictors", "age")
    assert "out of date" in user.notices
    assert not user.find("Copy Weights").isEnabled()
    user.press("Ctrl+M")
    assert user.dialog is None
    user.press("Ctrl+Z")
    assert user.notices == "" and user.find("Copy Weights").isEnabled()
