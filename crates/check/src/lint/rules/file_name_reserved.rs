use pack_format::{Location, PackFile, Severity, list_device_names};

use crate::lint::{Check, Example, PackView, Report, Rule};

pub const RULE: Rule = Rule {
    name: "file_name_reserved",
    severity: Severity::Warning,
    reason: "A file has a name that Windows reserves for a device: `aux`, `con`, `nul`, `prn`, `com0` to `com9` or \
        `lpt0` to `lpt9`. Nobody could check out or unpack the pack there.",
    example: Example {
        file: "actions/aux.yaml",
        wrong: "title: Aux\ndescription: Do nothing.\neffect: pure\ninput_schema: { type: object }\noutput_schema: { type: object }\nresult: {}",
        right: "",
    },
    checks: &[Check::Pack(check)],
};

fn check(view: &PackView, report: &mut Report) {
    let pack = view.pack;
    let device_names = Vec::from_iter(list_device_names());
    let mut check_file = |stem: &str, get_file: &dyn Fn() -> PackFile| {
        let base_name = stem.split('.').next().unwrap_or_default();
        if device_names.iter().any(|name| name.eq_ignore_ascii_case(base_name)) {
            let message = format!("`{base_name}` is the name of a device on Windows");
            report.add(&Location::of(get_file()), message, "rename the file");
        }
    };
    pack.actions
        .keys()
        .for_each(|name| check_file(name.as_str(), &|| PackFile::Action(name.clone())));
    pack.triggers
        .keys()
        .for_each(|name| check_file(name.as_str(), &|| PackFile::Trigger(name.clone())));
    pack.schemas
        .keys()
        .for_each(|stem| check_file(stem.as_str(), &|| PackFile::Schema(stem.clone())));
    pack.scripts
        .keys()
        .for_each(|stem| check_file(stem.as_str(), &|| PackFile::Script(stem.clone())));
}
