//! Binary bodies, media types, patterns and file names.

use super::*;

const FILE: &str = "{schema: {type: string, format: binary}}";

fn import_upload(content: &str) -> Shop {
    Shop::of(&format!(
        "paths:\n  /a: {{put: {{operationId: put, requestBody: {{required: true, content: {{{content}}}}}}}}}"
    ))
}

#[test]
fn a_binary_schema_is_sent_as_bytes_with_a_declared_type() {
    for (content, chosen, expected) in [
        (format!("application/json: {FILE}, application/x-tar: {FILE}"), None, "application/x-tar"),
        (format!("application/json: {FILE}"), None, "application/json"),
        (format!("text/csv: {FILE}"), None, "text/csv"),
        (format!("image/*: {FILE}"), None, "image/png"),
        (format!("image/*: {FILE}"), Some("image/svg+xml"), "image/svg+xml"),
        (format!("image/gif: {FILE}, image/jpeg: {FILE}"), Some("image/jpeg"), "image/jpeg"),
    ] {
        let mut input = json!({ "body": "AP8C" });
        chosen.into_iter().for_each(|media| input["content_type"] = media.into());
        let (request, _) = import_upload(&content).call("put", input, || Answer::empty(204));
        assert_eq!(
            (request.header("content-type"), &request.body[..]),
            (expected, &[0, 255, 2][..]),
            "{content}"
        );
    }
    import_upload(&format!("image/*: {FILE}"))
        .refuses("put", json!({ "body": "AP8C", "content_type": "text/html" }));
}

#[test]
fn the_caller_chooses_among_a_parts_media_types() {
    let shop = import_upload(
        "multipart/form-data: {schema: {properties: {photo: {type: string, format: binary}}}, encoding: {photo: {contentType: 'image/png, image/jpeg'}}}",
    );
    for (input, expected) in [
        (json!({ "photo": "AA==" }), "image/png"),
        (json!({ "photo": "AA==", "photo_content_type": "image/jpeg" }), "image/jpeg"),
    ] {
        assert_says(
            shop.call("put", input, || Answer::empty(204)).0.text(),
            &format!("Content-Type: {expected}\r\n"),
        );
    }
}

#[test]
fn a_file_response_is_downloaded_byte_for_byte() {
    let shop = Shop::of_whole(
        "swagger: '2.0'\ninfo: {title: Shop, version: '1'}\nhost: api.shop.com\nproduces: [application/json, application/xml]
paths: {/a: {get: {operationId: get, responses: {200: {description: It., schema: {type: file}}}}}}",
    );
    assert_eq!(
        shop.call("get", json!({}), || Answer::typed("application/json", "{} ")).1,
        json!({ "value": "e30g" })
    );
    assert_eq!(
        shop.call("get", json!({}), || Answer::typed("text/csv", *b"\xf6")).1,
        json!({ "value": "9g==" })
    );
}

#[test]
fn a_regular_expression_literal_loses_its_slashes() {
    for (pattern, accepted, refused) in
        [("/^[a-z]+$/", "sam", "Sam"), ("/^[a-z]+$/gi", "Sam", "s4m"), ("/v1/", "a/v1/b", "v1")]
    {
        let shop = Shop(Desk::new());
        let parameter =
            format!("{{name: q, in: query, schema: {{type: string, pattern: '{pattern}'}}}}");
        let made = shop.import(
            &description(&format!(
                "paths: {{/a: {{get: {{operationId: get, parameters: [{parameter}]}}}}}}"
            )),
            "",
        );
        assert_eq!(made["notes"].to_string().contains("literal"), pattern != "/v1/");
        shop.request("get", json!({ "q": accepted }));
        shop.refuses("get", json!({ "q": refused }));
    }
}

#[test]
fn no_file_has_the_name_of_a_windows_device() {
    let shop = Shop::of(
        "paths: {/a: {get: {operationId: com1, responses: {200: {description: It., content: {application/json: {schema: {$ref: '#/components/schemas/LPT1'}}}}}}}}
components: {schemas: {LPT1: {type: object}}}",
    );
    let paths = Vec::from_iter(shop.0.snapshot("shop").into_keys());
    assert!(
        !paths.iter().any(|path| path.ends_with("/com1.yaml") || path.ends_with("/lpt1.yaml")),
        "{paths:?}"
    );
}

#[test]
fn an_interrupted_import_can_be_run_again() {
    let desk = Desk::new();
    let operations =
        String::from_iter((0..20).map(|index| {
            format!("  /a{index}: {{get: {{description: {}}}}}\n", "word ".repeat(400))
        }));
    desk.write("api.yaml", description(&format!("paths:\n{operations}")));
    // The limit on file size kills the process in the middle of a write.
    let interrupted =
        format!("(ulimit -f 1; exec {} {IMPORT}) || echo killed", crate::desk::binary().display());
    assert_says(desk.shell(&interrupted), "killed");
    assert_eq!(desk.json(IMPORT)["actions"], 20);
    desk.ok("lint shop");
    assert!(!desk.path(".shop.partial").exists());
}

#[test]
fn a_response_is_read_as_its_content_says() {
    let lines: fn() -> Answer = || Answer::typed("application/x-ndjson", "{}\n{}\n");
    for (content, answer, expected) in [
        ("application/x-ndjson: {schema: {type: object}}", lines, json!([{}, {}])),
        (
            "application/json: {schema: {type: string, contentMediaType: application/octet-stream}}",
            || Answer::typed("application/json", "{} "),
            json!("e30g"),
        ),
    ] {
        let shop = Shop::of(&format!(
            "paths:\n  /a: {{get: {{operationId: get, responses: {{200: {{description: It., content: {{{content}}}}}}}}}}}"
        ));
        let (_, output) = shop.call("get", json!({}), answer);
        assert_eq!(output, json!({ "value": expected }), "{content}");
    }
}
