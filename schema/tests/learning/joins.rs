use rowcall_schema::Source;
use rowcall_testing::{Engine, Scratch, on_every_engine};

use crate::{joins, learn, source};

on_every_engine!(undeclared_joins_are_inferred_and_chance_overlaps_are_not);

const KENNELS: &str = "
    CREATE TABLE breed (breed_cd VARCHAR(4), label TEXT);
    INSERT INTO breed VALUES ('LAB', 'Labrador'), ('PUG', 'Pug'), ('COL', 'Collie'), ('POO', 'Poodle');
    CREATE TABLE kennels (id INT, size INT);
    INSERT INTO kennels VALUES (1, 2), (2, 2), (3, 1), (4, 3);
    CREATE TABLE staff (staff_no INT, supervisor INT, grade INT);
    INSERT INTO staff VALUES (1, NULL, 1), (2, 1, 2), (3, 1, 2);
    CREATE TABLE vet (vet_id INT);
    INSERT INTO vet VALUES (1), (2);
    CREATE TABLE dog (id INT, knnl_id INT, kind VARCHAR(4), age INT, night_staff_no INT, vet_id INT, xq INT);
    INSERT INTO dog VALUES (1, 1, 'LAB', 3, 2, 77, 2), (2, 1, 'PUG', 1, 3, 78, 2), (3, 4, 'COL', 2, 3, 79, 1), (4, 2, 'LAB', 2, 2, 77, 1);
    CREATE VIEW seen AS SELECT dog.age, dog.knnl_id AS home FROM dog JOIN vet ON vet.vet_id = dog.xq;
";

async fn undeclared_joins_are_inferred_and_chance_overlaps_are_not(engine: Engine) {
    let scratch = Scratch::new(engine, KENNELS);
    let schema = learn(&source(&scratch)).await;
    let expected = [
        "dog.kind = breed.breed_cd",
        "dog.knnl_id = kennels.id",
        "dog.night_staff_no = staff.staff_no",
        "dog.xq = vet.vet_id",
        "seen.home = kennels.id",
        "staff.supervisor = staff.staff_no",
    ];
    assert_eq!(joins(&schema, "inferred"), expected);
    let table = |name| schema.catalog.find_table(name).unwrap();
    let evidence = schema.joins.between(table("dog"), table("vet")).next().unwrap().evidence.to_string();
    assert_eq!(evidence, "inferred: the view seen joins them; 2 of 2 sampled values are in the key");
    assert_eq!(schema.joins.path(table("breed"), &[table("kennels")]).unwrap(), ["breed", "dog", "kennels"].map(table));
}

#[tokio::test]
async fn a_name_that_only_begins_like_a_table_or_could_be_short_for_it_is_no_reference() {
    let script = "CREATE TABLE supplier (id INT); INSERT INTO supplier VALUES (1), (2), (3);
                  CREATE TABLE spl (spl_id INT, supplier_type_id INT, supplier_delay INT, number_of_suppliers INT, supplied_by INT);
                  INSERT INTO spl VALUES (1, 1, 1, 1, 1), (2, 1, 1, 1, 1);";
    let scratch = Scratch::new(Engine::Sqlite, script);
    assert_eq!(joins(&learn(&source(&scratch)).await, "inferred"), ["spl.supplied_by = supplier.id"]);
}

#[tokio::test]
async fn a_key_that_was_sampled_only_in_part_is_asked_about() {
    let script = "CREATE TABLE client AS SELECT n AS id FROM generate_series(1, 9000) n;
                  CREATE TABLE depot AS SELECT * FROM client;
                  CREATE TABLE visit AS SELECT 8000 + n % 50 AS client_id, 20000 + n % 50 AS depot_id FROM generate_series(1, 99) n";
    let scratch = Scratch::new(Engine::Postgres, script);
    let schema = learn(&Source { sample_rows: Some(5000), ..source(&scratch) }).await;
    assert_eq!(joins(&schema, "inferred"), ["visit.client_id = client.id"]);
}
