// One result in full.

const heading = (text) => element("h3", {}, text);
const figure = (content, caption) => element("figure", {}, content, element("figcaption", {}, caption));

function windowTable({ headings, rows }) {
  const row = (tag, cells, className) => element("tr", { className }, ...cells.map((cell) => element(tag, {}, cell)));
  const body = rows.map(([differs, cells]) => row("td", cells, differs ? "differs" : ""));
  return element("div", { className: "window" }, element("table", {}, row("th", headings, ""), ...body));
}

// A logarithmic scale keeps errors of a few ulp visible beside one of millions.
function errorPlot({ errors, unit, compared }) {
  const largest = Math.max(0, ...errors);
  const rounded = (error) => `${Number(error.toPrecision(4))} ${unit}`;
  const bars = errors.map((error, stretch) => {
    const from = Math.floor((stretch * compared) / errors.length);
    const title = `from element ${number(from)}: ${error === null ? "not finite" : rounded(error)}`;
    const bar = element("span", { title, className: error === null ? "unbounded" : "" });
    const share = error === null ? 1 : error && Math.max(0.02, Math.log1p(error) / Math.log1p(largest));
    bar.style.height = `${100 * share}%`;
    return bar;
  });
  const scale = largest ? `, up to ${rounded(largest)} on a log scale` : "";
  const unbounded = errors.includes(null) ? "; violet is not finite" : "";
  const caption = `Largest error along the ${number(compared)} elements${scale}${unbounded}`;
  return figure(element("div", { className: "plot" }, ...bars), caption);
}

function pictures({ width, height, expected, actual, difference }) {
  const heat = difference.flatMap((error) => (error ? [255, 220 - Math.round(error * 0.8), 40, 255] : [24, 28, 34, 255]));
  const figures = Object.entries({ expected, actual, difference: heat }).map(([name, bytes]) => {
    const canvas = element("canvas", { width, height });
    const image = new ImageData(width, height);
    image.data.set(bytes.slice(0, image.data.length));
    canvas.getContext("2d").putImageData(image, 0, 0);
    return figure(canvas, name);
  });
  return element("div", { className: "pictures" }, ...figures);
}

function findingParts(finding) {
  return [
    element("pre", { className: "finding" }, finding.text),
    finding.rows.length > 0 && windowTable(finding),
    finding.errors.length > 1 && errorPlot(finding),
    finding.picture?.width * finding.picture?.height > 0 && pictures(finding.picture),
  ];
}

function command(text) {
  const shown = element("pre", {}, text);
  // Selecting also serves pages on plain HTTP, which get no clipboard.
  const onclick = () => {
    getSelection().selectAllChildren(shown);
    navigator.clipboard?.writeText(text);
  };
  return element("div", { className: "command" }, shown, element("button", { className: "copy", onclick }, "Copy"));
}

// A result file may hold any text here, and only a web address becomes a link.
function ruleLink(link) {
  return element("p", {}, link.startsWith("https://") ? element("a", { href: link, rel: "noreferrer" }, link) : link);
}

function detailParts(result) {
  if (!result.detail) return [];
  const detail = JSON.parse(result.detail);
  if (!detail) return [element("p", { className: "faint" }, "The page had no room left for this detail. The JSON result file has it.")];
  return [
    ...detail.findings.flatMap(findingParts),
    detail.measures.length > 0 && [heading("Measures"), element("pre", {}, detail.measures.join("\n"))],
    detail.stack && [heading("Backtrace"), element("pre", {}, detail.stack)],
    detail.output && [heading("Output"), element("pre", {}, detail.output)],
    detail.rule.length > 0 && [heading("Rule"), ...detail.rule.map(ruleLink)],
    detail.artifacts && [heading("Artifacts"), element("pre", {}, detail.artifacts)],
    detail.rerun && [heading("Rerun"), command(detail.rerun)],
    element("p", { className: "faint" }, detail.file),
  ];
}

function showDetail(entry, result) {
  const badge = element("span", { className: `badge ${result.verdict}` }, result.status);
  const place = element("span", { className: "faint" }, ` on ${run.devices[result.device].label}, ${result.seconds} s`);
  const meaning = run.classes.find(([name]) => name === result.kind)?.join(": ");
  const kind = meaning && element("p", { className: "faint" }, meaning);
  const parts = [element("h2", {}, entry.id), element("p", {}, badge, place), kind, result.reason && element("p", {}, result.reason)];
  byId("detail").replaceChildren(...[...parts, ...detailParts(result)].flat().filter(Boolean));
  byId("detail").scrollTop = 0;
}
