// From a case's values to its probabilities, their limits and the answer.

const sum = (values) => values.reduce((total, value) => total + value, 0);
const dot = (one, other) => one.reduce((total, value, at) => total + value * other[at], 0);
const largest = (values) => values.reduce((most, value) => Math.max(most, value));
const logSigmoid = (z) => Math.min(z, 0) - Math.log1p(Math.exp(-Math.abs(z)));
const sigmoid = (z) => 1 / (1 + Math.exp(-z));

function logSumExp(values) {
  const most = largest(values);
  return most + Math.log(sum(values.map((value) => Math.exp(value - most))));
}

/** Past the last knot the cubes would cancel and lose their digits, so the line is written out. */
function splinePiece(cubes, value) {
  const last = cubes[cubes.length - 1][1];
  const within = Math.min(value, last);
  const slope = sum(cubes.map(([multiple, knot]) => 3 * multiple * (last - knot) ** 2));
  const curve = sum(cubes.map(([multiple, knot]) => multiple * Math.max(within - knot, 0) ** 3));
  return curve + slope * (value - within);
}

function termValue(term, values) {
  if (term.type === "product") {
    return termValue(term.factors[0], values) * termValue(term.factors[1], values);
  }
  const isGap = Number.isNaN(values[term.field]);
  const value = isGap ? model.fields[term.field].typical : values[term.field];
  switch (term.type) {
    case "amount":
      return (value - term.center) / term.scale;
    case "square":
      return ((value - term.center) / term.scale) ** 2;
    case "log":
      return (Math.log(value) - term.center) / term.scale;
    case "spline":
      return splinePiece(term.cubes, value) / term.scale;
    case "level":
      return value === term.level ? 1 : value === term.reference ? term.atReference : 0;
    case "was-missing":
      return Number(isGap);
  }
}

/** Each class's logarithm, up to a constant: far from every class, each probability is 0. */
function logShares(logits) {
  if (model.kind === "multinomial") return [0, ...logits];
  if (model.kind === "binary") return [-logits[0], logits[0]].map(logSigmoid);
  if (model.kind === "one-vs-all") return logits.map(logSigmoid);
  // σ(a) − σ(b) = σ(a) σ(−b) (1 − e^(b − a)), which loses no digits in either tail.
  const edges = [Infinity, ...logits, -Infinity];
  return model.classes.map((_, at) => {
    const [a, b] = edges.slice(at);
    return logSigmoid(a) + logSigmoid(-b) + Math.log(-Math.expm1(Math.min(b - a, -1e-300)));
  });
}

/** Of each yes/no model's own probability or, where classes were fitted together, of each class's. */
function logOdds(logits) {
  if (!model.isJoint) return logits;
  const shares = logShares(logits);
  return shares.map((share, at) => share - logSumExp(shares.filter((_, other) => other !== at)));
}

/** tᵀ C t, for the block of a covariance that starts at this row and column. */
function spread(covariance, terms, row, column) {
  const times = (weights) => dot(terms, weights.slice(column, column + terms.length));
  return dot(terms, covariance.slice(row, row + terms.length).map(times));
}

/** Of each of the log odds. Where classes were fitted together, by the delta method. */
function variances(logits, terms) {
  if (!model.isJoint) return model.covariances.map((each) => spread(each, terms, 0, 0));
  const starts = logits.map((_, at) => at * terms.length);
  const ofLogits = starts.map((row) => starts.map((at) => spread(model.covariances[0], terms, row, at)));
  const nudged = (at, by) => logOdds(logits.map((z, other) => (other === at ? z + by : z)));
  const moves = logits.map((_, at) => [nudged(at, model.nudge), nudged(at, -model.nudge)]);
  return model.classes.map((_, at) => {
    const slopes = moves.map(([up, down]) => (up[at] - down[at]) / (2 * model.nudge));
    return dot(slopes, ofLogits.map((row) => dot(row, slopes)));
  });
}

function limits(logits, terms) {
  // Scaled down, so that the squares of wild values stay finite.
  const size = largest(terms.map(Math.abs));
  const odds = logOdds(logits);
  return variances(logits, terms.map((term) => term / size)).map((variance, at) => {
    const reach = model.z95 * size * Math.sqrt(Math.max(variance, 0));
    return [sigmoid(odds[at] - reach), sigmoid(odds[at] + reach)];
  });
}

/** A position among the model's answers. One past the last class stands for none of them. */
function decide(logits) {
  if (model.kind === "binary") {
    const risk = sigmoid(logits[0]);
    return risk >= model.threshold + model.band ? 1 : risk >= model.threshold - model.band ? 2 : 0;
  }
  if (model.rule === "cascade") {
    return [...model.order.filter((at) => logits[at] > 0), model.classes.length][0];
  }
  const standing = model.isJoint ? logShares(logits) : logits;
  return standing.indexOf(largest(standing));
}

/** Null if a value is too large to calculate with. */
function score(values) {
  const terms = [1, ...model.terms.map((term) => termValue(term, values))];
  const logits = model.weights.map((weights) => dot(weights, terms));
  if (!logits.every(Number.isFinite)) return null;
  const shares = logShares(logits);
  const most = largest(shares);
  const parts = shares.map((share) => Math.exp(share - most));
  const probabilities = parts.map((part) => part / sum(parts));
  return {
    probabilities,
    own: model.isJoint ? probabilities : logits.map(sigmoid),
    limits: model.covariances && limits(logits, terms),
    answer: decide(logits),
  };
}
