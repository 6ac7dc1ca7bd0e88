// Numbers and lists as text, written as the app writes them.

const { model, rules } = JSON.parse(document.getElementById("data").textContent);

/** The shortest text that reads back as the same number, with an exponent from 10^limit up. */
function exact(value, limit = 16) {
  const [mantissa, power] = value.toExponential().split("e");
  if (power === undefined || (power >= -4 && power < limit)) return String(value);
  return `${mantissa}e${power[0]}${power.slice(1).padStart(2, "0")}`;
}

function percent(share, decimals) {
  return `${(100 * share).toFixed(decimals)}\u00a0%`;
}

/** A probability is never shown as certain, nor as a threshold that it misses. */
function chance(probability, threshold = null) {
  if (probability < 0.001) return "<\u00a00.1\u00a0%";
  if (probability > 0.999) return ">\u00a099.9\u00a0%";
  let decimals = 1;
  const looksLikeIt = () => percent(probability, decimals) === percent(threshold, decimals);
  while (threshold !== null && probability !== threshold && decimals < 6 && looksLikeIt()) {
    decimals += 1;
  }
  return percent(probability, decimals);
}

/** An interval's ends, with as many decimals as tell them apart. */
function chances(limits) {
  const decimals = [1, 2, 3, 4].find((n) => percent(limits[0], n) !== percent(limits[1], n)) ?? 1;
  return limits.map((end) => (end < 0.001 || end > 0.999 ? chance(end) : percent(end, decimals)));
}

function listed(items, most = 4) {
  const words =
    items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  const last = words[words.length - 1];
  return words.length < 2 ? last : `${words.slice(0, -1).join(", ")} and ${last}`;
}
