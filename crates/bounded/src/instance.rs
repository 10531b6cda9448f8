//! The value under validation, as the `jsonschema` crate reads it: a tree or JSON text, with each read metered.

use std::borrow::Cow;

use either::Either::{self, Left, Right};
use either::for_both;
use jsonschema::JsonType;
use jsonschema::json::{
    Array, Json, JsonText, JsonTextDocument, JsonTextNode, Node, NodeIdentity, Object, SerdeJson,
};
use serde_json::{Number, Value};

use crate::meter::{STEPS_PER_CHECK, count_name, count_steps};

/// About the memory of one value, without its text.
const VALUE_BYTES: usize = 64;

/// Returns about how much memory `value` takes, or `None` if that is over `max_bytes`. The time is linear in the result.
pub fn estimate_size(value: &Value, max_bytes: usize) -> Option<usize> {
    fn subtract_size(value: &Value, remaining: usize) -> Option<usize> {
        let remaining = remaining.checked_sub(VALUE_BYTES)?;
        match value {
            Value::String(text) => remaining.checked_sub(text.len()),
            Value::Array(items) => {
                items.iter().try_fold(remaining, |remaining, item| subtract_size(item, remaining))
            }
            Value::Object(members) => {
                members.iter().try_fold(remaining, |remaining, (name, member)| {
                    subtract_size(member, remaining.checked_sub(name.len())?)
                })
            }
            _ => Some(remaining),
        }
    }
    subtract_size(value, max_bytes).map(|remaining| max_bytes - remaining)
}

/// JSON text that can be validated in place, in a fraction of a tree's memory.
pub struct Document<'a>(JsonTextDocument<'a>);

impl<'a> Document<'a> {
    /// About the memory that it takes for each value in the text.
    pub const BYTES_PER_VALUE: usize = 72;

    /// Returns `None` unless `text` is one JSON object.
    pub fn parse_object(text: &'a [u8]) -> Option<Self> {
        JsonText::parse(text)
            .ok()
            .filter(|document| document.root().as_object().is_some())
            .map(Self)
    }

    /// Returns a copy of the member `name`.
    pub fn get_member(&self, name: &str) -> Option<Value> {
        Some(self.0.root().as_object()?.get(&name.into())?.to_value().into_owned())
    }

    pub(crate) fn get_root(&self) -> Instance<'_> {
        Instance(Right(self.0.root()))
    }
}

pub struct Metered;

#[derive(Clone, Copy)]
pub struct Instance<'a>(Either<&'a Value, JsonTextNode<'a>>);

type TreeObject<'a> = <&'a Value as Node<'a, SerdeJson>>::Object;
type TextObject<'a> = <JsonTextNode<'a> as Node<'a, JsonText>>::Object;
type TextArray<'a> = <JsonTextNode<'a> as Node<'a, JsonText>>::Array;

pub struct InstanceObject<'a>(Either<TreeObject<'a>, TextObject<'a>>);
pub struct InstanceArray<'a>(Either<&'a [Value], TextArray<'a>>);
pub struct Members<'a>(
    Either<serde_json::map::Iter<'a>, <TextObject<'a> as Object<'a, JsonText>>::MembersIter>,
);
pub struct Elements<'a>(
    Either<std::slice::Iter<'a, Value>, <TextArray<'a> as Array<'a, JsonText>>::ElementsIter>,
);

impl<'a> From<&'a Value> for Instance<'a> {
    fn from(value: &'a Value) -> Self {
        Self(Left(value))
    }
}

impl Json for Metered {
    type Node<'a> = Instance<'a>;
    type PreparedKey = String;
    type StringBuffer = ();

    const KEYS_PER_LOOKUP: usize = SerdeJson::KEYS_PER_LOOKUP;
    const ACYCLIC: bool = true;

    fn prepare_key(key: &str) -> String {
        key.into()
    }

