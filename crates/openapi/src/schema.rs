//! A description's schemas, as JSON Schema 2020-12.

use std::collections::BTreeSet;

use pack_format::text::quoted;
use serde_json::{Map, Value, json};

use crate::document::Node;
use crate::prose;
use crate::shape::{data, family, is_withheld, typed, types};
use crate::shared::{Mode, Shared};

/// Keeps a file within the format's limit on nesting.
const MAX_LEVELS: usize = 24;
const COUNTS: [&str; 8] = [
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "minContains",
    "maxContains",
    "minProperties",
    "maxProperties",
];
const CHILDREN: [&str; 9] = [
    "contains",
    "propertyNames",
    "not",
    "if",
    "then",
    "else",
    "unevaluatedItems",
    "unevaluatedProperties",
    "contentSchema",
];

pub struct Converter<'a, 'd> {
    pub shared: &'a mut Shared<'d>,
    pub mode: Mode,
}

impl<'d> Converter<'_, 'd> {
    pub fn convert(&mut self, schema: Node<'d>) -> Value {
        self.at_level(schema, 0)
    }

    fn at_level(&mut self, schema: Node<'d>, level: usize) -> Value {
        match schema.value {
            Value::Bool(flag) => return (*flag).into(),
            Value::Object(_) if level <= MAX_LEVELS => {}
            _ => return json!({}),
        }
        let mut out = Map::new();
        match schema.target() {
            Some(Ok(target)) => out = self.shared.refer_to(target, self.mode),
            Some(Err(why)) => {
                self.shared.note(format!("a schema accepts anything, because we {why}"))
            }
            None => {}
        }
        // Before 3.1 what stands beside a `$ref` has no effect, though authors mean these two.
        if schema.value.get("$ref").is_none() || self.shared.heeds_siblings(schema) {
            constraints(schema, &mut out);
            if let Some(pattern) = schema.text("pattern") {
                out["pattern"] = self.convert_pattern(pattern).into();
            }
            self.children(schema, level + 1, &mut out);
        }
        if schema.is("nullable") || schema.is("x-nullable") {
            out = or_null(out);
        }
        self.annotated(schema, out).into()
    }

    fn convert_pattern(&mut self, pattern: &str) -> String {
        let Some(intended) = pack_check::parse_regex_literal(pattern) else {
            return pattern.into();
        };
        self.shared.note(format!(
            "the pattern {} is read as a regular-expression literal, without its slashes",
            quoted(pattern)
        ));
        intended
    }

    /// A default is only told of. A node would send it, and so undo a setting that the caller left alone.
    fn annotated(&self, schema: Node, mut out: Map<String, Value>) -> Map<String, Value> {
        let mut description = schema.text("description").map(prose::tidy).unwrap_or_default();
        let default = &schema.value["default"];
        if !default.is_null() {
            description = prose::followed_by(
                &description,
                &format!("By default: {}.", prose::tidy(&data(default).to_string())),
            );
        }
        if !description.is_empty() {
            out.shift_insert(
                out.keys()
                    .take_while(|it| matches!(it.as_str(), "$ref" | "type" | "format"))
                    .count(),
                "description".into(),
                description.into(),
            );
        }
        out.extend(schema.is("deprecated").then(|| ("deprecated".into(), true.into())));
        out
    }

    fn children(&mut self, schema: Node<'d>, level: usize, out: &mut Map<String, Value>) {
        let (mode, get) = (self.mode, |keyword| schema.get(keyword));
        let inherited = get("allOf").present().map_or(vec![schema], |_| family(&[schema]));
        let properties = inherited.iter().flat_map(|it| it.get("properties").members());
        let withheld = BTreeSet::from_iter(
            properties.filter(|(_, it)| is_withheld(*it, mode)).map(|(name, _)| name),
        );
        let flagged = get("properties")
            .members()
            .into_iter()
            .filter(|(_, it)| it.value["required"] == true)
            .map(|(name, _)| name);
        let required = BTreeSet::from_iter(
            get("required").texts().chain(flagged).filter(|name| !withheld.contains(name)),
        );
        let mut put = |keyword: &str, value: Value| {
            let is_empty = value.as_array().is_some_and(Vec::is_empty)
                || value.as_object().is_some_and(Map::is_empty) && keyword.ends_with("ies");
            out.extend(
                (!is_empty || keyword == "unevaluatedProperties").then(|| (keyword.into(), value)),
            );
        };
        put("required", required.into_iter().collect());
        // A service adds to its replies without notice, and that must not fail a call.
        let is_tolerated = |keyword: &str, it: Node| {
            mode != Mode::Input && keyword.ends_with("Properties") && *it.value == false
        };
        for keyword in ["additionalProperties"].into_iter().chain(CHILDREN) {
            if let Some(child) = get(keyword).present().filter(|it| !is_tolerated(keyword, *it)) {
                put(keyword, self.at_level(child, level));
            }
        }
        for keyword in ["properties", "patternProperties", "dependentSchemas"] {
            let members = get(keyword)
                .members()
                .into_iter()
                .filter(|(name, _)| keyword != "properties" || !withheld.contains(name));
            let members = Map::from_iter(members.map(|(name, it)| {
                let name = if keyword == "patternProperties" {
                    self.convert_pattern(name)
                } else {
                    name.into()
                };
                (name, self.at_level(it, level))
            }));
            if !members.is_empty() {
                put(keyword, members.into());
            }
        }
        let mut all =
            |list: Node<'d>| Vec::from_iter(list.items().map(|it| self.at_level(it, level)));
        // Vendors' variants overlap, and rely on a discriminator that JSON Schema does not have.
        let (mut parts, unions) = (all(get("allOf")), [all(get("oneOf")), all(get("anyOf"))]);
        let (leading, rest) = if get("items").value.is_array() {
            (all(get("items")), get("additionalItems"))
        } else {
            (all(get("prefixItems")), get("items"))
        };
        for part in &mut parts {
            part.get_mut("required").and_then(Value::as_array_mut).into_iter().for_each(|names| {
                names.retain(|it| it.as_str().is_none_or(|it| !withheld.contains(it)))
            });
        }
        let mut unions = unions.into_iter().filter(|it| !it.is_empty());
        put("anyOf", unions.next().unwrap_or_default().into());
        put("allOf", parts.into_iter().chain(unions.map(|it| json!({ "anyOf": it }))).collect());
        put("prefixItems", leading.into());
        if rest.present().is_some() || types(schema).contains(&"array") {
            put("items", self.at_level(rest, level));
        }
    }
}

