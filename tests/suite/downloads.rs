//! A class as a course site gives it, and as a teacher may have it.

use std::ffi::OsStr;
use std::io::{Cursor, Write};
use std::os::unix::ffi::OsStrExt;

use itertools::Itertools;

use crate::confinement::bot;
use crate::scratch::{Scratch, assert_says, find};

const START: &str = "games = 4\ntournament.against = ['random']\n";
const COMMAND: &str = "command = ['python3', '{}']\ntimeout_ms = 60_000\n";

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each submission's name, with a `-` before it if it is left out.
fn roll(scratch: &Scratch) -> String {
    scratch.run_config().ends_with(0);
    let rows = scratch.table("submissions.csv");
    rows.iter()
        .map(|row| {
            format!("{}{}", if row["status"] == "played" { "" } else { "-" }, row["submission"])
        })
        .join(",")
}

fn with_download(files: &[(&str, &[u8])]) -> Scratch {
    let scratch = Scratch::nested(&format!(
        "{START}[[roster]]\ndownload = 'site.zip'\neach = '**/*.py'\n{COMMAND}"
    ));
    scratch.write("site.zip", zipped(files));
    scratch
}

#[test]
fn each_site_s_files_get_back_their_students_and_their_names() {
    let (main, old) =
        (bot("import aid\nopen('table.txt')", "aid.PICK"), b"raise SystemExit".as_slice());
    let [main, aid, table] = [main.as_bytes(), b"PICK = 0", b""];
    let work = zipped(&[
        ("my work/bot.py", main),
        ("my work/aid.py", aid),
        ("my work/table.txt", table),
        ("__MACOSX/._bot.py", old),
    ]);
    let blackboard = [
        ("Task_3_a_lee_attempt_2020-12-01-10-00-00_old.py", old),
        ("Task_3_a_lee_attempt_2020-12-14-14-59-01.txt", table),
        ("Task_3_a_lee_attempt_2020-12-14-14-59-01_bot.py", main),
        ("Task_3_a_lee_attempt_2020-12-14-14-59-01_aid.py", aid),
        ("Task_3_a_lee_attempt_2020-12-14-14-59-01_table.txt", table),
        ("Task_3_bo_attempt_2020-12-14-09-00-00_work.zip", &work),
        ("Task_3_cy_attempt_2020-12-14-09-00-00.txt", table),
    ];
    let canvas = [
        ("lee_31_200_bot.py", old),
        ("lee_LATE_31_1000_bot-1.py", main),
        ("lee_31_201_aid-2.py", aid),
        ("lee_31_202_table.txt", table),
        ("lee_32_203_work.zip", &work),
        ("cy_33_204_report.pdf", table),
    ];
    let moodle = [
        ("Al Lee_51_assignsubmission_file_/bot.py", main),
        ("Al Lee_51_assignsubmission_file_/aid.py", aid),
        ("Al Lee_51_assignsubmission_file_/table.txt", table),
        ("Bo Ré_52_assignsubmission_file_work.zip", &work),
        ("Cy_53_assignsubmission_onlinetext_/onlinetext.html", table),
    ];
    for (files, students) in [
        (&blackboard[..], "a_lee,bo,-cy"),
        (&canvas, "-cy,lee-31,lee-32"),
        (&moodle, "Al Lee,Bo Ré,-Cy"),
    ] {
        let scratch = with_download(files);
        assert_eq!(roll(&scratch), students);
        assert_eq!(scratch.table("excluded.csv").len(), 1);
    }
}

#[test]
fn a_bad_archive_leaves_out_only_its_own_student() {
    let sound = bot("", "0");
    let sound = [("bot.py", sound.as_bytes())];
    let nested = |depth| (1..depth).fold(zipped(&sound), |inner, _| zipped(&[("in.zip", &inner)]));
    let mut huge = tar::Header::new_gnu();
    huge.set_size(1 << 30);
    huge.set_path("big").unwrap();
    huge.set_mode(0o644);
    huge.set_cksum();
    let gzip = |bytes: &[u8]| {
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(bytes).and_then(|()| packed.finish()).unwrap()
    };
    let scratch = with_download(&[
        ("fine_1_1_a.zip", &nested(3)),
        ("deep_2_2_a.zip", &nested(4)),
        ("away_3_3_a.zip", &zipped(&[("../../../escaped.py", b""), sound[0]])),
        ("torn_4_4_a.zip", b"PK"),
        ("rar_5_5_a.rar", b"Rar!"),
        ("huge_6_6_a.tar.gz", &gzip(huge.as_bytes())),
    ]);
    assert_eq!(roll(&scratch), "-away,-deep,fine,-huge,-rar,-torn");
    let rows = scratch.table("submissions.csv");
    for (name, words) in [
        ("away", "leads outside"),
        ("deep", "over 3 deep"),
        ("huge", "too large"),
        ("rar", "only zip and tar"),
        ("torn", "cannot open a.zip"),
    ] {
        assert_says(&find(&rows, &[("submission", name)])["reason"], &[words]);
    }
}

#[test]
fn nobody_vanishes_from_a_flat_folder_or_imports_a_classmate() {
    let scratch = Scratch::nested(&format!("{START}[[roster]]\neach = 'class/*.py'\n{COMMAND}"));
    scratch.write("class/mean.py", bot("import statistics\nstatistics.mean([1])", "0"));
    scratch.write("class/statistics.py", bot("", "-1") + "raise SystemExit");
    scratch.write("class/chen.zip", zipped(&[("work/bot.py", bot("", "0").as_bytes())]));
    std::fs::write(scratch.path("class").join(OsStr::from_bytes(b"andr\xe9.py")), bot("", "0"))
        .unwrap();
    assert_eq!(roll(&scratch), "andr\u{fffd},chen,mean,statistics");
}

#[test]
fn two_languages_may_share_a_folder() {
    let rosters = format!(
        "[[roster]]\neach = 'class/*/bot.py'\n{COMMAND}[[roster]]\npython = 'class/*/player.py'"
    );
    let scratch = Scratch::nested(&format!("{START}{rosters}"));
    scratch.write("class/s1/bot.py", bot("", "0"));
    scratch.write("class/s2/player.py", "def choose(request, moves):\n    return moves[0]");
    scratch.write("class/s3/essay.pdf", "");
    assert_eq!(roll(&scratch), "s1,-s3,s2");
    assert_eq!(scratch.table("excluded.csv").len(), 1);
}
