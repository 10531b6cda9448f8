//! A request's body: which inputs make it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use crate::document::Node;
use crate::inputs::{Input, Pairs, template, verbatim};
use crate::media::{Encoding, FORM, MediaTypes, best, essence, is_json};
use crate::operation::{Field, Operation, Place};
use crate::shape::{Kind, family, is_binary, is_file_content, is_withheld, kind, variants};
use crate::shared::Mode;

/// A body with one of these is one input, because its members cannot be judged one by one.
const JOINT_RULES: [&str; 12] = [
    "discriminator",
    "oneOf",
    "anyOf",
    "not",
    "if",
    "patternProperties",
    "propertyNames",
    "dependentRequired",
    "dependentSchemas",
    "minProperties",
    "maxProperties",
    "enum",
];

pub struct Body {
    encoding: Encoding,
    media: String,
    /// The media types that a body of bytes or text may have.
    media_types: MediaTypes,
    /// Whether it is one input, and not one for each member.
    is_whole: bool,
}

const FILENAME: &str = "filename";
const CONTENT_TYPE: &str = "content_type";

/// An input that the description does not declare, by which the caller sets one property of the input `subject`.
pub struct MetadataInput {
    subject: String,
    /// [`FILENAME`] or [`CONTENT_TYPE`].
    key: &'static str,
    pub name: String,
    pub schema: Value,
}

impl MetadataInput {
    fn to_template(&self) -> Value {
        template(&format!("inputs.{}", self.name))
    }
}

fn items_of<'d>(schemas: &[Node<'d>]) -> Vec<Node<'d>> {
    family(schemas).into_iter().filter_map(|it| it.get("items").present()).collect()
}

fn is_file(field: &Field) -> bool {
    is_one_file(field) || is_binary(&items_of(&field.schemas))
}

/// In 3.1 a file may have no schema, and only a media type.
fn is_one_file(field: &Field) -> bool {
    let is_bytes = |media| Encoding::of(media, field.rules) == Encoding::Bytes;
    is_binary(&field.schemas)
        || kind(&field.schemas) == Kind::Any
            && field.rules.text("contentType").is_some_and(is_bytes)
}

impl Body {
    /// Adds its fields to `fields`, which already has Swagger's form parameters.
    pub fn of<'d>(
        operation: &Operation<'d>,
        parameters: &[Node<'d>],
        fields: &mut Vec<Field<'d>>,
    ) -> Result<Option<Self>, String> {
        let consumes = Vec::from_iter(operation.inherited("consumes").texts());
        if fields.iter().any(|it| it.place == Place::Body) {
            let is_multipart = fields.iter().any(is_file)
                || !consumes.iter().any(|it| essence(it) == FORM)
                    && consumes.iter().any(|it| it.starts_with("multipart/"));
            let (encoding, media) = if is_multipart {
                (Encoding::Multipart, "multipart/form-data")
            } else {
                (Encoding::Form, FORM)
            };
            return Ok(Some(Self {
                encoding,
                media: media.into(),
                media_types: MediaTypes::parse([]),
                is_whole: false,
            }));
        }
        let in_swagger = parameters.iter().find(|it| it.text("in") == Some("body"));
        let request = in_swagger.copied().map_or_else(
            || {
                operation
                    .node
                    .get("requestBody")
                    .resolved()
                    .map_err(|why| format!("its body is unknown: we {why}"))
            },
            Ok,
        )?;
        let declared: Vec<_> = match in_swagger {
            Some(_) if consumes.is_empty() && is_file_content(request.get("schema")) => {
                vec![("application/octet-stream", request)]
            }
            Some(_) if consumes.is_empty() => vec![("application/json", request)],
            Some(_) => consumes.iter().map(|media| (*media, request)).collect(),
            None => request
                .get("content")
                .members()
                .into_iter()
                .map(|(media, about)| (media, about.followed()))
                .collect(),
        };
        let Some((encoding, media, about)) = best(declared.iter().copied()) else {
            return Ok(None);
        };
        let is_alternative =
            |(other, about): &&(&str, Node)| Encoding::of(other, about.get("schema")) == encoding;
        let alternatives =
            BTreeSet::from_iter(declared.iter().filter(is_alternative).map(|(other, _)| *other));
        let is_raw = matches!(encoding, Encoding::Bytes | Encoding::Text);
        let media_types =
            MediaTypes::parse([media].into_iter().chain(alternatives).filter(|_| is_raw));
        let members = members(about, encoding);
        let is_whole = members.is_none();
        match members {
            Some(none)
                if none.is_empty() && (!request.is("required") || encoding != Encoding::Json) =>
            {
                return Ok(None);
            }
            Some(members) => fields.extend(members),
            None if encoding == Encoding::Multipart => {
                return Err("its multipart body names no parts".into());
            }
            None => fields.push(Field {
                name: "body",
                place: Place::Body,
                is_required: request.is("required"),
                schemas: vec![about.get("schema")],
                rules: request,
            }),
        }
        let is_unnamed_form = is_whole
            && encoding == Encoding::Form
            && matches!(kind(&[about.get("schema")]), Kind::Plain | Kind::List);
        Ok(Some(Self {
            encoding: if is_unnamed_form { Encoding::Text } else { encoding },
            media: media.into(),
            media_types,
            is_whole,
        }))
    }

