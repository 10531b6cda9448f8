//! What an action gives: its successful responses, in the shape that the runtime gives them.

use serde_json::{Value, json};

use crate::document::Node;
use crate::media::{Encoding, best, is_json_lines};
use crate::operation::Operation;
use crate::shape::{Kind, is_nullable, kind};
use crate::shared::{Mode, Shared};

#[derive(Default)]
pub struct Output {
    pub schema: Value,
    /// The `Accept` header, if it is not the pack's.
    pub accept: Option<String>,
    /// A key for `http`.
    pub reading: Option<(&'static str, &'static str)>,
    pub result: Option<Value>,
}

fn wrapped(value: Value) -> Value {
    json!({ "type": "object", "required": ["value"], "properties": { "value": value } })
}

pub fn of<'d>(operation: &Operation<'d>, shared: &mut Shared<'d>) -> Output {
    let all = operation.node.get("responses").followed().members();
    let with_status = |start: &str| {
        Vec::from_iter(
            all.iter()
                .filter(|(status, _)| status.starts_with(start))
                .map(|(status, it)| (*status, it.followed())),
        )
    };
    let (mut successes, redirects) =
        (with_status("2"), with_status("30").iter().any(|(status, _)| *status != "304"));
    if successes.is_empty() && !redirects {
        successes = with_status("default");
        successes.retain(|(_, it)| !is_for_errors(operation, *it));
    }
    let contents = Vec::from_iter(
        successes
            .iter()
            .map(|(status, it)| (*status, content(operation, *it).filter(|_| *status != "204"))),
    );
    let any = json!({ "type": "object" });
    match contents.iter().filter_map(|(_, it)| *it).min_by_key(|(encoding, ..)| *encoding) {
        _ if operation.method == "HEAD" => Output {
            schema: json!({ "type": "object", "required": ["headers"], "properties": { "headers": { "type": "object" } } }),
            result: Some(json!({ "headers": "${{ response.headers }}" })),
            ..Output::default()
        },
        // The address is often on a host that the description does not name.
        None if redirects => Output {
            schema: json!({ "type": "object", "properties": { "location": { "type": ["string", "null"], "description": "Where the service redirects to." } } }),
            reading: Some(("redirects", "manual")),
            ..Output::default()
        },
        None => Output { schema: any, ..Output::default() },
        Some((encoding, media, _)) => {
            let accept = Some(media.to_owned()).filter(|it| {
                it != "application/json" && (encoding != Encoding::Json || !it.contains('*'))
            });
            let text = |name, description| Output {
                schema: wrapped(json!({ "type": "string", "description": description })),
                reading: Some(("response_type", name)),
                ..Output::default()
            };
            let output = match encoding {
                // Descriptions give the schema of a line, of the list or of the text, so none is enforced.
                _ if is_json_lines(media) => Output {
                    schema: json!({ "type": "object", "properties": { "value": { "type": "array", "description": "One value for each line." } } }),
                    ..Output::default()
                },
                Encoding::Json => of_json(&contents, shared),
                Encoding::Text if media.contains("xml") => {
                    Output { schema: any, ..Output::default() }
                }
                Encoding::Text | Encoding::Form => text("text", "The reply's text."),
                _ => text("bytes", "The reply's contents, in base64."),
            };
            Output { accept, ..output }
        }
    }
}

/// A `default` response may be the only success, or every failure.
fn is_for_errors<'d>(operation: &Operation<'d>, response: Node<'d>) -> bool {
    let schema =
        content(operation, response).and_then(|(.., about)| about.get("schema").text("$ref"));
    let said = [response.text("description"), schema]
        .map(Option::unwrap_or_default)
        .concat()
        .to_lowercase();
    ["error", "exception", "fail", "problem"].iter().any(|word| said.contains(word))
}

type Content<'d> = (Encoding, &'d str, Node<'d>);

fn content<'d>(operation: &Operation<'d>, response: Node<'d>) -> Option<Content<'d>> {
    if response.get("schema").present().is_none() {
        return best(
            response
                .get("content")
                .members()
                .into_iter()
                .map(|(media, about)| (media, about.followed())),
        );
    }
    let produces = Vec::from_iter(operation.inherited("produces").texts());
    best(
        produces
            .iter()
            .copied()
            .chain(produces.is_empty().then_some("*/*"))
            .map(|media| (media, response)),
    )
}

/// The runtime gives an object as it is, nothing as `{}`, and anything else as `{value}`.
fn of_json<'d>(contents: &[(&str, Option<Content<'d>>)], shared: &mut Shared<'d>) -> Output {
    let schema_of = |content: &Option<Content<'d>>| {
        content
            .filter(|(encoding, ..)| *encoding == Encoding::Json)
            .map(|(.., about)| about.get("schema"))
    };
    let is_mixed =
        contents.iter().filter_map(|(_, it)| schema_of(it)).any(|it| kind(&[it]) == Kind::Mixed);
    let mut forms = Vec::new();
    for (status, content) in contents {
        let form = match schema_of(content)
            .map(|it| (kind(&[it]), shared.converter(Mode::Output(0)).convert(it)))
        {
            Some((_, converted)) if is_mixed => converted,
            Some((Kind::Object, converted)) => converted,
            Some((Kind::List | Kind::Plain, converted)) => wrapped(converted),
            None if *status == "204" => {
                if is_mixed {
                    json!({ "type": "null" })
                } else {
                    json!({ "maxProperties": 0 })
                }
            }
            _ => json!({}),
        };
        forms.extend((!forms.contains(&form)).then_some(form));
    }
    let may_be_null = |it: Node| kind(&[it]) == Kind::Object && is_nullable(&[it]);
    if !is_mixed && contents.iter().filter_map(|(_, it)| schema_of(it)).any(may_be_null) {
        forms.push(wrapped(json!({ "type": "null" })));
    }
    let mut schema = if forms.len() == 1 { forms.remove(0) } else { json!({ "anyOf": forms }) };
    if is_mixed {
        return Output {
            schema: wrapped(schema),
            result: Some(json!({ "value": "${{ response.body }}" })),
            ..Output::default()
        };
    }
    schema.as_object_mut().map(|root| root.shift_insert(0, "type".into(), "object".into()));
    Output { schema, ..Output::default() }
}
