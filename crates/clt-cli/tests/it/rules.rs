//! Reports link to a case's `rule`.

use clt_outcome::Status::Fail;

use crate::support::Project;

#[test]
fn every_report_has_the_links_and_no_markup_of_theirs() {
    let project = Project::new().file("t.yaml", "rule: [clFinish, 'c:\"><img src=x>']\ncheck: false");
    let links = ["OpenCL_API.html#clFinish", "OpenCL_C.html#%22%3E%3Cimg%20src%3Dx%3E"]
        .map(|place| format!("https://registry.khronos.org/OpenCL/specs/3.0-unified/html/{place}"));
    let ran = project.run("t.yaml").gives(&[Fail]).says(&format!("rule: {}\n", links[0]));
    assert_eq!(ran.results[0].rule, links);
    project.clt("report results.jsonl --junit r.xml --html r.html").exits(1).says(&links[1]);
    for report in ["r.xml", "r.html"].map(|name| project.read(name)) {
        assert!(links.iter().all(|link| report.contains(link)) && !report.contains("<img"), "{report}");
    }
}
