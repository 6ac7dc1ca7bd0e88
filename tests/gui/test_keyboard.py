import re

from PySide6.QtWidgets import QApplication, QMenu


def test_no_two_entries_of_a_menu_have_the_same_access_key(user):
    user.click("Iris flowers")
    user.train()
    user.tab("Predict")
    for menu in (user.window.menuBar(), *user.window.findChildren(QMenu)):
        texts = [action.text().replace("&&", "").lower() for action in menu.actions()]
        keys = re.findall("&(.)", " ".join(texts))
        assert len(keys) == len(set(keys)), texts


def test_tab_goes_down_the_form_and_all_the_way_round(user):
    user.click("Kidney patients")
    user.train()
    user.tab("Predict")
    user.find("Age (years)").setFocus()
    names = []
    while len(names) < 60 and "Age (years)" not in names:
        user.press("Tab", wait=False)
        names.append(
            QApplication.focusWidget().accessibleName() or QApplication.focusWidget().text()
        )
    assert names[:3] == ["Sex", "Kidney score", "Name for the kept case"]
    assert names[-3:] == ["Typical", "Clear", "Age (years)"]
