use pack_check::{Example, RULES, Rule};
use pack_format::{Code, Error, Severity, text};
use serde::Serialize;

use crate::changes::Format;
use crate::context::Context;
use crate::failure::Outcome;
use crate::output::{MarkdownReport, Report, table};

/// Say what a lint rule finds and why, with an example; or list the rules
#[derive(clap::Args)]
pub struct Args {
    /// A rule, or an error's code
    rule: Option<String>,
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Serialize)]
struct Rules {
    rules: &'static [Rule],
}

#[derive(Serialize)]
struct Meaning {
    code: Code,
    meaning: &'static str,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let Some(asked) = &self.rule else {
            return context.report_as(self.format, &Rules { rules: RULES });
        };
        let name = asked.to_lowercase().replace('-', "_");
        match (Rule::named(&name), Code::ALL.iter().find(|(code, _)| code.as_str() == name)) {
            (Some(rule), _) => context.report_as(self.format, rule),
            (None, Some(&(code, meaning))) => {
                context.report_as(self.format, &Meaning { code, meaning })
            }
            (None, None) => {
                let hint = text::suggest(
                    &name,
                    RULES.iter().map(|it| it.name),
                    "`b3pack explain` lists the rules",
                );
                Err(Error::new(Code::Usage, format!("there is no rule {}", text::quoted(asked)))
                    .hint(hint)
                    .into())
            }
        }
    }
}

fn severity(rule: &Rule) -> &'static str {
    if rule.severity == Severity::Error { "error" } else { "warning" }
}

/// The two halves of an example, each with its caption.
fn halves(&Example { file, wrong, right }: &Example) -> [(String, Vec<String>); 2] {
    [("Wrong", wrong), ("Right", right)].map(|(verdict, text)| match text {
        "" => (format!("{verdict}: no `{file}`."), Vec::new()),
        _ => (format!("{verdict}, in `{file}`:"), text.lines().map(str::to_owned).collect()),
    })
}

impl Report for Rule {
    fn lines(&self) -> Vec<String> {
        let mut lines =
            vec![format!("{} ({})", self.name, severity(self)), String::new(), self.reason.into()];
        for (caption, code) in halves(&self.example) {
            lines.extend([String::new(), caption]);
            lines.extend(code.iter().map(|line| format!("    {line}")));
        }
        lines
    }
}

impl MarkdownReport for Rule {
    fn markdown(&self) -> Vec<String> {
        let mut lines = vec![
            format!("### {} ({})", self.name, severity(self)),
            String::new(),
            self.reason.into(),
        ];
        let language = if self.example.file.ends_with(".js") { "js" } else { "yaml" };
        for (caption, code) in halves(&self.example) {
            lines.extend([String::new(), caption]);
            if !code.is_empty() {
                lines.extend(
                    [vec![String::new(), format!("```{language}")], code, vec!["```".into()]]
                        .concat(),
                );
            }
        }
        lines
    }
}

impl Report for Rules {
    fn lines(&self) -> Vec<String> {
        table(
            self.rules
                .iter()
                .map(|rule| [rule.name, severity(rule), rule.summary()].map(str::to_owned)),
        )
    }
}

impl MarkdownReport for Rules {
    fn markdown(&self) -> Vec<String> {
        self.rules.iter().map(Rule::markdown).collect::<Vec<_>>().join(&String::new())
    }
}

impl Report for Meaning {
    fn lines(&self) -> Vec<String> {
        vec![format!("{}: {}", self.code, self.meaning)]
    }
}

impl MarkdownReport for Meaning {
    fn markdown(&self) -> Vec<String> {
        vec![format!("`{}`: {}", self.code, self.meaning)]
    }
}
