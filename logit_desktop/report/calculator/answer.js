// The result card. Users' text only ever enters the page as text nodes.

const ACROSS = 20;
const DOWN = 5;
const STEP = 10;
const COLOUR_COUNT = 8;
// Classes differ by shape as well as by colour.
const SHAPES = [
  "M1.4 5a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0-7.2 0",
  "M5 1L9.2 8.6H.8z",
  "M1.7 1.7h6.6v6.6H1.7z",
  "M5 .7L9.3 5L5 9.3L.7 5z",
  "M5 9L9.2 1.4H.8z",
  "M5 .6l1.3 3l3.2.3l-2.4 2.1l.7 3.2L5 7.5L2.2 9.2l.7-3.2L.5 3.9l3.2-.3z",
  "M3.6 1h2.8v2.6H9v2.8H6.4V9H3.6V6.4H1V3.6h2.6z",
];

const byId = (id) => document.getElementById(id);
const colourOf = (position) => `colour-${position % COLOUR_COUNT}`;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function drawn(tag, attributes, ...children) {
  const made = document.createElementNS(byId("hundred").namespaceURI, tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...children);
  return made;
}

/** A screen reader would repeat text that is set again. */
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Rounded for the reader, with every digit in its value. */
function figure(className, probability, threshold = null) {
  const made = element("data", className, chance(probability, threshold));
  return Object.assign(made, { value: probability });
}

function interval(limits) {
  const ends = [figure("lower", limits[0]), figure("upper", limits[1])];
  chances(limits).forEach((text, at) => (ends[at].textContent = text));
  return ["95\u00a0% interval ", ends[0], " to ", ends[1]];
}

function marker(position, transform = "") {
  const d = SHAPES[position % SHAPES.length];
  return drawn("path", { d, transform, class: colourOf(position) });
}

function stretch(className, from, to) {
  const part = element("span", className);
  Object.assign(part.style, { left: `${100 * from}%`, width: `${100 * (to - from)}%` });
  return part;
}

function track(position, probability, limits) {
  const parts = [stretch(`fill ${colourOf(position)}`, 0, probability)];
  if (limits) parts.push(stretch("whisker", ...limits));
  if (model.threshold !== null) {
    const band = model.kind === "binary" ? model.band : 0;
    parts.push(stretch("threshold", model.threshold - band, model.threshold + band));
  }
  return element("div", "track", ...parts);
}

/** For each class that has a bar, the probability that the rule in force looks at. */
function votes(scores) {
  const isRescaled = model.kind === "one-vs-all" && model.rule === "highest";
  const asked = model.order.indexOf(scores.answer);
  const positions =
    model.kind === "binary" ? [1] : model.rule === "cascade" ? model.order : [...model.classes.keys()];
  return positions.map((position, turn) => {
    const at = model.kind === "binary" ? 0 : position;
    return {
      position,
      isRescaled,
      deciding: isRescaled ? scores.probabilities[position] : scores.own[at],
      own: scores.own[at],
      // These are the limits of `own`, and never of a rescaled probability.
      limits: scores.limits && scores.limits[at],
      wasAsked: model.rule !== "cascade" || asked < 0 || turn <= asked,
    };
  });
}

function notesOn(vote) {
  const limits = vote.limits ? interval(vote.limits) : [];
  if (vote.isRescaled) {
    return ["Its own model: ", figure("own", vote.own), vote.limits ? ", " : "", ...limits];
  }
  if (model.kind !== "binary") return limits;
  const marked = model.band ? "the undecided band" : "the cut-off";
  return [vote.limits ? "The line spans the interval. " : "", `The dots mark ${marked}.`];
}

function bar(vote, answer) {
  const name = element("bdi", "name", model.classes[vote.position]);
  return element(
    "li",
    vote.position === answer ? "chosen" : "",
    element("span", "", name, vote.wasAsked ? "" : " (not asked)"),
    figure("probability", vote.deciding, model.threshold),
    track(vote.position, vote.deciding, vote.isRescaled ? null : vote.limits),
    element("small", "muted", ...notesOn(vote)),
  );
}

/** Whole numbers that add up to 100: the largest remainders are rounded up. */
function outOfHundred(probabilities) {
  const shares = probabilities.map((each) => each * ACROSS * DOWN);
  const counts = shares.map(Math.floor);
  const byRemainder = [...shares.keys()].sort((a, b) => (shares[b] % 1) - (shares[a] % 1));
  byRemainder.slice(0, ACROSS * DOWN - sum(counts)).forEach((at) => (counts[at] += 1));
  return counts;
}

function showHundred(probabilities) {
  const counts = outOfHundred(probabilities);
  const order = model.kind === "binary" ? [1, 0] : [...counts.keys()];
  const people = order.flatMap((position) => Array(counts[position]).fill(position));
  const corner = (at) => `translate(${STEP * Math.floor(at / DOWN)} ${STEP * (at % DOWN)})`;
  byId("hundred").replaceChildren(...people.map((position, at) => marker(position, corner(at))));
  const entries = order.map((position) => {
    const icon = drawn("svg", { viewBox: "0 0 10 10", "aria-hidden": true }, marker(position));
    const count = { 0: "under 1", 100: "over 99" }[counts[position]] || String(counts[position]);
    const words = ` with ${model.outcome} = ${model.classes[position]}`;
    return element("li", "", icon, element("span", "", element("b", "", count), words));
  });
  byId("key").replaceChildren(...entries);
}

function showLead(vote, headline, ...detail) {
  byId("figure").value = vote ? vote.deciding : "";
  setText(byId("figure"), vote ? chance(vote.deciding, model.threshold) : "–");
  setText(byId("answer"), headline);
  byId("detail").replaceChildren(...detail);
}

function showWaiting(reason) {
  showLead(null, reason);
  byId("answered").hidden = byId("doubts").hidden = true;
}

/** `doubtful` names the fields that have a caution, which on a phone are out of sight. */
function showAnswer(scores, doubtful) {
  const all = votes(scores);
  const lead = model.kind === "binary" ? all[0] : all.find((v) => v.position === scores.answer);
  const headline = `Answer: ${model.answers[scores.answer]}`;
  if (lead) {
    const limits = lead.limits && !lead.isRescaled ? interval(lead.limits) : [];
    const meaning = `probability that ${model.outcome} = ${model.classes[lead.position]} `;
    showLead(lead, headline, meaning, element("span", "", ...limits));
  } else {
    showLead(null, headline, "No class's model is above 50\u00a0%.");
  }
  byId("doubts").hidden = !doubtful.length;
  if (doubtful.length) {
    setText(byId("doubts"), `Check ${listed(doubtful)}: the model saw few or no such values.`);
  }
  byId("bars").replaceChildren(...all.map((vote) => bar(vote, scores.answer)));
  showHundred(scores.probabilities);
  // Shares of classes that were all turned down would contradict the answer.
  byId("picture").hidden = !lead;
  byId("answered").hidden = false;
}
