use super::*;

fn create_pack() -> TestPack {
    pack_testkit::pack("1.0.0")
        .token_for(&["api.example.com"])
        .action_with("connections", json!(["token"]))
}

#[tokio::test(flavor = "multi_thread")]
async fn a_connection_serves_only_its_organisation_and_only_with_the_scope() {
    let fixture = Fixture::open(&create_pack()).await;
    let (vault, stranger) = (&fixture.node.vault, create_principal("other", &Scope::ALL));
    let new = parse(
        json!({ "pack": "com.example/tracker", "label": "work", "fields": { "token": "secret-value" } }),
    );
    let connection = to_json(vault.create_connection(&fixture.owner, new).await);
    fixture.call(&fixture.owner, None).await.unwrap();
    assert_eq!(fixture.service.last().header("authorization"), "Bearer secret-value");
    assert_eq!(
        code(&fixture.call(&create_principal("acme", &[Scope::ActionsRun]), None).await),
        "scope_required"
    );
    assert_eq!(code(&fixture.call(&stranger, None).await), "connection_required");
    assert_eq!(
        code(&vault.get_connection(&stranger, connection["id"].as_str().unwrap()).await),
        "connection_not_found"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_link_expires_after_its_lifetime() {
    let fixture = Fixture::open(&create_pack()).await;
    let vault = &fixture.node.vault;
    let link = to_json(
        vault
            .create_link(
                &fixture.owner,
                parse(json!({ "pack": "com.example/tracker", "label": "work" })),
            )
            .await,
    );
    let secret = link["url"].as_str().unwrap().rsplit('/').next().unwrap();
    for (elapsed, expected_status, can_open) in [
        (Limits::default().link_lifetime - SECOND, "waiting", true),
        (2 * SECOND, "expired", false),
    ] {
        fixture.clock.advance(elapsed);
        assert_eq!(
            to_json(vault.get_link(&fixture.owner, link["id"].as_str().unwrap()).await)["status"],
            expected_status
        );
        assert_eq!(vault.open_form(secret).await.is_ok(), can_open);
    }
}