    /// Returns the inputs that describe another input: each file's name, and any choice of media type.
    pub fn list_metadata_inputs(&self, inputs: &[Input]) -> Vec<MetadataInput> {
        let mut found = Vec::new();
        for Input { name, field, .. } in inputs.iter().filter(|it| it.field.place == Place::Body) {
            let mut add = |key, input_name: String, schema: Option<Value>| {
                let is_free = input_name.len() <= 64
                    && !input_name.starts_with(|c: char| c.is_ascii_digit())
                    && inputs.iter().all(|it| it.name != input_name);
                if let Some(schema) = schema.filter(|_| is_free) {
                    found.push(MetadataInput {
                        subject: name.clone(),
                        key,
                        name: input_name,
                        schema,
                    });
                }
            };
            if self.is_whole {
                add(
                    CONTENT_TYPE,
                    CONTENT_TYPE.into(),
                    self.media_types.build_input_schema("the body"),
                );
            } else if self.encoding == Encoding::Multipart && is_file(field) {
                let description = format!("The name that `{name}` is sent under.");
                add(
                    FILENAME,
                    format!("{name}_name"),
                    Some(json!({ "type": "string", "description": description, "default": name })),
                );
                add(
                    CONTENT_TYPE,
                    format!("{name}_content_type"),
                    get_part_types(field).build_input_schema(&format!("`{name}`")),
                );
            }
        }
        found
    }

    /// Says what stands in JSON for bytes and for text in another format.
    pub fn adapt(&self, input: &mut Input) {
        let base64 = json!({ "type": "string", "contentEncoding": "base64", "description": "The contents, in base64." });
        input.schema = match self.encoding {
            Encoding::Text if input.kind() != Kind::Plain => Some(
                json!({ "type": "string", "description": format!("The text of the body, as `{}`.", essence(&self.media)) }),
            ),
            Encoding::Bytes => Some(base64),
            Encoding::Multipart if is_one_file(&input.field) => Some(base64),
            Encoding::Multipart if is_file(&input.field) => {
                Some(json!({ "type": "array", "items": base64 }))
            }
            _ => None,
        };
    }

    /// Returns the `Content-Type` header's template, unless the runtime sends the right one by default.
    pub fn get_content_type(&self, metadata: &[MetadataInput]) -> Option<Value> {
        if let Some(input) = metadata.first().filter(|_| self.is_whole) {
            return Some(input.to_template());
        }
        let runtime_default = match self.encoding {
            Encoding::Json => "application/json",
            Encoding::Form => FORM,
            Encoding::Multipart => "multipart/form-data",
            Encoding::Bytes => "application/octet-stream",
            Encoding::Text => "",
        };
        let media = self.media_types.get_default().or(self.media.split(',').next())?.trim();
        (!media.contains('*') && essence(media) != runtime_default).then(|| verbatim(media))
    }

