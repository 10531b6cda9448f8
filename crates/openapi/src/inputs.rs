//! An action's inputs: their names, their schemas, and the templates that write them into a request.

use std::collections::HashSet;

use pack_format::Name;
use serde_json::{Map, Value, json};

use crate::names::{Names, with_hash, without_accents, words};
use crate::operation::{Field, Place};
use crate::path::Path;
use crate::prose;
use crate::shape::{Kind, data, is_nullable, kind};
use crate::shared::{Mode, Shared};

/// CEL cannot have these after a dot.
const RESERVED: &str = "as break const continue else false for function if import in let loop namespace null package return true var void while";

pub struct Input<'d> {
    pub field: Field<'d>,
    pub name: String,
    /// In place of the field's own, for a file or a body of text.
    pub schema: Option<Value>,
    /// A required parameter's default is filled in, since the service will not do it.
    default: Option<Value>,
}

/// Names that model providers accept. Of two fields with one name, that of the earlier place keeps it.
pub fn named<'d>(
    mut fields: Vec<Field<'d>>,
    path: &Path,
    action: &Name,
    names: &mut Names,
) -> Vec<Input<'d>> {
    fields.sort_by_key(|it| (it.place, !it.is_required, it.name));
    let mut claimed = HashSet::new();
    let wish = |field: &Field| {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let plain = match field.place {
            Place::Header => words(field.name).join("_"),
            _ => Vec::from_iter(
                without_accents(field.name).split(|c| !is_plain(c)).filter(|it| !it.is_empty()),
            )
            .join("_"),
        };
        let place = format!("{:?}", field.place).to_lowercase();
        let own = if plain == field.name && claimed.insert(plain.clone()) {
            plain.clone()
        } else {
            String::new()
        };
        let placed = format!("{place}_{plain}").trim_end_matches('_').to_owned();
        let hashed = with_hash(&placed, field.name, '_');
        // A path's parameters can be renamed freely.
        let key = path.position(field).map_or(field.name.into(), |at| at.to_string());
        (format!("{place} {key}"), [own, plain, placed, hashed])
    };
    let names = names.give(&format!("inputs of {action}"), fields.iter().map(wish).collect(), &[]);
    let input = |(field, name): (Field<'d>, _)| {
        let has_default = field.is_required && field.place != Place::Body;
        let default = has_default.then(|| field.default()).flatten();
        Input { field, name, schema: None, default }
    };
    fields.into_iter().zip(names).map(input).collect()
}

pub fn schema<'d>(inputs: &[Input<'d>], shared: &mut Shared<'d>) -> Value {
    let required = Vec::from_iter(
        inputs.iter().filter(|it| it.field.is_required && it.default.is_none()).map(|it| &it.name),
    );
    let mut root = json!({ "type": "object" });
    if !required.is_empty() {
        root["required"] = json!(required);
    }
    root["additionalProperties"] = false.into();
    root["properties"] = inputs.iter().map(|it| (&it.name, it.property(shared))).collect();
    root
}

impl<'d> Input<'d> {
    fn property(&self, shared: &mut Shared<'d>) -> Value {
        let mut all = Vec::from_iter(
            self.field
                .schemas
                .iter()
                .filter(|_| self.schema.is_none())
                .map(|it| shared.converter(Mode::Input).convert(*it)),
        );
        all.dedup();
        let mut keywords = match self
            .schema
            .clone()
            .or_else(|| if all.len() > 1 { Some(json!({ "allOf": all })) } else { all.pop() })
        {
            Some(Value::Object(keywords)) => keywords,
            Some(Value::Bool(false)) => return false.into(),
            _ => Map::new(),
        };
        let rules = self.field.rules;
        let inner = keywords.get("description").and_then(Value::as_str).unwrap_or_default();
        let outer = rules.text("description").or(self
            .schema
            .as_ref()
            .and(self.field.schemas.first())
            .and_then(|it| it.text("description")));
        if let Some(outer) = outer.map(prose::tidy).filter(|outer| !inner.contains(outer)) {
            keywords.insert(
                "description".into(),
                if inner.is_empty() || outer.contains(inner) {
                    outer
                } else {
                    prose::followed_by(&outer, inner)
                }
                .into(),
            );
        }
        let example = self
            .field
            .schemas
            .iter()
            .chain([&rules])
            .map(|it| &it.value["example"])
            .find(|it| it.is_string() || it.is_number());
        if let Some(example) =
            example.filter(|_| self.schema.is_none() && !keywords.contains_key("enum"))
        {
            keywords.insert("examples".into(), json!([data(example)]));
        }
        keywords.extend(rules.is("deprecated").then(|| ("deprecated".into(), true.into())));
        keywords.extend(self.default.clone().map(|default| ("default".into(), default)));
        keywords.into()
    }

    /// CEL for its value, which is an optional unless it is required.
    pub fn read(&self) -> String {
        let (name, optional) = (&self.name, if self.field.is_required { "" } else { "?" });
        match name.starts_with(|c: char| c.is_ascii_digit())
            || RESERVED.split(' ').any(|it| it == name)
        {
            true => format!("inputs[{optional}'{name}']"),
            false => format!("inputs.{optional}{name}"),
        }
    }

