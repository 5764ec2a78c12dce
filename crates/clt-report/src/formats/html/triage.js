// Two ways to narrow the grid: the groups of failures, and the tree of folders.

const narrowing = { group: null, path: "" };

function isInNarrowing(entry) {
  const { group, path } = narrowing;
  const isBelow = !path || fileOf(entry.id) === path || entry.id.startsWith(`${path}/`);
  return isBelow && (group === null || entry.results.some((result) => result.group === group));
}

// Pressing the chosen button of a list again shows everything.
function narrow(button, list, key, value, none) {
  narrowing[key] = narrowing[key] === value ? none : value;
  byId(list).querySelectorAll("[aria-pressed]").forEach((other) => (other.ariaPressed = other === button && narrowing[key] === value));
  applyFilters();
}

function groupRow({ number: group, class: kind, cause, count, smallest }) {
  const meaning = run.classes.find(([name]) => name === kind)?.[1] ?? "no fault of the driver's";
  const row = element(
    "button",
    { className: "group", ariaPressed: "false" },
    element("b", {}, number(count)),
    element("span", { className: `badge ${kind === "invalid-call" || !kind ? "skip" : "fail"}`, title: meaning }, kind ?? "other"),
    element("span", { title: cause }, cause),
    element("span", { className: "id faint", title: `The smallest case: ${smallest}` }, smallest),
  );
  row.onclick = () => {
    narrow(row, "groups", "group", group, null);
    const entry = shown.find(({ id }) => id === smallest);
    if (entry) choose(entry, entry.results.find((result) => result?.group === group));
  };
  return row;
}

const fileOf = (id) => id.split(/::|\[/, 1)[0];

function folderTree() {
  const node = (path) => ({ path, cases: 0, failed: 0, children: new Map() });
  const root = node("");
  for (const entry of cases) {
    fileOf(entry.id).split("/").reduce((parent, name) => {
      if (!parent.children.has(name)) parent.children.set(name, node(parent === root ? name : `${parent.path}/${name}`));
      const child = parent.children.get(name);
      child.cases++;
      child.failed += entry.worst >= FIRST_FAILING;
      return child;
    }, root);
  }
  return root;
}

// A folder's children are made when it is first opened. One that stands alone is open from the start.
function branches({ children }) {
  return [...children].map(([name, child]) => {
    const failed = child.failed ? [element("b", { className: "fail" }, number(child.failed)), " / "] : [];
    const count = element("span", { className: "faint" }, ...failed, number(child.cases));
    const label = element("button", { className: "folder", ariaPressed: "false", title: child.path }, element("span", {}, name), count);
    label.onclick = () => narrow(label, "tree", "path", child.path, "");
    if (!child.children.size) return label;
    const folder = element("details", {}, element("summary", {}, label));
    const fill = () => folder.childElementCount === 1 && folder.append(...branches(child));
    folder.addEventListener("toggle", fill);
    label.addEventListener("click", () => (folder.open = true));
    if (children.size === 1) {
      folder.open = true;
      fill();
    }
    return folder;
  });
}

function showTriage() {
  byId("groups").append(...run.groups.map(groupRow));
  byId("tree").append(...branches(folderTree()));
}
