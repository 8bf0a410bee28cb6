use rowcall_schema::{SchemaContext, Source};
use rowcall_testing::{Engine, Redis, on_every_engine};

use crate::{learn, mapped, shop, source, state_holds, try_learn};

on_every_engine!(hiding_purges_the_index_saved_prompts_and_redis);

fn paths(schema: &SchemaContext) -> Vec<String> {
    schema.catalog.column_ids().map(|id| schema.catalog.path_of(id)).collect()
}

async fn hiding_purges_the_index_saved_prompts_and_redis(engine: Engine) {
    let (scratch, redis) = (shop(engine), Redis::start());
    scratch.execute("CREATE TABLE cust_bak AS SELECT id, seg FROM cust");
    let before = learn(&Source { redis_url: Some(redis.url()), ..source(&scratch) }).await;
    std::fs::write(before.state_folder().join("prefix"), "Wholesale").unwrap();
    assert!(state_holds(&before, "Wholesale") && redis.holds("Wholesale") && !redis.holds("hunter2"));

    let hiding = mapped(&scratch, "m.yaml", "hide: [cust.seg]\nglossary:\n  big: cust.seg = 'Wholesale'");
    let after = learn(&Source { redis_url: Some(redis.url()), ..hiding }).await;
    assert!(!state_holds(&after, "Wholesale") && !redis.holds("Wholesale") && redis.holds("Ireland"));
    assert!(after.glossary.is_empty() && after.catalog.find_table("segments").is_none());
}

#[tokio::test]
async fn schemas_tables_and_columns_are_picked_by_name_or_pattern() {
    let scratch = shop(Engine::Postgres);
    scratch.execute("CREATE SCHEMA report; CREATE VIEW report.names AS SELECT rgn_nm FROM rgn");
    let scoped = async |include: &[&str], exclude: &[&str]| {
        let [include, exclude] = [include, exclude].map(|names| names.iter().map(ToString::to_string).collect());
        try_learn(&Source { include, exclude, ..source(&scratch) }).await
    };
    // Leaving a table out is not hiding it, so a schema of views can stand alone.
    let views = scoped(&["report"], &[]).await.unwrap();
    assert!(paths(&views) == ["report.names.rgn_nm"] && views.guard().check("SELECT 1 FROM rgn").is_err());
    assert_eq!(
        paths(&scoped(&["public.r*", "cust.id", "report"], &["*.RGN_NM"]).await.unwrap()),
        ["rgn.rgn_cd", "cust.id"]
    );
    assert_eq!(paths(&scoped(&[], &["public"]).await.unwrap()), [""; 0]);
    let message = scoped(&[], &["seg"]).await.err().unwrap().to_string();
    assert_eq!(message, "cannot hide it: the database has no seg; the nearest name is cust.seg");
    assert!(scoped(&["reprot"], &[]).await.is_err());
}