fn constraints(schema: Node, out: &mut Map<String, Value>) {
    let (value, types) = (schema.value, types(schema));
    let mut put =
        |keyword: &str, value: Option<Value>| out.extend(value.map(|it| (keyword.into(), it)));
    put(
        "type",
        if types.len() > 1 {
            Some(types.clone().into())
        } else {
            types.first().map(|it| (*it).into())
        },
    );
    for keyword in ["format", "pattern", "contentEncoding", "contentMediaType"] {
        put(keyword, schema.text(keyword).map(Value::from));
    }
    let listed = value["enum"].as_array().filter(|all| !all.is_empty());
    put("enum", listed.and_then(|all| all.iter().map(|it| typed(it, schema)).collect()));
    put("const", value.get("const").and_then(|it| typed(it, schema)));
    let number = |keyword| {
        Some(data(
            &value[keyword].as_str().map_or(Some(value[keyword].clone()), |it| it.parse().ok())?,
        ))
        .filter(Value::is_number)
    };
    for (bound, exclusive) in [("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")] {
        put(if schema.is(exclusive) { exclusive } else { bound }, number(bound));
        put(exclusive, number(exclusive));
    }
    put("multipleOf", number("multipleOf"));
    COUNTS.into_iter().for_each(|keyword| put(keyword, number(keyword).filter(Value::is_u64)));
    put("uniqueItems", schema.is("uniqueItems").then_some(true.into()));
    put("dependentRequired", value.get("dependentRequired").map(data));
}

fn or_null(mut schema: Map<String, Value>) -> Map<String, Value> {
    if ["$ref", "allOf", "const", "not", "if"].iter().any(|keyword| schema.contains_key(*keyword)) {
        return Map::from_iter([("anyOf".into(), json!([schema, { "type": "null" }]))]);
    }
    for (keyword, null) in
        [("type", json!("null")), ("enum", Value::Null), ("anyOf", json!({ "type": "null" }))]
    {
        if let Some(value) = schema.get_mut(keyword) {
            let mut all = value.as_array().cloned().unwrap_or_else(|| vec![value.clone()]);
            all.extend((!all.contains(&null)).then_some(null));
            *value = all.into();
        }
    }
    schema
}
