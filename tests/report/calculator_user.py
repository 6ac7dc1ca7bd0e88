"""Someone at the calculator, who types into its fields and reads what it shows."""

from logit_desktop.report.calculator import write_calculator

_READ = """() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const seen = (selector) => all(selector).filter((each) => each.checkVisibility());
  const text = (each) => each.textContent.replaceAll("\\u00a0", " ").trim();
  const values = (selector, within) => all(selector, within).map((each) => Number(each.value));
  return {
    answer: text(all("#answer")[0]),
    figure: seen("#figure").map(text).join(),
    detail: seen("#detail").map(text).join(),
    doubts: seen("#doubts").map(text).join(),
    interval: values("#detail data"),
    bars: seen("#bars li").map((bar) => ({
      name: text(all(".name", bar)[0]),
      probability: values(".probability", bar)[0],
      own: values(".own", bar),
      limits: values(".lower, .upper", bar),
    })),
    people: seen("#hundred path").map((each) => each.getAttribute("class")),
    key: seen("#key li").map(text),
    labels: all("label").map(text),
    entries: all("input, select").map((each) => each.value),
    echoes: all(".echo").map(text),
    remarks: all(".remark").map(text),
  };
}"""


class CalculatorUser:
    def __init__(self, tab, folder):
        self.tab, self._folder, self.opened = tab, folder, []

    def open(self, model):
        self._predictors = model.encoder.predictors
        self.opened.append(self._folder / f"calculator-{len(self.opened)}.html")
        write_calculator(model, self.opened[-1])
        self.tab.goto(self.opened[-1].as_uri())
        return self.read()

    def enter(self, case):
        """Key by key into the fields, and from the list in the drop-downs."""
        for place, predictor in enumerate(self._predictors):
            if (text := case.get(predictor.name)) is None:
                continue
            field = f"#field-{place}"
            if hasattr(predictor, "levels"):
                self.tab.select_option(field, label=text or "(not known)", force=True)
            else:
                self.tab.eval_on_selector(field, "field => { field.focus(); field.select(); }")
                self.tab.keyboard.type(text) if text else self.tab.keyboard.press("Delete")
        return self.read()

    def read(self):
        return self.tab.evaluate(_READ)

    def text_of(self, selector):
        return " ".join(self.tab.inner_text(selector).split())
