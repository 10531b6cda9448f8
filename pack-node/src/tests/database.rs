use super::*;
use crate::database::{Store, Write, args, select_usage};

on_both_databases!(
    a_failed_condition_rolls_back_its_write_and_no_other,
    a_dropped_transaction_rolls_back,
    a_quota_is_reserved_before_the_write_and_freed_by_a_delete
);

const INSERT: &str =
    "INSERT INTO tokens (id, hash, org, scopes, created) VALUES ($1, $1, 'acme', '', 0)";

static TOKENS: Store = Store {
    name: "tokens",
    hint: "revoke one",
    usage_sql: select_usage!("(SELECT 10 * count(*) FROM tokens WHERE org = $1)"),
};

async fn list_ids(database: &Database) -> Vec<String> {
    database
        .fetch_all("SELECT id FROM tokens ORDER BY id", &[])
        .await
        .unwrap()
        .into_iter()
        .map(|(id,)| id)
        .collect()
}

fn a_failed_condition_rolls_back_its_write_and_no_other(backend: Backend) {
    run_async(async {
        let (database, _directory) = open_database(backend).await;
        let insert = |id: &str| Write::default().execute(INSERT, args![id]);
        let failing = insert("b").require("DELETE FROM tokens WHERE id = 'absent'", &[]);
        let (first, failed, duplicate, last) = tokio::join!(
            database.commit(insert("a")),
            database.commit(failing),
            database.commit(insert("a")),
            database.commit(insert("c"))
        );
        assert_eq!(
            (first, failed, code(&duplicate), last),
            (Ok(true), Ok(false), "storage_error", Ok(true))
        );
        assert_eq!(list_ids(&database).await, ["a", "c"]);
    });
}

fn a_dropped_transaction_rolls_back(backend: Backend) {
    run_async(async {
        let (database, _directory) = open_database(backend).await;
        database.begin().await.unwrap().execute(INSERT, args!["dropped"]).await.unwrap();
        let mut transaction = database.begin().await.unwrap();
        transaction.execute(INSERT, args!["kept"]).await.unwrap();
        transaction.commit().await.unwrap();
        assert_eq!(list_ids(&database).await, ["kept"]);
    });
}

fn a_quota_is_reserved_before_the_write_and_freed_by_a_delete(backend: Backend) {
    run_async(async {
        let (database, _directory) = open_database(backend).await;
        let insert = |index: usize| {
            database.commit(
                Write::default()
                    .charge(&TOKENS, &"acme", 10, 50)
                    .execute(INSERT, args![&index.to_string()]),
            )
        };
        let outcomes = futures_util::future::join_all((0..20).map(insert)).await;
        assert_eq!(outcomes.iter().filter(|outcome| code(outcome) == "limit_exceeded").count(), 15);
        let ids = list_ids(&database).await;
        assert_eq!(ids.len(), 5);
        database.execute("DELETE FROM tokens WHERE id = $1", args![&ids[0]]).await.unwrap();
        assert_eq!((insert(20).await, code(&insert(21).await)), (Ok(true), "limit_exceeded"));
    });
}