    /// CEL for what `change` makes of its value.
    pub fn changed(&self, change: impl Fn(&str) -> String) -> String {
        match (self.field.is_required, change("it")) {
            (_, same) if same == "it" => self.read(),
            (false, changed) if is_nullable(&self.field.schemas) => {
                format!("{}.optMap(it, {changed})", self.unless_null())
            }
            (true, _) => change(&self.read()),
            (false, changed) => format!("{}.optMap(it, {changed})", self.read()),
        }
    }

    /// CEL for an optional input, where null counts as absent.
    fn unless_null(&self) -> String {
        match !self.field.is_required && is_nullable(&self.field.schemas) {
            true => format!(
                "{}.optFlatMap(it, it == null ? optional.none() : optional.of(it))",
                self.read()
            ),
            false => self.read(),
        }
    }

    pub fn explodes(&self) -> bool {
        self.style().1
    }

    pub fn kind(&self) -> Kind {
        kind(&self.field.schemas)
    }

    /// OpenAPI's style and whether it explodes, which Swagger says with `collectionFormat`.
    fn style(&self) -> (&str, bool) {
        let Field { rules, place, .. } = self.field;
        let usual = if matches!(place, Place::Path | Place::Header) { "simple" } else { "form" };
        if rules.root().get("swagger").present().is_none() {
            let style = rules.text("style").unwrap_or(usual);
            return (style, rules.value["explode"].as_bool().unwrap_or(style == "form"));
        }
        match rules.text("collectionFormat") {
            Some("multi") => (usual, true),
            Some("ssv") => ("spaceDelimited", false),
            Some("tsv") => ("tabDelimited", false),
            Some("pipes") => ("pipeDelimited", false),
            _ => (usual, false),
        }
    }

    /// Whether it is sent as JSON text. In a form an object is, unless it has a style.
    fn is_json(&self) -> bool {
        let rules = self.field.rules;
        let named = rules
            .get("content")
            .members()
            .first()
            .map(|(media, _)| *media)
            .or(rules.text("contentType"));
        let is_unstyled = rules.get("style").present().or(rules.get("explode").present()).is_none();
        named.map_or(
            self.field.place == Place::Body && self.kind() == Kind::Object,
            crate::media::is_json,
        ) && is_unstyled
    }

    /// CEL for it as one text, as a path, a header or a cookie has it.
    pub fn as_text(&self) -> String {
        let ((style, explodes), name, kind) = (self.style(), literal(self.field.name), self.kind());
        let separator = match style {
            "spaceDelimited" => " ".into(),
            "tabDelimited" => "\t".into(),
            "pipeDelimited" => "|".into(),
            "label" if explodes => ".".into(),
            "matrix" if explodes && kind == Kind::List => format!(";{}=", self.field.name),
            "matrix" if explodes => ";".into(),
            _ => ",".into(),
        };
        let (separator, pair) =
            (literal(&separator), if explodes { "'='".into() } else { literal(&separator) });
        self.changed(|it| {
            let text = match kind {
                _ if self.is_json() => format!("json.encode({it})"),
                Kind::List => format!("joined({it}, {separator})"),
                Kind::Object => {
                    format!("joined({it}.map(key, joined([key, {it}[key]], {pair})), {separator})")
                }
                _ => it.into(),
            };
            match style {
                "label" => format!("joined(['', {text}], '.')"),
                "matrix" if explodes && kind == Kind::Object => {
                    format!("joined(['', {text}], ';')")
                }
                "matrix" => format!("joined(['', joined([{name}, {text}], '=')], ';')"),
                _ => text,
            }
        })
    }

    /// How it goes in a query or a form.
    pub fn as_pairs(&self) -> Pairs {
        let name = self.field.name.to_owned();
        match (self.style(), self.kind()) {
            _ if self.is_json() => Pairs::Named(name, self.as_text()),
            (("deepObject", _), Kind::List) if !name.ends_with("[]") => {
                Pairs::Named(name + "[]", self.read())
            }
            (("deepObject", _), _)
            | (_, Kind::Plain | Kind::Any)
            | ((_, true), Kind::List | Kind::Mixed) => Pairs::Named(name, self.read()),
            (("form", false), Kind::List | Kind::Mixed) if self.field.place == Place::Query => {
                Pairs::CommaJoined(name, self.read())
            }
            (("form", false), Kind::Object) if self.field.place == Place::Query => {
                Pairs::CommaJoined(
                    name,
                    self.changed(|it| format!("{it}.map(key, [key, {it}[key]]).flatten()")),
                )
            }
            (("form", true), Kind::Object) if self.field.place == Place::Query => {
                Pairs::Spread(self.unless_null())
            }
            ((_, true), Kind::Object) => Pairs::Named(name, self.read()),
            _ => Pairs::Named(name, self.as_text()),
        }
    }
}

/// With CEL for the value.
pub enum Pairs {
    Named(String, String),
    CommaJoined(String, String),
    /// Each member is a parameter of its own.
    Spread(String),
}

pub fn template(expression: &str) -> Value {
    format!("${{{{ {expression} }}}}").into()
}

/// The description's own text, where a template may stand.
pub fn verbatim(text: &str) -> Value {
    if text.contains("${{") { template(&literal(text)) } else { text.into() }
}

/// Text as a CEL string.
pub fn literal(text: &str) -> String {
    let escape = |c: char| {
        if c.is_control() || "'\\{}".contains(c) {
            format!("\\u{:04x}", u32::from(c))
        } else {
            c.into()
        }
    };
    format!("'{}'", String::from_iter(text.chars().map(escape)))
}
