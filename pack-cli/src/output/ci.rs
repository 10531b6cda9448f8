//! Findings in the forms that CI systems read.

use pack_check::Rule;
use pack_source::Diagnostic;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

fn text(finding: &Diagnostic) -> String {
    let hint = finding.hint.iter().map(|hint| format!(" (hint: {hint})"));
    [finding.message.clone()].into_iter().chain(hint).collect()
}

/// Relative to the working folder where it can be, which in CI is the repository.
fn path(finding: &Diagnostic) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let path = finding.file.strip_prefix(here).unwrap_or(&finding.file);
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A workflow command that GitHub Actions shows on the line.
pub fn github_annotation(finding: &Diagnostic) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let file = data(&path(finding)).replace(':', "%3A").replace(',', "%2C");
    let Diagnostic { rule, line, column, .. } = finding;
    let level = if finding.is_error() { "error" } else { "warning" };
    format!("::{level} file={file},line={line},col={column},title={rule}::{}", data(&text(finding)))
}

/// A SARIF 2.1.0 log.
pub fn sarif(findings: &[Diagnostic]) -> Value {
    const IN_PATH: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    let rule = |rule: &Rule| {
        json!({
            "id": rule.name,
            "shortDescription": { "text": rule.summary() },
            "fullDescription": { "text": rule.reason },
            "help": { "text": format!("Run `b3pack explain {}`.", rule.name) },
            "defaultConfiguration": { "level": rule.severity },
        })
    };
    let result = |finding: &Diagnostic| {
        // In a SARIF message, square brackets make a link and braces a placeholder.
        let text = text(finding)
            .replace('[', "\\[")
            .replace(']', "\\]")
            .replace('{', "{{")
            .replace('}', "}}");
        let location = json!({
            "artifactLocation": { "uri": utf8_percent_encode(&path(finding), IN_PATH).to_string() },
            "region": { "startLine": finding.line, "startColumn": finding.column },
        });
        json!({
            "ruleId": finding.rule,
            "level": finding.severity,
            "message": { "text": text },
            "locations": [{ "physicalLocation": location }],
        })
    };
    let rules: Value = pack_check::RULES.iter().map(rule).collect();
    let driver = json!({ "name": "b3pack", "version": env!("CARGO_PKG_VERSION"), "rules": rules });
    let results: Value = findings.iter().map(result).collect();
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{ "tool": { "driver": driver }, "columnKind": "unicodeCodePoints", "results": results }],
    })
}