    fn with_string_node<T>(
        buffer: &mut (),
        text: &str,
        visit: impl FnOnce(Instance<'_>) -> T,
    ) -> T {
        SerdeJson::with_string_node(buffer, text, |value| visit(value.into()))
    }
}

/// Counts one step, and calls the method on whichever representation the instance has.
macro_rules! read {
    ($instance:ident.$method:ident($($argument:expr),*)) => {{
        count_steps(1);
        match &$instance.0 {
            Left(tree) => Node::<SerdeJson>::$method(tree, $($argument),*),
            Right(text) => text.$method($($argument),*),
        }
    }};
}

impl<'a> Node<'a, Metered> for Instance<'a> {
    type Object = InstanceObject<'a>;
    type Array = InstanceArray<'a>;
    type Number = Number;

    fn as_object(&self) -> Option<InstanceObject<'a>> {
        count_steps(1);
        self.0
            .either(|tree| tree.as_object().map(Left), |text| text.as_object().map(Right))
            .map(InstanceObject)
    }

    fn as_array(&self) -> Option<InstanceArray<'a>> {
        count_steps(1);
        self.0
            .either(
                |tree| tree.as_array().map(|items| Left(&items[..])),
                |text| text.as_array().map(Right),
            )
            .map(InstanceArray)
    }

    fn as_string(&self) -> Option<Cow<'a, str>> {
        read!(self.as_string()).inspect(|text| count_steps(text.len() / VALUE_BYTES))
    }

    fn as_number(&self) -> Option<Number> {
        count_steps(1);
        self.0.either(|tree| tree.as_number().cloned(), |text| text.as_number())
    }

    fn as_boolean(&self) -> Option<bool> {
        read!(self.as_boolean())
    }

    fn is_null(&self) -> bool {
        read!(self.is_null())
    }

    fn json_type(&self) -> JsonType {
        read!(self.json_type())
    }

    fn string_length(&self) -> Option<u64> {
        read!(self.string_length()).inspect(|length| count_steps(*length as usize / VALUE_BYTES))
    }

    fn equals_value(&self, expected: &Value) -> bool {
        read!(self.equals_value(expected))
    }

    fn to_value(&self) -> Cow<'a, Value> {
        // The library goes on to compare it with each member of an `enum`.
        count_steps(STEPS_PER_CHECK);
        read!(self.to_value())
    }

    fn identity(&self) -> Option<NodeIdentity> {
        read!(self.identity())
    }
}

impl<'a> Object<'a, Metered> for InstanceObject<'a> {
    type Node = Instance<'a>;
    type MemberName = Cow<'a, str>;
    type MembersIter = Members<'a>;

    fn len(&self) -> usize {
        for_both!(&self.0, object => object.len())
    }

    fn get(&self, key: &String) -> Option<Instance<'a>> {
        // A lookup in text walks the object.
        count_steps(self.0.as_ref().either(|_| 1, |text| 1 + text.len() / 16));
        let member = match &self.0 {
            Left(tree) => Object::<SerdeJson>::get(tree, key).map(Left),
            Right(text) => text.get(key).map(Right),
        };
        member.map(Instance)
    }

    fn members(&self) -> Members<'a> {
        Members(self.0.as_ref().map_either(|tree| (*tree).iter(), Object::members))
    }
}

impl<'a> Array<'a, Metered> for InstanceArray<'a> {
    type Node = Instance<'a>;
    type ElementsIter = Elements<'a>;

    fn len(&self) -> usize {
        for_both!(&self.0, array => array.len())
    }

    fn elements(&self) -> Elements<'a> {
        Elements(self.0.as_ref().map_either(|tree| (*tree).iter(), Array::elements))
    }

    fn is_unique(&self) -> bool {
        count_steps(STEPS_PER_CHECK);
        self.0.as_ref().either(Array::<SerdeJson>::is_unique, Array::is_unique)
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = (Cow<'a, str>, Instance<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let (name, member) = match &mut self.0 {
            Left(tree) => tree.next().map(|(name, member)| (name.into(), Left(member)))?,
            Right(text) => text.next().map(|(name, member)| (name, Right(member)))?,
        };
        count_name(&name);
        Some((name, Instance(member)))
    }
}

impl<'a> Iterator for Elements<'a> {
    type Item = Instance<'a>;

    fn next(&mut self) -> Option<Instance<'a>> {
        count_steps(1);
        self.0
            .as_mut()
            .either(|tree| tree.next().map(Left), |text| text.next().map(Right))
            .map(Instance)
    }
}
