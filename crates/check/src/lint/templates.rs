//! Finds the templates of an action.

use pack_format::trigger::Part;
use pack_format::{Action, ErrorRule, Http, Json, Location, json};
use pack_template::{Expression, Read, SyntaxError, Template};

use super::PackView;
use crate::address::Address;

/// A string in a place that takes a template, which holds one or looks as if it meant to.
pub struct TemplateSite {
    pub at: Location,
    pub parsed: Result<Template, SyntaxError>,
    /// Whether it is evaluated after the response has arrived.
    pub sees_response: bool,
    /// Whether it is evaluated after the last page has.
    pub sees_pages: bool,
    /// Those that it has as part of a trigger.
    pub variables: &'static [&'static str],
}

impl TemplateSite {
    /// The action's own, and those of the pack's defaults that it uses.
    pub fn all_of(
        pack: &PackView,
        at: &Location,
        action: &Action,
        addresses: &[Option<Address>],
    ) -> Vec<Self> {
        let mut sites = Sites { found: Vec::new(), sees_response: false, sees_pages: false };
        if let Some(http) = &action.http {
            addresses
                .iter()
                .flatten()
                .for_each(|Address { text, at }| sites.text(|| at.clone(), text));
            sites.headers(&pack.at.at("http"), &pack.pack.manifest.http.headers);
            sites.request(&at.at("http"), http);
            sites.sees_response = true;
            sites.response(&at.at("http"), http);
            let defaults = &pack.pack.manifest.http;
            let inherited = [
                ("success", &defaults.success, &http.success),
                ("error", &defaults.error, &http.error),
            ];
            let inherited = inherited.into_iter().filter(|(.., own)| own.is_none());
            sites.texts(&pack.at.at("http"), inherited.map(|(key, default, _)| (key, default)));
            sites.error_rules(&at.at("http"), &http.errors);
        }
        if action.http.is_some() || action.js.is_some() {
            let sees_response = std::mem::replace(&mut sites.sees_response, true);
            sites.error_rules(&pack.at.at("http"), &pack.pack.manifest.http.errors);
            sites.sees_response = sees_response;
        }
        sites.sees_pages = action.http.as_ref().is_some_and(|http| http.paginate.is_some());
        action.result.iter().for_each(|result| sites.value(&at.at("result"), result));
        sites.found
    }

    pub fn of_part(
        trigger: &Location,
        Part { pointer, value, variables, after }: Part,
    ) -> Vec<Self> {
        let sees_pages = after.is_some_and(|http| http.paginate.is_some());
        let mut sites = Sites { found: Vec::new(), sees_response: after.is_some(), sees_pages };
        sites.value(&trigger.below(&pointer), &Json::from(&value));
        sites.found.into_iter().map(|site| Self { variables, ..site }).collect()
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        self.parsed.iter().flat_map(Template::expressions)
    }

    pub fn reads(&self) -> impl Iterator<Item = Read<'_>> {
        self.expressions().flat_map(|expression| expression.uses().reads)
    }
}

struct Sites {
    found: Vec<TemplateSite>,
    sees_pages: bool,
    sees_response: bool,
}

impl Sites {
    fn text(&mut self, at: impl FnOnce() -> Location, text: &str) {
        if Template::is_in(text) || text.contains("inputs.") || text.contains("response.") {
            let (parsed, sees_response) = (Template::parse(text), self.sees_response);
            self.found.push(TemplateSite {
                at: at(),
                parsed,
                sees_response,
                sees_pages: self.sees_pages,
                variables: &[],
            });
        }
    }

    fn texts<'t>(
        &mut self,
        at: &Location,
        texts: impl IntoIterator<Item = (&'t str, &'t Option<String>)>,
    ) {
        for (key, text) in texts {
            text.iter().for_each(|text| self.text(|| at.at(key), text));
        }
    }

    fn value(&mut self, at: &Location, value: &Json) {
        json::for_each_string(&value.value(), &mut |pointer, text| {
            self.text(|| at.below(pointer), text)
        });
    }

    fn headers<'t>(
        &mut self,
        http: &Location,
        headers: impl IntoIterator<Item = (&'t String, &'t String)>,
    ) {
        headers
            .into_iter()
            .for_each(|(name, value)| self.text(|| http.at("headers").at(name), value));
    }

    fn request(&mut self, at: &Location, http: &Http) {
        let Http { path, query_from, headers_from, text, bytes, .. } = http;
        self.texts(
            at,
            [
                ("path", path),
                ("query_from", query_from),
                ("headers_from", headers_from),
                ("text", text),
                ("bytes", bytes),
            ],
        );
        self.headers(at, &http.headers);
        http.query.iter().for_each(|(name, value)| self.value(&at.at("query").at(name), value));
        http.json.iter().for_each(|body| self.value(&at.at("json"), body));
        http.form.iter().for_each(|body| self.value(&at.at("form"), body));
        for variables in http.graphql.iter().flat_map(|graphql| &graphql.variables) {
            self.value(&at.at("graphql").at("variables"), variables);
        }
        for (index, part) in http.multipart.iter().flatten().enumerate() {
            let at = at.at("multipart").at(index);
            self.text(|| at.at("name"), &part.name);
            self.value(&at.at("value"), &part.value);
            self.texts(&at, [("filename", &part.filename), ("content_type", &part.content_type)]);
        }
    }

    fn error_rules(&mut self, http: &Location, rules: &[ErrorRule]) {
        for (index, rule) in rules.iter().enumerate() {
            for (key, text) in rule.get_templates() {
                self.text(|| http.at("errors").at(index).at(key), text);
            }
        }
    }

    fn response(&mut self, at: &Location, http: &Http) {
        self.texts(at, [("success", &http.success), ("error", &http.error)]);
        if let Some(paginate) = &http.paginate {
            self.text(|| at.at("paginate").at("items"), &paginate.items);
            self.texts(&at.at("paginate"), [("next", &paginate.next)]);
        }
    }
}
