use serde_json::{Value, json};

use crate::desk::{Desk, assert_says};
use crate::rules::{found, starter_with};

const ACTION: &str = "actions/get-item.yaml";

fn findings(desk: &Desk) -> Vec<Value> {
    desk.run("lint --json").document()["findings"].as_array().unwrap().clone()
}

fn places(desk: &Desk) -> Vec<String> {
    let place = |it: &Value| {
        format!("{}:{}:{} {}", it["file"], it["line"], it["column"], it["rule"]).replace('"', "")
    };
    findings(desk).iter().map(place).collect()
}

#[test]
fn one_run_finds_every_mistake_once_at_its_place() {
    let desk = Desk::new();
    desk.ok("init . --name com.example/tracker");
    desk.edit("pack.yaml", "version: 1.0.0", "version: 1.10");
    desk.edit("pack.yaml", "description:", "descripton:");
    desk.edit(
        "pack.yaml",
        "  - api.example.com",
        "  - api.example.com\n  - http://cdn.example.com\n  - \"*.co.uk\"",
    );
    desk.edit(ACTION, "effect: read", "effect: reed");
    desk.edit(ACTION, "method: GET", "method: GET\n  timeout: 5");
    desk.edit(ACTION, "inputs.id", "inputs.di");
    desk.edit(ACTION, "name: { type: string }", "name: { type: strnig }");
    desk.write("actions/broken.yaml", "title: [");
    desk.write("actions/other.yaml", "title: Caf\u{e9}\ndescription: B\neffect: read\nconnections: [token]\n\
        input_schema: { type: object }\noutput_schema: { type: object }\nhttp: { text: \u{e9}, url: https://cdn.example.org/, method: GET }\n");
    let expected = [
        "actions/broken.yaml:2:1 syntax",
        "actions/get-item.yaml:4:9 value_invalid",
        "actions/get-item.yaml:19:19 schema_invalid",
        "actions/get-item.yaml:23:3 key_unknown",
        "actions/get-item.yaml:24:9 input_unknown",
        "actions/other.yaml:7:23 host_not_declared",
        "pack.yaml:4:10 value_invalid",
        "pack.yaml:6:1 key_unknown",
        "pack.yaml:23:5 host_invalid",
        "pack.yaml:24:5 host_public_suffix",
    ];
    assert_eq!(places(&desk), expected);
}

#[test]
fn what_cannot_be_read_is_not_reported_again_as_missing() {
    for (file, part, rule) in [
        ("pack.yaml", "title: [", "syntax"),
        ("pack.yaml", "connections: { token: { auth: { type: none } } }", "key_missing"),
        ("pack.yaml", "hosts: api.example.com", "value_invalid"),
        ("pack.yaml", "http: https://api.example.com", "value_invalid"),
        (ACTION, "http: /items", "value_invalid"),
        (ACTION, "connections: token", "value_invalid"),
    ] {
        assert_eq!(found(&starter_with(file, part)), [rule], "{part}");
    }
    let desk = starter_with(ACTION, "input_schema: { $ref: ../schemas/in.yaml }");
    desk.write("schemas/in.yaml", "type: [");
    assert_eq!(found(&desk), ["syntax"]);
}

#[test]
fn yaml_means_what_a_publisher_expects() {
    let part = "input_schema:\n  type: object\n  required: [id]\n  properties:\n    id: { enum: [SE, NO, off] }\n    \
        204: { $ref: \"#\" }\n    self: { $ref: \"#/properties/self\" }";
    let desk = starter_with(ACTION, part);
    desk.ok("build --out a.b3pack");
    let pack = pack_format::Archive::unpack(&desk.bytes("a.b3pack")).unwrap().read().unwrap();
    let properties = pack.actions["get-item"].input_schema.value()["properties"].take();
    assert_eq!(
        json!([properties["id"]["enum"], properties["204"]]),
        json!([["SE", "NO", "off"], { "$ref": "#" }])
    );
}

