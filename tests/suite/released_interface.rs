//! All that release 0.1 offered to programs is still offered. Its fixtures never change.

use serde_json::Value;

use crate::scratch::Scratch;
use crate::serve::Server;

/// They must go on compiling. `.ci/slow-checks/released-examples.sh` runs them.
#[rustfmt::skip]
#[path = "../fixtures/release-0.1/examples"]
#[expect(dead_code, reason = "nothing calls them here")]
mod examples {
    mod nim;
    mod own_game;
    mod own_tactic;
}

const FOLDER: &str = "tests/fixtures/release-0.1";

fn frozen() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy(FOLDER, ".");
    scratch
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Checks that `now` has every key of `then`, at every depth, with a value of the same kind.
#[track_caller]
fn assert_has_keys(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then {
                let place = format!("{place}.{key}");
                assert_has_keys(
                    now.get(key).unwrap_or_else(|| panic!("{place} is gone")),
                    then,
                    &place,
                );
            }
        }
        (Value::Array(now), Value::Array(then)) => {
            assert!(then.is_empty() || !now.is_empty(), "{place} is empty");
            now.iter().zip(then).for_each(|(now, then)| assert_has_keys(now, then, place));
        }
        (_, Value::Null) => {}
        _ => assert_eq!(std::mem::discriminant(now), std::mem::discriminant(then), "{place}"),
    }
}

/// Each line of the fixture is a command, a colon, and how its help or listing starts a line.
#[test]
fn every_command_flag_name_and_default_is_still_there() {
    let scratch = frozen();
    let text = scratch.read("names.txt");
    let lines: Vec<_> = text.lines().map(|line| line.split_once(": ").unwrap()).collect();
    assert!(lines.len() > 200);
    for of_command in lines.chunk_by(|a, b| a.0 == b.0) {
        let shown = scratch.ok(of_command[0].0).stdout;
        for (command, start) in of_command {
            let is_there = |line: &str| {
                // An argument that was required may become optional.
                let optional = start.replace('<', "[").replace('>', "]");
                let line = line.trim_start();
                let rest = line.strip_prefix(start).or_else(|| line.strip_prefix(&optional));
                rest.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', ':']))
            };
            assert!(shown.lines().any(is_there), "`pegout {command}` has lost `{start}`");
        }
    }
}

#[test]
fn every_key_of_a_config_is_still_read() {
    frozen().ok("players --config every-key.toml");
}

/// Each line of the fixture has a command, the file that it writes if any, and the JSON it gave.
#[cfg(unix)]
#[test]
fn json_in_output_records_manifests_and_requests_keeps_its_keys() {
    let scratch = frozen();
    for case in json_lines(&scratch.read("json.jsonl")) {
        let command = case["command"].as_str().unwrap();
        let printed = scratch.ok(command).stdout;
        let text = case["file"].as_str().map_or(printed, |file| scratch.read(file));
        let first = serde_json::Deserializer::from_str(&text).into_iter().next().unwrap();
        assert_has_keys(&first.unwrap(), &case["json"], command);
    }
}

/// Each line of the fixture has a request, in which TAB is the tab last opened, and its answer.
#[test]
fn every_route_still_answers_with_its_keys() {
    let (server, mut tab) = (Server::start(""), String::new());
    for mut case in json_lines(&frozen().read("routes.jsonl")) {
        // The manual lets routes change with the pages. Replay now steps through tic-tac-toe on a
        // table, where it gave one text and refused to step.
        if case["json"]["properties"].get("games").is_some() {
            case["json"]["properties"].as_object_mut().unwrap().remove("text");
            case["json"]["refusal"] = Value::Null;
        }
        let request = case["request"].as_str().unwrap();
        let response = server.send(&request.replace("TAB", &tab), case["body"].as_str().unwrap());
        assert_eq!(case["status"], response.status, "{request}");
        let answer = serde_json::from_str(&response.body).unwrap_or(Value::Null);
        assert_has_keys(&answer, &case["json"], request);
        if let Some(id) = answer["id"].as_str() {
            tab = format!("/api/tabs/{id}");
        }
        if request.contains("/command") {
            server.settle(&tab);
        }
    }
}
