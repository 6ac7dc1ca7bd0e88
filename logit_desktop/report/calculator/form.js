// The fields, read afresh at every keystroke.

// A drop-down may cut a longer one short, on paper too, so it is written out underneath.
const LONGEST_WHOLE_LEVEL = 20;

const controls = model.fields.map((_, at) => byId(`field-${at}`));

function echo({ field, isEmpty, value, error }, control) {
  if (!field.isNumber) {
    const level = control.selectedOptions[0].textContent;
    return level.length > LONGEST_WHOLE_LEVEL ? level : "";
  }
  if (error) return "";
  if (isEmpty) return field.mayBeEmpty ? "Leave empty if not known" : "";
  return `Read as ${exact(value)} ${field.unit}`.trim();
}

function showEntry(entry, at) {
  const remark = byId(`field-${at}-remark`);
  setText(byId(`field-${at}-echo`), echo(entry, controls[at]));
  setText(remark, entry.error || entry.caution);
  remark.classList.toggle("problem", Boolean(entry.error));
  controls[at].setAttribute("aria-invalid", Boolean(entry.error));
  controls[at].classList.toggle("empty", entry.isEmpty);
}

function refresh() {
  const entries = model.fields.map((field, at) => readEntry(field, controls[at].value));
  entries.forEach(showEntry);
  const named = (test) => entries.filter(test).map((entry) => entry.field.name);
  const wrong = named((entry) => entry.error);
  const lacking = named((entry) => entry.isEmpty && !entry.field.mayBeEmpty);
  if (wrong.length) return showWaiting(`Correct ${listed(wrong)}.`);
  if (lacking.length) return showWaiting(`Fill in ${listed(lacking)}.`);
  if (entries.every((entry) => entry.isEmpty)) return showWaiting("Fill in what is known.");
  const scores = score(entries.map((entry) => entry.value));
  if (!scores) return showWaiting("A value is too large to calculate with. Check what was typed.");
  return showAnswer(scores, named((entry) => entry.caution));
}

function fillIn(textOf) {
  controls.forEach((control, at) => (control.value = textOf(model.fields[at])));
  refresh();
}

/** Enter goes on to the next field. After the last, it puts a phone's keyboard away. */
function moveOn(event) {
  if (event.key !== "Enter" || event.isComposing || event.target.tagName !== "INPUT") return;
  event.preventDefault();
  (controls[controls.indexOf(event.target) + 1] || byId("result")).focus();
}

byId("form").addEventListener("input", refresh);
byId("form").addEventListener("keydown", moveOn);
byId("form").addEventListener("submit", (event) => event.preventDefault());
byId("typical").addEventListener("click", () => fillIn((field) => field.example));
byId("clear").addEventListener("click", () => fillIn(() => ""));
byId("print").addEventListener("click", () => window.print());
// Going back to the page may put entries back in its fields.
window.addEventListener("pageshow", refresh);
refresh();
byId("no-script").remove();
