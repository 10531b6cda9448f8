//! XML as JSON.
//!
//! An element with only text is that text. Any other is an object of its children by local name, its
//! attributes as `@name`, and its text as `#text`. A child that repeats is a list. No DTD is read.

use encoding_rs::Encoding;
use pack_format::json::MAX_NESTING;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value};

type Failure = Box<dyn std::error::Error>;

#[derive(Default)]
struct Element {
    name: String,
    members: Map<String, Value>,
    text: String,
}

pub fn declared_encoding(xml: &[u8]) -> Option<&'static Encoding> {
    let Event::Decl(declaration) = Reader::from_reader(xml).read_event().ok()? else { return None };
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()).map(Encoding::output_encoding)
}

/// The elements that `lists` names are lists even where there is only one.
pub fn to_json(xml: &str, lists: &[String]) -> Result<Value, Failure> {
    let (mut reader, mut present, mut outer) =
        (Reader::from_str(xml), Element::default(), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event()? {
            Event::Start(_) if outer.len() >= MAX_NESTING / 2 => {
                return Err("it is nested too deeply".into());
            }
            Event::Start(tag) => outer.push(std::mem::replace(&mut present, Element::open(&tag)?)),
            Event::End(_) => {
                let child =
                    std::mem::replace(&mut present, outer.pop().ok_or("a tag closes nothing")?);
                present.add(child, lists);
            }
            Event::Text(text) => present.text.push_str(&text.xml10_content()),
            Event::CData(text) => present.text.push_str(&text.xml10_content()),
            Event::GeneralRef(name) => present.text.push_str(&entity(&name)?),
            Event::Eof if outer.is_empty() && !present.members.is_empty() => {
                return Ok(present.members.into());
            }
            Event::Eof => return Err("it ends before its root element does".into()),
            _ => {}
        }
    }
}

fn entity(name: &BytesRef) -> Result<String, Failure> {
    Ok(quick_xml::escape::unescape(&format!("&{};", name.xml10_content()))?.into_owned())
}

impl Element {
    fn open(tag: &BytesStart) -> Result<Self, Failure> {
        let mut element =
            Self { name: tag.local_name().into_inner().to_owned(), ..Self::default() };
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            if attribute.key.as_namespace_binding().is_none() {
                let name = format!("@{}", attribute.key.local_name().into_inner());
                element
                    .members
                    .insert(name, attribute.normalized_value(XmlVersion::Implicit1_0)?.into());
            }
        }
        Ok(element)
    }

    fn add(&mut self, Self { name, mut members, text }: Self, lists: &[String]) {
        let value = match members.is_empty() {
            true => text.into(),
            false => {
                members
                    .extend((!text.trim().is_empty()).then(|| ("#text".to_owned(), text.into())));
                Value::Object(members)
            }
        };
        match self.members.get_mut(&name) {
            Some(Value::Array(siblings)) => siblings.push(value),
            Some(sibling) => *sibling = vec![sibling.take(), value].into(),
            None if lists.contains(&name) => _ = self.members.insert(name, vec![value].into()),
            None => _ = self.members.insert(name, value),
        }
    }
}
