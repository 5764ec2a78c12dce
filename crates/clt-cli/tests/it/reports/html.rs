use std::fs;
use std::os::unix::fs::MetadataExt;
use std::process::Command;

use serde_json::json;

use super::{Folder, HOSTILE, device, hostile, mismatch, on, result};

#[test]
fn text_never_becomes_markup() {
    let folder = Folder::new();
    let (header, result) = hostile();
    folder.write("r", header, &[result]);
    folder.clt("report r --html page", 1);
    let page = folder.read("page");
    assert_eq!(page.matches("</script>").count(), 3);
    assert!(!page.contains("<img") && !page.contains("<!--"));
}

#[test]
#[ignore = "needs chromium; `make test` runs it"]
fn a_page_of_50_000_results_works_in_a_browser() {
    let folder = Folder::new();
    let mut results = vec![hostile().1, mismatch("s/blur"), on(HOSTILE, result("s/blur", "pass"))];
    for n in 0..25_000 {
        let id = format!("s/case[N={n:05}]");
        results.extend([result(&id, "pass"), on(HOSTILE, result(&id, if n % 1000 == 1 { "skip" } else { "pass" }))]);
    }
    folder.write("r", json!({ "devices": [device("cpu", "3.1"), device(HOSTILE, HOSTILE)] }), &results);
    folder.clt("report r --html page.html", 1);
    let page = folder.read("page.html") + "<script>" + include_str!("browser.js") + "</script>";
    fs::write(folder.path("page.html"), page).unwrap();

    let is_root = folder.path("page.html").metadata().unwrap().uid() == 0;
    let output = Command::new("chromium")
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update", "--window-size=1400,900", "--dump-dom"])
        .arg("--host-resolver-rules=MAP * ~NOTFOUND")
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", folder.path("profile").display()))
        .arg(format!("file://{}", folder.path("page.html").display()))
        .output()
        .expect("chromium should be on the PATH");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let shown = String::from_utf8_lossy(&output.stdout);
    assert!(shown.contains("<body>every check passed</body>"), "{shown:.2000}");
}