#[test]
fn a_yaml_trap_is_named_with_its_line() {
    let bomb: String = (1..30).map(|n| format!(", &a{n} [*a{0}, *a{0}]", n - 1)).collect();
    for (part, cause) in [
        ("result:\n  id: a\n  id: b", "the key `id` is repeated"),
        ("result:\n  id: ${{ inputs.id ? 'a' : 'b' }}", "in quotes"),
        ("result: { id: ${{ inputs.id }} }", "in quotes"),
        ("result:\n  id: ${{ inputs.id + ' #' }}", "in quotes"),
        ("result:\n  id: Issue #${{ inputs.id }}", "in quotes"),
        ("result:\n  id: 01234", "leading zero"),
        ("result:\n  id:\u{a0}a\n  name: b", "non-breaking"),
        (&format!("result: [&a0 x{bomb}]"), "aliases"),
        (&format!("result: {}", "[".repeat(200)), "128 deep"),
    ] {
        let desk = starter_with(ACTION, part);
        let [finding] = &findings(&desk)[..] else { panic!("{part}") };
        assert_eq!(
            json!([finding["rule"], finding["line"]]),
            json!(["syntax", desk.read(ACTION).lines().count()]),
            "{part}"
        );
        assert_says(finding, cause);
    }
}

#[test]
fn a_warning_can_be_allowed_for_one_subject_and_an_error_cannot() {
    let allowing = |entry: &str| {
        starter_with(
            "pack.yaml",
            &format!(
                "hosts: [api.example.com, a.example.com, b.example.com]\nallow: [{{ {entry} }}]"
            ),
        )
    };
    assert_eq!(found(&allowing("rule: host_unused, reason: Redirects.")), [""; 0]);
    assert_eq!(
        found(&allowing("rule: host_unused, reason: ' '")),
        ["host_unused", "host_unused", "allow_invalid"]
    );
    let desk = allowing("rule: host_unused, for: A.example.com, reason: Redirects.");
    assert_says(json!(findings(&desk)), "nothing in the pack uses b.example.com");
    assert_eq!(findings(&desk).len(), 1);
    assert_says(desk.ok("build").err, "warning[host_unused]");
    desk.run("lint --strict").expect(1);

    let desk = allowing("rule: effect_mismatch, reason: It is fine.");
    desk.edit(ACTION, "method: GET", "method: DELETE");
    assert_eq!(found(&desk), ["effect_mismatch", "host_unused", "host_unused", "allow_invalid"]);
}

#[test]
fn findings_come_as_text_sarif_and_github_annotations() {
    let desk = Desk::new();
    desk.ok("init a,b%c --name com.example/tracker");
    desk.edit("a,b%c/pack.yaml", "title: \"", "\"x\\n::error::[y]\": 1\ntitle: \"");

    let text = desk.run("lint a,b%c/pack.yaml").expect(1).out;
    assert!(
        text.starts_with(
            "error[key_unknown]: unknown key `x\\n::error::[y]`\n --> a,b%c/pack.yaml:5:1\n"
        ),
        "{text}"
    );

    let annotations = desk.run("lint a,b%c --format github").expect(1).out;
    assert_eq!(annotations.lines().count(), 1);
    assert_says(
        annotations,
        "::error file=a%2Cb%25c/pack.yaml,line=5,col=1,title=key_unknown::unknown key `x%0A::error",
    );

    let sarif = desk.run("lint a,b%c --format sarif").expect(1).document();
    let (run, result) = (&sarif["runs"][0], &sarif["runs"][0]["results"][0]);
    let location = json!({ "artifactLocation": { "uri": "a%2Cb%25c/pack.yaml" }, "region": { "startLine": 5, "startColumn": 1 } });
    assert_eq!(
        json!([sarif["version"], result["level"], result["locations"][0]["physicalLocation"]]),
        json!(["2.1.0", "error", location])
    );
    assert!(
        run["tool"]["driver"]["rules"]
            .as_array()
            .unwrap()
            .iter()
            .any(|rule| rule["id"] == result["ruleId"])
    );
}
