use rowcall_config::{ConfigError, Effort, Layer, Role, Settings};

fn load(flags: Layer, environment: &[(&str, &str)], files: &[(&str, &[u8])]) -> Result<Settings, ConfigError> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    let variable = |name: &str| environment.iter().find(|(key, _)| *key == name).map(|(_, value)| value.to_string());
    Settings::load_from(flags, folder.path(), &variable)
}

#[test]
fn flags_beat_the_environment_which_beats_dotenv_which_beats_the_file() {
    let files: [(&str, &[u8]); 2] = [("rowcall.toml", b"database = 'file'"), (".env", b"DATABASE_URL=dotenv")];
    let flag = Layer { database: Some("flag".into()), ..Layer::default() };
    let database = |flags, environment: &[_], files: &[_]| load(flags, environment, files).unwrap().database.unwrap();
    assert_eq!(database(flag, &[("DATABASE_URL", "environment")], &files), "flag");
    assert_eq!(database(Layer::default(), &[("DATABASE_URL", "environment")], &files), "environment");
    assert_eq!(database(Layer::default(), &[], &files), "dotenv");
    assert_eq!(database(Layer::default(), &[], &files[..1]), "file");
}

#[test]
fn the_example_file_gives_the_defaults() {
    let example = load(Layer::default(), &[], &[("rowcall.toml", include_bytes!("../rowcall.example.toml"))]).unwrap();
    let default = load(Layer::default(), &[], &[]).unwrap();
    let figures = |all: Settings| (all.model, all.effort, all.seed, all.max_rows, all.timeout, all.host, all.port);
    assert_eq!(figures(example), figures(default));
}

#[test]
fn files_saved_on_windows_read_the_same() {
    let utf16: Vec<u8> = "\u{feff}effort = \"fast\"\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = [("rowcall.toml", &utf16[..]), (".env", "\u{feff}DATABASE_URL=café.db\r\n".as_bytes())];
    let settings = load(Layer::default(), &[], &files).unwrap();
    assert_eq!((settings.effort, settings.database.as_deref()), (Effort::Fast, Some("café.db")));
}

#[test]
fn a_bad_line_is_named_by_number_and_never_quoted() {
    for (file, text) in
        [("rowcall.toml", "seed = 1\ndatabase = postgres://ann:s3cret@db"), (".env", "A=1\nDATABASE_URL=ann s3cret")]
    {
        let message = load(Layer::default(), &[], &[(file, text.as_bytes())]).err().unwrap().to_string();
        assert!(message.contains("line 2") && !message.contains("s3cret"), "{message}");
    }
}

#[test]
fn another_programs_bad_line_is_passed_over_unless_it_swallows_ours() {
    let database = |text: &str| load(Layer::default(), &[], &[(".env", text.as_bytes())]).map(|all| all.database);
    assert_eq!(database("TITLE=My Shop\nDATABASE_URL=shop.db").unwrap().as_deref(), Some("shop.db"));
    assert!(database("TITLE=Ann's\nDATABASE_URL=shop.db").is_err());
}

#[test]
fn impossible_values_and_misspelt_keys_are_refused() {
    for text in ["timeout_seconds = 0", "timeout_seconds = nan", "max_rows = 0", "threads = 0", "databse = 'x'"] {
        assert!(load(Layer::default(), &[], &[("rowcall.toml", text.as_bytes())]).is_err(), "{text}");
    }
}

#[test]
fn keys_have_names_and_roles_and_a_bad_entry_is_never_quoted() {
    let keys = |lone, list| {
        load(Layer::default(), &[("ROWCALL_API_KEY", lone), ("ROWCALL_API_KEYS", list)], &[]).map(|all| all.api_keys)
    };
    let read = keys("one\r\n", " ann : Admin : a:b=,\r\nbo:ask:two,").unwrap();
    let read: Vec<_> = read.iter().map(|key| (&*key.name, key.role, &*key.secret)).collect();
    assert_eq!(read, [("default", Role::Admin, "one"), ("ann", Role::Admin, "a:b="), ("bo", Role::Ask, "two")]);
    assert!(keys(" ", ",").unwrap().is_empty());
    for list in ["s3cret", "ann:s3cret:ask", "s3cret:ask:", "a:ask:s3cret b:ask:other", "a:ask:s3cret,b:admin:s3cret"] {
        let message = keys("", list).err().unwrap().to_string();
        assert!(message.contains("entry") && !message.contains("s3cret"), "{message}");
    }
}
