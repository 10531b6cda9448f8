use pack_ledger::StatusChange;
use pack_testkit::statements::{signed, status};

use super::*;

#[tokio::test(flavor = "multi_thread")]
async fn a_sync_revokes_a_loaded_release_and_resets_the_lag() {
    let pack = pack_testkit::pack("1.0.0");
    let mut fixture = Fixture::open(&pack).await;
    fixture.call(&fixture.owner, None).await.unwrap();
    fixture.clock.advance(30 * SECOND);
    assert_eq!(fixture.node.releases.get_sync_lag_seconds(), 30);
    fixture
        .mirror
        .append(signed(&status(&pack, 1, StatusChange::Revoke), &["owner"]))
        .write(&fixture.directory.path().join("mirror"));
    fixture.node.releases.sync().await;
    assert_eq!(fixture.node.releases.get_sync_lag_seconds(), 0);
    assert_eq!(code(&fixture.call(&fixture.owner, None).await), "release_revoked");
}

#[tokio::test(flavor = "multi_thread")]
async fn compiled_schemas_count_towards_the_release_cache() {
    let properties = Value::from_iter((0..300).map(|index| {
        (format!("p{index}"), json!({ "type": "string", "pattern": format!("^{index}[a-z]+$") }))
    }));
    let schema = json!({ "type": "object", "properties": properties });
    let fixture = Fixture::open(
        &pack_testkit::pack("1.0.0")
            .action_with("input_schema", schema)
            .action_with("http", json!({ "path": "/" })),
    )
    .await;
    let releases = &fixture.node.releases;
    releases.resolve(&fixture.owner.org, &GET_ITEM.parse().unwrap()).await.unwrap();
    let loaded_bytes = releases.get_cache_bytes();
    let request = parse(json!({ "ref": GET_ITEM, "input": { "p1": "1a" } }));
    fixture.node.calls.call_action(&fixture.owner, request, None).await.unwrap();
    assert!(
        releases.get_cache_bytes() > loaded_bytes + 300 * 100,
        "{loaded_bytes} then {}",
        releases.get_cache_bytes()
    );
}
