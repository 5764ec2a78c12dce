// The summary, the filters and the grid of cases by devices. Only the rows in view exist in the page.

const ROW_HEIGHT = 40;
const SPARE_ROWS = 10;
const ORDERS = { id: () => 0, worst: (a, b) => b.urgency - a.urgency || b.worst - a.worst, slowest: (a, b) => b.seconds - a.seconds };

const grid = byId("grid");
const wantedVerdicts = new Set();
let shown = [];
let chosen = null;

const letters = (n) => (n < 26 ? "" : letters(Math.floor(n / 26) - 1)) + String.fromCharCode(65 + (n % 26));
const severalDevices = run.devices.length > 1;

function deviceCard({ label, driver }, device) {
  const counts = countVerdicts(cases.map((entry) => entry.results[device]));
  const bar = element("div", { className: "bar" });
  counts.forEach((count, rank) => {
    if (count) bar.appendChild(element("span", { className: VERDICTS[rank] })).style.flex = count;
  });
  const name = element("h2", { title: label }, severalDevices ? `${letters(device)} · ${label}` : label);
  const faint = (text) => element("p", { className: "faint" }, text);
  return element("div", { className: "device" }, name, faint(driver), bar, faint(tallyText(counts)));
}

function verdictFilter(verdict, count) {
  const button = element("button", { className: `badge ${verdict}`, ariaPressed: "false" }, `${verdict} ${number(count)}`);
  button.onclick = () => {
    if (!wantedVerdicts.delete(verdict)) wantedVerdicts.add(verdict);
    button.ariaPressed = wantedVerdicts.has(verdict);
    applyFilters();
  };
  return button;
}

function showSummary() {
  const counts = countVerdicts(cases.flatMap((entry) => entry.results));
  const [, passed, known] = counts;
  const className = countFailed(counts) || run.gaps.length ? "fail" : passed + known ? "pass" : "skip";
  Object.assign(byId("tally"), { className, textContent: tallyText(counts) });
  document.title = `clt: ${tallyText(counts)}`;
  byId("facts").append([`clt ${run.clt}`, `seed ${run.seed}`, run.shard && `shard ${run.shard}`].filter(Boolean).join(" · "));
  byId("gaps").append(...run.gaps.map((gap) => element("li", {}, gap)));
  byId("devices").append(...run.devices.map(deviceCard));
  counts.forEach((count, rank) => count && byId("verdicts").prepend(verdictFilter(VERDICTS[rank], count)));
  byId("differ-label").hidden = !severalDevices;
  const columns = run.devices.map(({ label }, device) => element("span", { title: label }, severalDevices ? letters(device) : "result"));
  byId("columns").append(element("span", { id: "count" }), ...columns);
  grid.style.setProperty("--devices", run.devices.length || 1);
  grid.style.setProperty("--row", `${ROW_HEIGHT}px`);
}

function applyFilters() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const onlyDiffering = byId("differ").checked;
  const differs = ({ results }) => new Set(results.filter(Boolean).map((result) => result.status)).size > 1;
  shown = cases
    .filter(isInNarrowing)
    .filter((entry) => words.every((word) => entry.words.includes(word)))
    .filter((entry) => !wantedVerdicts.size || entry.results.some((result) => wantedVerdicts.has(result.verdict)))
    .filter((entry) => !onlyDiffering || differs(entry))
    .sort(ORDERS[byId("order").value]);
  byId("count").textContent = `${number(shown.length)} of ${number(cases.length)} cases`;
  byId("rows").style.height = `${shown.length * ROW_HEIGHT}px`;
  grid.scrollTop = 0;
  drawRows();
}

function cell(entry, result) {
  if (!result) return element("span", { className: "absent faint" }, "–");
  const onclick = (event) => {
    event.stopPropagation();
    choose(entry, result);
  };
  const text = { known: `known ${result.status}`, unexpected: `x${result.status}` }[result.verdict] ?? result.status;
  return element("button", { className: `badge ${result.verdict}`, title: result.reason, onclick }, text);
}

function drawRows() {
  const first = Math.max(0, Math.floor(grid.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const last = first + Math.ceil(grid.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
  const rows = shown.slice(first, last).map((entry, offset) => {
    const cells = run.devices.map((_, device) => cell(entry, entry.results[device]));
    const properties = { className: entry === chosen ? "row chosen" : "row", onclick: () => choose(entry) };
    const id = element("span", { className: "id", title: entry.id }, element("bdi", { dir: "ltr" }, entry.id));
    const row = element("div", properties, id, ...cells);
    row.style.top = `${(first + offset) * ROW_HEIGHT}px`;
    return row;
  });
  byId("rows").replaceChildren(...(rows.length ? rows : [element("p", { className: "empty" }, "No case matches.")]));
}

function reveal(entry) {
  const top = shown.indexOf(entry) * ROW_HEIGHT;
  grid.scrollTop = Math.min(top, Math.max(grid.scrollTop, top + 2 * ROW_HEIGHT - grid.clientHeight));
}

const worstResult = (entry) => entry.results.find((result) => result?.verdict === VERDICTS[entry.worst]);

function openCase(entry, result = worstResult(entry)) {
  chosen = entry;
  reveal(entry);
  drawRows();
  showDetail(entry, result);
}

// The address then leads back to this result, so that it can be passed on.
function choose(entry, result = worstResult(entry)) {
  openCase(entry, result);
  grid.focus({ preventScroll: true });
  history.replaceState(null, "", "#" + new URLSearchParams({ case: entry.id, device: result.device }));
}

function openFromAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const entry = shown.find(({ id }) => id === address.get("case")) ?? shown[0];
  if (entry) openCase(entry, entry.results[parseInt(address.get("device"))]);
}

function onKey(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").focus();
  } else if (step && event.target !== byId("order")) {
    event.preventDefault();
    const next = shown[shown.indexOf(chosen) + step];
    if (next) choose(next);
  }
}

showSummary();
showTriage();
applyFilters();
openFromAddress();
for (const id of ["search", "differ", "order"]) byId(id).addEventListener("input", applyFilters);
grid.addEventListener("scroll", drawRows);
addEventListener("resize", drawRows);
addEventListener("hashchange", openFromAddress);
addEventListener("keydown", onKey);
