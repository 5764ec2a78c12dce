// The run's data, gathered by case, and the one way in which any text gets into the page.

const VERDICTS = ["skip", "pass", "known", "unexpected", "flaky", "fail", "timeout", "crash", "error"];
const FIRST_FAILING = VERDICTS.indexOf("unexpected");

const byId = (id) => document.getElementById(id);
const number = (count) => count.toLocaleString("en");

// Strings among `children` become text nodes, never markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Greater for the classes that come first. A failure without a class is above what does not fail the run.
const urgencyOf = (kind) => 1 + (kind ? run.classes.length - run.classes.findIndex(([name]) => name === kind) : 0);

function readCases() {
  const cases = new Map();
  for (const line of byId("results").textContent.split("\n").filter(Boolean)) {
    const [summary, detail] = line.split("\t");
    const [id, device, verdict, status, seconds, reason, kind, group] = JSON.parse(summary);
    if (!cases.has(id)) cases.set(id, { id, results: [], worst: 0, urgency: 0, seconds: 0, words: id.toLowerCase() });
    const entry = cases.get(id);
    entry.results[device] = { device, verdict, status, seconds, reason, kind, group, detail };
    if (group !== null) entry.urgency = Math.max(entry.urgency, urgencyOf(kind));
    entry.worst = Math.max(entry.worst, VERDICTS.indexOf(verdict));
    entry.seconds = Math.max(entry.seconds, seconds);
    entry.words += "\n" + reason.toLowerCase() + "\n" + (kind ?? "");
  }
  return [...cases.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}

// Counts in the order of VERDICTS.
function countVerdicts(results) {
  const counts = VERDICTS.map(() => 0);
  results.forEach((result) => result && counts[VERDICTS.indexOf(result.verdict)]++);
  return counts;
}

const countFailed = (counts) => counts.slice(FIRST_FAILING).reduce((sum, count) => sum + count);

function tallyText(counts) {
  const [skipped, passed, known] = counts;
  const tally = `${number(passed)} passed, ${number(countFailed(counts))} failed, ${number(skipped)} skipped`;
  return known ? `${tally}, ${number(known)} known` : tally;
}

const run = JSON.parse(byId("run").textContent);
const cases = readCases();
