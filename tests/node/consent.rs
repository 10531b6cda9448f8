//! The OAuth consent step of a link, and a link's pages after a mistake or a repeat.

use pack_format::Url;

use super::harness::*;
use super::links::{ask, oauth_pack, person, query_of};

on_both_databases!(a_link_survives_a_wrong_secret_a_reload_and_a_double_click);

/// Grants only the scope `read`, and only to the client whose secret is `SECRET`.
fn answer_token_request(request: &Heard) -> Answer {
    if request.target == "/token" && !request.text().contains(SECRET) {
        return Answer::json(
            json!({ "error": "invalid_client", "error_description": "Unknown client secret" }),
        )
        .status(401);
    }
    Answer::json(json!({ "access_token": "an-access-token", "scope": "read" }))
}

fn find_consent_url(page: &str) -> String {
    let start = page.find("https://login.example.com/authorize").expect(page);
    page[start..].split('"').next().unwrap().replace("&amp;", "&")
}

fn format_callback(consent_url: &str) -> String {
    let query = query_of(consent_url);
    format!("{}?code=good&state={}", query["redirect_uri"], query["state"])
}

fn request_consent(node: &TestNode, keys: Value) -> String {
    ask(node, merged(json!({ "fields": { "client_id": "ours", "client_secret": SECRET }, "authorize": true }), keys)).0
}

fn a_link_survives_a_wrong_secret_a_reload_and_a_double_click(backend: Backend) {
    let node = TestNode::with(backend, "", &[oauth_pack()], answer_token_request);
    let ((form, status), person) = (ask(&node, json!({})), person(&node));
    let submit = |secret: &str| {
        find_consent_url(
            &person
                .send("POST", &form, &[], &format!("client_id=ours&client_secret={secret}"))
                .text,
        )
    };
    let consent_url = submit("mistyped");
    assert_eq!(
        [submit("mistyped"), find_consent_url(&person.get(&form).text)],
        [consent_url.clone(), consent_url.clone()]
    );

    let denied = format_callback(&consent_url)
        .replace("code=good", "error=access_denied&error_description=Ask+%3Cb%3E+first");
    assert_says(person.get(&denied).text, "Ask &lt;b&gt; first");
    assert_says(person.get(&format_callback(&consent_url)).text, "Unknown client secret");
    assert_says(person.get(&form).text, "Unknown client secret");
    assert_eq!(node.client.get(&status).expect(200)["status"], "waiting");

    let callback = format_callback(&submit(SECRET));
    let pages = std::thread::scope(|scope| {
        [(); 3].map(|()| scope.spawn(|| person.get(&callback))).map(|it| it.join().unwrap())
    });
    for page in pages.into_iter().chain([person.get(&form)]) {
        assert!(page.status == 200 && page.text.contains("<h1>Connected</h1>"), "{}", page.text);
    }
    assert_eq!(node.service.targets(), ["/token", "/token"]);
}

#[test]
fn a_code_is_redeemed_only_from_its_own_issuer_at_its_own_address() {
    let auth = json!({ "type": "oauth2", "grant": "authorization_code", "authorize_url": "https://login.example.com/authorize", "token_url": "https://other.example.net/token" });
    let slot = json!({ "hosts": ["login.example.com", "other.example.net"], "fields": { "client_id": {}, "client_secret": { "secret": true } }, "auth": auth });
    let other_pack =
        with_slot(oauth_pack().host("other.example.net"), slot).with("name", "com.example/other");
    let node =
        TestNode::with(Backend::Sqlite, "", &[oauth_pack(), other_pack], answer_token_request);
    let [first, other] = [json!({}), json!({ "pack": "com.example/other" })]
        .map(|keys| format_callback(&request_consent(&node, keys)));
    assert_eq!(
        [&first, &other].map(|url| url.parse::<Url>().unwrap().path().to_owned()),
        ["/oauth/callback", "/oauth/callback/other.example.net"]
    );

    let at_first_address = other.replace("/other.example.net", "");
    for refused in [
        format!("{first}&iss=https://other.example.net"),
        format!("{at_first_address}&host=other.example.net"),
        at_first_address,
    ] {
        assert_eq!(person(&node).get(&refused).status, 422, "{refused}");
    }
    assert!(node.service.heard().is_empty());
    for accepted in [format!("{first}&iss=https://login.example.com"), other] {
        assert_eq!(person(&node).get(&accepted).status, 200, "{accepted}");
    }
}

#[test]
fn only_the_granted_scopes_are_recorded() {
    let node = TestNode::with(
        Backend::Sqlite,
        "",
        &[oauth_pack().action_with("scopes", ["write"])],
        answer_token_request,
    );
    person(&node)
        .get(&format_callback(&request_consent(&node, json!({ "scopes": ["write", "admin"] }))));
    assert_eq!(node.desk.json("connections")["connections"][0]["scopes"], json!(["read"]));
    assert_says(node.client.call(GET).fails(409, "connection_required"), "scope `write`");
}

#[test]
fn a_host_field_takes_any_letter_case_or_a_pasted_address() {
    let fields = json!({ "site": { "pattern": "^[a-z0-9-]+$" }, "host": {} });
    let slot = json!({ "hosts": ["{site}.example.net", "{host}"], "fields": fields, "auth": { "type": "none" } });
    let node = TestNode::start(&[with_slot(
        open_pack("1.0.0").host("{site}.example.net").host("{host}"),
        slot,
    )]);
    for (index, site) in ["Acme", "acme.example.net", " https://ACME.example.net/browse/WEB-1?a=b"]
        .into_iter()
        .enumerate()
    {
        let fields = json!({ "site": site, "host": "https://Git.Example.com:8443/team/" });
        let connection = node
            .client
            .try_connect(json!({ "label": format!("c{index}"), "fields": fields }))
            .expect(201);
        assert_eq!(connection["fields"], json!({ "site": "acme", "host": "git.example.com:8443" }));
    }
    for site in ["acme.example.com", "acme corp", "https://user@acme.example.net"] {
        let error = node
            .client
            .try_connect(json!({ "fields": { "site": site, "host": "git.example.com" } }))
            .fails(422, "connection_invalid");
        assert!(
            error.to_string().contains("`{site}.example.net`")
                && !error.to_string().contains("a-z"),
            "{error}"
        );
    }
}
