use crate::context::Context;
use crate::failure::Outcome;
use crate::{arguments, output};

/// Print a shell's completions, as in `. <(b3pack completions bash)`
#[derive(clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self, _: &Context) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut arguments::command(None), "b3pack", &mut script);
        Ok(output::lines(&Vec::from_iter(
            String::from_utf8_lossy(&script).lines().map(String::from),
        ))?)
    }
}
