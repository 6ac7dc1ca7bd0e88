"""Write the manual's pictures. Run `python -m resources.make_screenshots`, with a display."""

from pathlib import Path

from benchmarks.desk import open_window, pause, settle
from logit_desktop.gui import theme
from logit_desktop.gui.tabs import Tab
from logit_desktop.samples.catalog import SAMPLES

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
KIDNEY, IRIS = SAMPLES[:2]


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with open_window() as (window, _):
        theme.choose("light")
        pause(0.5)
        window.grab().save(str(FOLDER / "start.png"))
        pages = Tab.DATA, Tab.TRAINING, Tab.VALIDATION, Tab.PREDICT
        for sample, tabs in ((KIDNEY, pages), (IRIS, (Tab.CLASSES,))):
            window.files.open_sample(sample)
            settle(window)
            window.train()
            settle(window)
            window.session.type_case({"age": "58", "sex": "male", "kidney": "7.5"})
            for tab in tabs:
                window.show_page(tab)
                pause(1.5)
                window.grab().save(str(FOLDER / f"{tab.lower()}.png"))


if __name__ == "__main__":
    main()
