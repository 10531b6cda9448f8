//! `b3pack import openapi`.

mod again;
mod media;
mod public;
mod requests;
mod saving;
mod schemas;
mod servers;

use pack_testkit::{Answer, Mock};
use serde_json::{Value, json};

use crate::desk::{Desk, assert_says};

const IMPORT: &str = "import openapi api.yaml --name com.example/shop --out shop";

/// OpenAPI 3.0 with one public server. `rest` may name others.
fn description(rest: &str) -> String {
    let servers = if rest.contains("servers:") {
        ""
    } else {
        "servers: [{url: 'https://api.shop.com/v1'}]\n"
    };
    format!("openapi: 3.0.3\ninfo: {{title: Shop, version: '1'}}\n{servers}{rest}")
}

/// A desk with a pack that lints without errors.
struct Shop(Desk);

impl Shop {
    #[track_caller]
    fn of(rest: &str) -> Self {
        Self::of_whole(&description(rest))
    }

    #[track_caller]
    fn of_whole(text: &str) -> Self {
        let shop = Self(Desk::new());
        shop.import(text, "");
        shop
    }

    #[track_caller]
    fn import(&self, text: &str, options: &str) -> Value {
        self.0.write("api.yaml", text);
        let made = self.0.json(format!("{IMPORT} {options}").trim());
        self.0.ok("lint shop");
        made
    }

    fn run_line(&self, action: &str, input: Value) -> String {
        self.0.write("input.json", input.to_string());
        format!("run shop {action} --input @input.json")
    }

    #[track_caller]
    fn request(&self, action: &str, input: Value) -> Value {
        self.0.json(&format!("{} --dry-run", self.run_line(action, input)))["request"].take()
    }

    /// With each parameter of the query after a `?` of its own, and not escaped.
    #[track_caller]
    fn url(&self, action: &str, input: Value) -> String {
        let shown = self.0.ok(&format!("{} --dry-run", self.run_line(action, input))).out;
        let lines = shown.split_once(' ').unwrap().1.lines();
        lines.take_while(|it| it.starts_with("https:") || it.starts_with('?')).collect()
    }

    #[track_caller]
    fn refuses(&self, action: &str, input: Value) {
        self.0.fails(&format!("{} --dry-run", self.run_line(action, input)), 1, "input_invalid");
    }

    /// Gives what the service heard, and the action's output.
    #[track_caller]
    fn call(
        &self,
        action: &str,
        input: Value,
        answer: fn() -> Answer,
    ) -> (pack_testkit::Heard, Value) {
        let mock = Mock::start(move |_| answer());
        let ran = self.0.ok(&format!(
            "{} --route api.shop.com={}",
            self.run_line(action, input),
            mock.url()
        ));
        (mock.last(), ran.document())
    }

    fn actions(&self) -> Vec<String> {
        self.0.snapshot("shop/actions").into_keys().map(|it| it.replace(".yaml", "")).collect()
    }
}

#[test]
fn operations_with_one_id_or_none_get_distinct_names() {
    let shop = Shop::of(
        "paths:
  /a: {get: {operationId: list}, post: {}}
  /b/{id}: {get: {operationId: list}, delete: {operationId: effacerÉlève}, put: {operationId: con}}",
    );
    assert_eq!(
        shop.actions(),
        ["con-put-b-by-id", "effacer-eleve", "list-get-a", "list-get-b-by-id", "post-a"]
    );
    for (action, effect) in
        [("list-get-a", "read"), ("post-a", "write"), ("effacer-eleve", "irreversible")]
    {
        assert_says(
            shop.0.read(&format!("shop/actions/{action}.yaml")),
            &format!("effect: {effect}\n"),
        );
    }
}

#[test]
fn faults_cost_only_what_they_touch_and_each_is_listed() {
    let bad = Vec::from_iter((0..1000).map(|it| format!("p{it}: {{type: string, pattern: '('}}")))
        .join(", ");
    let text = description(&format!(
        "paths:
  /a: {{trace: {{}}, get: {{operationId: find, parameters: [{{name: q, in: query, schema: {{properties: {{{bad}}}}}}}]}}}}
  /b: {{post: {{requestBody: {{$ref: 'https://specs.shop.com/body.yaml'}}}}}}"
    ));
    let shop = Shop(Desk::new());
    let made = shop.import(&text, "");
    assert_eq!([&made["operations"], &made["actions"]], [3, 1]);
    assert_eq!(
        [&made["omitted"][0]["operation"], &made["omitted"][1]["operation"]],
        ["POST /b", "TRACE /a"]
    );
    assert_says(&made["omitted"][0]["reason"], "relative path");
    assert_eq!(
        made["notes"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it.to_string().contains("`pattern`"))
            .count(),
        1000
    );
    shop.refuses("find", json!({ "q": { "p7": 7 } }));
}

#[test]
fn a_part_is_chosen_by_tag_or_operation() {
    let text = description(
        "paths: {/a: {get: {tags: [Pets]}, put: {operationId: putA}, post: {}, delete: {}}}",
    );
    let shop = Shop(Desk::new());
    shop.import(&text, "--tag pets --operation putA --operation post-a");
    assert_eq!(shop.actions(), ["get-a", "post-a", "put-a"]);
    assert_says(shop.0.fails(&format!("{IMPORT} --tag pest"), 2, "usage"), "Pets");
}

#[test]
fn a_reference_reads_no_file_outside_the_descriptions_folder_unless_asked() {
    let desk = Desk::new();
    let get = |file| {
        format!(
            "{{get: {{responses: {{200: {{content: {{application/json: {{schema: {{$ref: {file}}}}}}}}}}}}}}}"
        )
    };
    desk.write(
        "spec/api.yaml",
        description(&format!(
            "paths: {{/a: {}, /b: {}}}",
            get("../private.json"),
            get("link.json")
        )),
    );
    desk.write("private.json", r#"{"description": "PLANTED"}"#);
    desk.shell("ln -s ../private.json spec/link.json");
    let line = "import openapi spec/api.yaml --name com.example/shop --out shop";
    assert_says(&desk.json(line)["notes"], "--root");
    assert_eq!(desk.shell("grep -rl PLANTED shop || true"), "");
    desk.ok(&format!("{line} --root ."));
    assert_says(desk.read("shop/schemas/private.yaml"), "PLANTED");
}

#[test]
fn what_is_no_description_is_named() {
    let desk = Desk::new();
    for text in ["asyncapi: 3.0.0", "swaggerVersion: '1.2'", "[]"] {
        desk.write("api.yaml", text);
        desk.fails(IMPORT, 1, "description_invalid");
    }
    assert!(!desk.path("shop").exists());
}
