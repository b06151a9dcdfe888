//! `cargo dos inspect`, against the values that independent decoders give for real files.

use serde_json::Value;
use std::{fs, path::Path, process::Command};

fn inspect(file: &Path) -> Result<Value, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-dos"));
    let output = command
        .args(["inspect", "--json"])
        .arg(file)
        .output()
        .unwrap();
    serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8(output.stderr).unwrap())
}

#[test]
fn every_row_of_the_corpus_matches() {
    let Some(corpus) = test_inputs::corpus(".") else {
        return;
    };
    let [first, second] = ["expected.tsv", "expected-extra.tsv"]
        .map(|name| fs::read_to_string(corpus.join(name)).unwrap());
    assert!(
        first.contains('\t') && second.contains('\t'),
        "a table has no rows"
    );
    for row in first
        .lines()
        .chain(second.lines())
        .filter(|it| !it.starts_with('#'))
    {
        let (path, expected) = row.split_once('\t').unwrap();
        let facts = inspect(&corpus.join(path)).unwrap();
        let text = |fact: &Value| fact.as_str().map_or(fact.to_string(), String::from);
        let fields = |names: &str| {
            names
                .split(' ')
                .map(|it| text(&facts[it]))
                .collect::<Vec<_>>()
        };
        let mut found = fields(match facts["kind"].as_str().unwrap() {
            "image" => "width height colors rgb_crc32",
            "sound" => "rate channels frames",
            "map" => "width height tile_layers gids_crc32",
            _ => "width height bits frames",
        });
        if facts["kind"] == "map" {
            found.insert(2, fields("tile_width tile_height").join("x"));
        } else if let Some(tags) = facts["tags"].as_array() {
            let tag = |it: &Value| format!("{}:{}-{}", text(&it["name"]), it["first"], it["last"]);
            let all = tags.iter().map(tag).reduce(|a, b| format!("{a},{b}"));
            found.extend([tags.len().to_string(), all.unwrap_or("-".into())]);
        }
        assert_eq!(found.join("\t"), expected, "{path}");
    }
}

#[test]
fn a_manifest_lists_its_resources_or_says_what_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let manifest = folder.path().join("RES.XML");
    fs::write(
        &manifest,
        "<resources><data name='a' path='A.TXT'/></resources>",
    )
    .unwrap();
    let error = inspect(&manifest).unwrap_err();
    assert!(error.contains("RES.XML: line 1: <data> \"a\": \"A.TXT\": file not found"));
    fs::write(folder.path().join("a.txt"), "abc").unwrap();
    assert_eq!(inspect(&manifest).unwrap()["resources"][0]["name"], "a");
}
