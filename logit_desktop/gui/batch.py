"""Scoring a file from the window: which file, and where its scored copy goes."""

from pathlib import Path

from logit_desktop.data.formats import FORMATS
from logit_desktop.files import refuse_to_overwrite
from logit_desktop.gui.dialogs import asking
from logit_desktop.gui.dialogs.scoring import ScoringDialog
from logit_desktop.gui.editing import corrections_of
from logit_desktop.gui.file_actions import EXPORTS
from logit_desktop.gui.hand_on import HandOn

WORKBOOK_SUFFIXES = [end for each in FORMATS if each.reader == "workbook" for end in each.suffixes]


def ask_to_score_file(hand_on: HandOn) -> None:
    model, document, window = hand_on.session.model, hand_on.session.document, hand_on.window
    if model is None or document is None:
        return
    corrections = corrections_of(hand_on.session.last_work)

    def ask_where(source: Path) -> None:
        def score(destination: Path) -> None:
            hand_on.files.protect_source(destination)
            for kept in filter(None, (source, document.path)):
                refuse_to_overwrite(destination, kept)
            asking.show_dialog(
                ScoringDialog(window, model, source, destination, corrections, hand_on.announce)
            )

        kinds = EXPORTS[::-1] if source.suffix.lower() in WORKBOOK_SUFFIXES else EXPORTS
        name = f"{source.stem} scored"
        title = "Save the Scored Copy"
        asking.ask_to_save(window, title, name, kinds, score, hand_on.session.refuse)

    asking.ask_to_open(window, "Score a File", asking.TABLES, ask_where)