    /// Its key in `http`, and the value.
    pub fn document(&self, inputs: &[&Input], metadata: &[MetadataInput]) -> (&'static str, Value) {
        let pair = |it: &&Input| match it.as_pairs() {
            Pairs::Named(name, value) | Pairs::CommaJoined(name, value) => (name, template(&value)),
            Pairs::Spread(value) => (it.field.name.into(), template(&value)),
        };
        match (self.encoding, inputs.first().filter(|_| self.is_whole)) {
            (Encoding::Json, Some(whole)) => ("json", template(&whole.read())),
            (Encoding::Form, Some(whole)) => ("form", template(&whole.read())),
            (Encoding::Text, Some(whole)) => ("text", template(&whole.read())),
            (_, Some(whole)) => {
                ("bytes", template(&whole.changed(|it| format!("base64.decode({it})"))))
            }
            (Encoding::Json, None) => {
                ("json", inputs.iter().map(|it| (it.field.name, template(&it.read()))).collect())
            }
            (Encoding::Form, None) => ("form", inputs.iter().map(pair).collect()),
            (_, None) => ("multipart", inputs.iter().map(|it| part(it, metadata)).collect()),
        }
    }
}

fn get_part_types(field: &Field) -> MediaTypes {
    let of_schema =
        || family(&field.schemas).into_iter().find_map(|it| it.text("contentMediaType"));
    MediaTypes::parse(field.rules.text("contentType").or_else(of_schema))
}

fn part(input: &Input, metadata: &[MetadataInput]) -> Value {
    let find_template = |key| {
        metadata
            .iter()
            .find(|it| it.subject == input.name && it.key == key)
            .map(MetadataInput::to_template)
    };
    let is_joined = input.kind() == Kind::List && !is_file(&input.field) && !input.explodes();
    let mut part = Map::from_iter([
        ("name".into(), verbatim(input.field.name)),
        ("value".into(), template(&if is_joined { input.as_text() } else { input.read() })),
    ]);
    if is_file(&input.field) {
        part.extend([
            ("base64".into(), true.into()),
            (FILENAME.into(), find_template(FILENAME).unwrap_or(input.name.clone().into())),
        ]);
    }
    part.extend(
        (input.field.rules.text("style") == Some("deepObject"))
            .then(|| ("brackets".into(), true.into())),
    );
    let content_type = if is_file(&input.field) {
        find_template(CONTENT_TYPE)
            .or_else(|| get_part_types(&input.field).get_default().map(verbatim))
    } else {
        let declared =
            MediaTypes::parse(input.field.rules.text("contentType").filter(|it| !it.contains('*')));
        declared.get_default().filter(|it| is_json(it) || input.kind() != Kind::List).map(verbatim)
    };
    part.extend(content_type.map(|value| (CONTENT_TYPE.into(), value)));
    part.into()
}

/// A field for each member of the body, unless it must be one input. A multipart body never can be, so it
/// takes the members of all its variants, each as optional.
fn members<'d>(about: Node<'d>, encoding: Encoding) -> Option<Vec<Field<'d>>> {
    let schema = about.get("schema");
    let own = family(&[schema]);
    let has_joint_rule = |it: &Node| {
        let is_open = it.get("additionalProperties").present().is_some_and(|it| *it.value != false);
        is_open
            || JOINT_RULES.iter().any(|keyword| it.get(keyword).present().is_some())
            || it.target().is_some_and(|it| it.is_err())
    };
    let others = match encoding {
        Encoding::Multipart => family(&Vec::from_iter(own.iter().flat_map(|it| variants(*it)))),
        Encoding::Json | Encoding::Form
            if kind(&[schema]) == Kind::Object && !own.iter().any(has_joint_rule) =>
        {
            Vec::new()
        }
        _ => return None,
    };
    let mut all = BTreeMap::<_, Vec<_>>::new();
    own.iter()
        .flat_map(|it| it.get("properties").members())
        .for_each(|(name, it)| all.entry(name).or_default().push(it));
    others
        .iter()
        .flat_map(|it| it.get("properties").members())
        .for_each(|(name, it)| _ = all.entry(name).or_insert(vec![it]));
    let is_declared =
        own.iter().any(|it| it.value["additionalProperties"] == false) || !all.is_empty();
    let required = BTreeSet::from_iter(own.iter().flat_map(|it| it.get("required").texts()));
    required.iter().for_each(|name| _ = all.entry(name).or_default());
    all.retain(|_, schemas| !schemas.iter().any(|it| is_withheld(*it, Mode::Input)));
    let field = |(name, schemas): (&'d str, Vec<Node<'d>>)| Field {
        name,
        place: Place::Body,
        is_required: required.contains(name)
            || schemas.iter().any(|it| it.value["required"] == true),
        schemas,
        rules: about.get("encoding").get(name),
    };
    is_declared.then(|| all.into_iter().map(field).collect())
}
