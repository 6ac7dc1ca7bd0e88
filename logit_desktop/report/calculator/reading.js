// From what was typed to a value. The patterns, limits and sentences are the app's own.

class Refusal extends Error {}

function sentence(name, ...particulars) {
  return rules.sentences[name].replace(/\{(\d)\}/g, (_, place) => particulars[place]);
}

function trimmed(text, unwanted = rules.spaces) {
  const signs = [...text];
  const kept = signs.map((sign) => !unwanted.includes(sign));
  return signs.slice(kept.indexOf(true), kept.lastIndexOf(true) + 1).join("");
}

/** Keyboards for other scripts type their own digits, minus signs and point. */
function plainSign(sign) {
  const code = sign.codePointAt(0);
  const zero = rules.zeros.find((each) => each <= code && code < each + 10);
  if (zero !== undefined) return String(code - zero);
  return rules.minusSigns.includes(sign) ? "-" : sign.replace("．", ".");
}

/** Read 7.5 or 7,5 alike, and refuse what could mean two things. */
function readTypedNumber(typed) {
  const text = [...trimmed(typed)].map(plainSign).join("");
  if (rules.limitSigns.includes(text[0])) throw new Refusal(sentence("limit"));
  if (text.endsWith("%")) {
    const number = readTypedNumber(text.replace(/%+$/, ""));
    const share = Number((number / 100).toPrecision(12));
    throw new Refusal(sentence("percent", exact(number), exact(share, 12)));
  }
  const readings = [".", ","]
    .filter((mark) => new RegExp(rules.numbers[mark]).test(text))
    .map((mark) => text.replace(new RegExp(rules.separators[mark], "g"), "").replace(",", "."))
    .map(Number);
  if (!readings.length) throw new Refusal(sentence("notANumber"));
  if (text.includes(",") && new Set(readings).size > 1) {
    throw new Refusal(sentence("comma", exact(readings[0]), exact(readings[1])));
  }
  if (!Number.isFinite(readings[0])) throw new Refusal(sentence("tooLarge"));
  return readings[0];
}

function covers(field, value) {
  return field.lowest <= value && value <= field.highest;
}

/** An amount, or a level's position. */
function readValue(field, typed) {
  if (!field.isNumber) return Number(typed);
  const unit = typed.endsWith(field.typedUnit) ? field.typedUnit : "";
  const text = trimmed(typed.slice(0, typed.length - unit.length));
  const number = readTypedNumber(text);
  // Where only 45300 is in range, the point in 45.300 may well group thousands.
  if (new RegExp(`^(?:${rules.groupedByPoint})$`).test(text) && !covers(field, number)) {
    const grouped = Number(text.replace(".", ""));
    const isNearer = Math.abs(grouped - field.typical) < Math.abs(number - field.typical);
    if (isNearer || covers(field, grouped)) {
      const decimal = text.endsWith("0") ? exact(number) : `${text}0`;
      throw new Refusal(sentence("point", exact(grouped), decimal));
    }
  }
  if (field.isLogged && number <= 0) throw new Refusal(sentence("notPositive"));
  return number;
}

function caution(field, value) {
  if (!field.isNumber) return "";
  // In a column of two values, a rare one is far out and yet perfectly ordinary.
  const isFlag = field.lowest === 0 && field.highest === 1 && (value === 0 || value === 1);
  const distance = isFlag || !field.sd ? 0 : Math.abs(value - field.mean) / field.sd;
  if (distance > rules.mistakenSds) return sentence("mistaken");
  if (distance > rules.unusualSds) return sentence("unusual");
  return covers(field, value) ? "" : sentence("outside", field.range);
}

/** The value is NaN where the field is empty or cannot be read. */
function readEntry(field, typed) {
  const text = trimmed(typed);
  const entry = { field, isEmpty: !text, value: NaN, error: "", caution: "" };
  if (entry.isEmpty) return entry;
  try {
    const value = readValue(field, text);
    return { ...entry, value, caution: caution(field, value) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...entry, error: error.message };
  }
}
