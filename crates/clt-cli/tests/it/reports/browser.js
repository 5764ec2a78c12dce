// Uses the page as a reader would, then replaces it with the outcome.
{
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const ids = () => all("#rows .id").map((id) => id.textContent);
  const expect = (what, actual, expected) => {
    if (JSON.stringify(actual) !== JSON.stringify(expected)) throw new Error(`${what}: ${JSON.stringify(actual)}`);
  };
  const search = (words) => {
    one("#search").value = words;
    one("#search").dispatchEvent(new Event("input"));
  };

  let outcome = "every check passed";
  try {
    expect("tally", one("#tally").textContent, "49,976 passed, 2 failed, 25 skipped");
    expect("only the rows in view exist", ids().length < 100, true);
    expect("failures come first", [ids()[0].slice(9, 13), ids()[1]], ["<img", "s/blur"]);
    expect("the first is open, as text", one("#detail pre").textContent.includes("<img src=x"), true);
    expect("markup from text", all("img").length, 0);

    dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown" }));
    expect("address", location.hash, "#case=s%2Fblur&device=0");
    expect("differing rows", all("#detail tr.differs").map((row) => row.cells[2].textContent), ["1.5000006", "never written"]);
    expect("plot", all(".plot span").map((bar) => Math.round(parseFloat(bar.style.height))), [0, 100, 23, 100]);
    const pixel = (canvas) => [...canvas.getContext("2d").getImageData(1, 0, 1, 1).data];
    expect("pictures", all("canvas").map(pixel), [[4, 5, 6, 255], [9, 8, 7, 255], [255, 16, 40, 255]]);
    one("#rows .chosen .pass").click();
    expect("a cell opens its own device's result", [one("#detail .badge").textContent, all("canvas").length], ["pass", 0]);

    one("#grid").scrollTop = 1e9;
    one("#grid").dispatchEvent(new Event("scroll"));
    expect("last row", ids().at(-1), "s/case[N=24999]");

    search("CASE n=1234");
    expect("search by id", one("#count").textContent, "10 of 25,002 cases");
    search("n=2 skip");
    expect("search by message", ids().length, 5);
    search("nothing like it");
    expect("no match", one("#rows").textContent, "No case matches.");
    search("");
    one("#verdicts .skip").click();
    expect("filter", one("#count").textContent, "25 of 25,002 cases");
    one("#verdicts .skip").click();
    const group = all("#groups .group").find((row) => row.textContent.endsWith("s/blur"));
    group.click();
    expect("a group shows its cases", [ids(), one("#detail h2").textContent], [["s/blur"], "s/blur"]);
    group.click();
    one("#tree [title='s']").click();
    one("#tree [title='s']").closest("details").dispatchEvent(new Event("toggle"));
    const file = one("#tree [title='s/case']");
    file.click();
    expect("a file of the tree", [file.textContent, one("#count").textContent], ["case25,000", "25,000 of 25,002 cases"]);
    file.click();
    one("#differ").click();
    expect("differing", one("#count").textContent, "26 of 25,002 cases");
  } catch (error) {
    outcome = error.stack;
  }
  document.documentElement.replaceChildren(Object.assign(document.createElement("body"), { textContent: outcome }));
}
