use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::cells::Time;
use super::dates::WrittenDate;
use super::*;
use crate::Control;
use crate::cube::Face;
use crate::timer::{Analysis, Selection, lost_in_cross, lost_in_total};

const CSV: &str = "No.;Time;Comment;Scramble;Date;P.1\n\
    1;12.34;\"open;R D F2;2024-05-13 12:00:00;12.34\n\
    2;14.50+;\"a;\"\"b\"\"\nc\";L D;2024-05-01 13:01:00;12.50\n\
    3;DNF(1:02.07);5\";B2 D;N/A;1:02.07";

const BACKUP: &str = r#"Puzzle,Category,Time(millis),Date(millis),Scramble,Penalty,Comment
"333";"Normal";"21050";"1710000060000";"L2 F2 D";"1";"a "lucky"; one
2nd try"
"mega";"Normal";"90000";"1710000090000";"R++ D--
R-- U'";"0";""
"333";"OH";"1";"0";"";"10";""
"333";"Normal";"18420";"1710000000000";"R' L B'";"0";"5""
"333";"OH";"0";"1710000120000";"B2 D";"2";""
"#;

const FOR_OTHER_TIMERS: &str = r#""18.42";"R' L B'";"2024-03-09T17:00:00.000+01:00"
"--";"B2 D";"2024-03-09T17:02:00.000+01:00";"DNF"
"1h 05.20";"L2 F2 D";"2024-03-09T17:01:00.000+01:00"
"#;

fn json() -> String {
    let sessions = json!({"10": {"name": "OH", "opt": {"scrType": "333oh", "useMilli": false}}});
    let log = ["z2@0 U'@0 F@90", "333"];
    let solves =
        json!([[[2000, 9000, 800], "F' L2 D", "é", 1_700_000_000, log], [[-1, 5], "", ""]]);
    let properties = json!({"sessionData": sessions.to_string(), "useMilli": true, "trim": "m"});
    json!({"session10": solves, "session2": [], "properties": properties}).to_string()
}

fn read(text: &str) -> Export {
    Export::read(text, None).unwrap()
}

#[test]
fn json_gives_sessions_in_order_with_their_settings() {
    let export = read(&json());
    let [empty, full] = &export.sessions[..] else { panic!("{export:?}") };
    assert_eq!((empty.number, &*empty.name, empty.settings.unit), (2, "2", 1));
    assert_eq!((&*full.name, &*full.settings.scrambler, full.settings.unit), ("OH", "333oh", 10));
    assert_eq!(full.settings.trim, [Trim::Median; 2]);
    let solve = &full.solves[0];
    assert_eq!((solve.time, solve.penalty, full.solves[1].time), (Some(11_000), 2000, None));
    assert_eq!(solve.date.unwrap().to_string(), "2023-11-14 22:13:20");
}

#[test]
fn json_reads_the_same_however_it_was_saved() {
    let value: serde_json::Value = serde_json::from_str(&json()).unwrap();
    let old = value.as_object().unwrap().iter().map(|(key, part)| (key, part.to_string()));
    for text in [
        old.collect::<serde_json::Value>().to_string(),
        serde_json::to_string_pretty(&value).unwrap(),
        format!("My solves\n\n{}\n", json()),
        format!("\"{}\"\n", json().replace('"', "\"\"")),
        json().replace(' ', "\n"),
    ] {
        assert_eq!(read(&text), read(&json()), "{text}");
    }
}

#[test]
fn old_json_names_its_sessions_elsewhere() {
    let properties = json!({"sessionName": r#"{"1":"mine"}"#, "sessionScr": r#"{"1":"222so"}"#});
    let export = read(&json!({"session1": "[]", "properties": properties.to_string()}).to_string());
    let session = &export.sessions[0];
    assert_eq!((&*session.name, &*session.settings.scrambler), ("mine", "222so"));
}

#[test]
fn damage_stays_within_its_solve() {
    let solves =
        r#"null, [[0,1e999],"R"], [[0,-5],"R"], [[0,900],"R","\ud83d"], [[0,NaN]], [[0,800],7]"#;
    let export = read(&format!(r#"{{"session1":[{solves}],"session2":5,"properties":"{{"}}"#));
    assert_eq!(export.sessions[0].damaged, [1, 2, 3, 5]);
    assert_eq!((export.stored(), export.notes.len()), (6, 2));
    let cut = Export::read(&json()[..50], None).unwrap_err();
    assert!(cut.message().ends_with("ends too early") && cut.place().is_some());
}

#[test]
fn a_bare_quote_in_a_comment_swallows_no_solve() {
    let export = read(CSV);
    let facts: Vec<_> = export.sessions[0].solves.iter().map(|s| (s.time, &*s.comment)).collect();
    assert_eq!(facts, [(Some(12_340), "\"open"), (Some(14_500), "a;\"b\"\nc"), (None, "5\"")]);
    let text = "No.;Time;Comment;Scramble;Date\n1;1.00;\"a;R;N/A\n2;2.00;b\";U;N/A";
    assert_eq!(read(text).sessions[0].solves.len(), 2);
}

#[test]
fn csv_reads_the_same_after_a_spreadsheet() {
    let saved = "My solves,,,,\n,,,,\n\"Scramble\",no,TIME,Date,Comment\n\
        B2 D,3,\"DNF(1:02,07)\",N/A,\"5\"\"\"\n\n\
        R D F2,1,\"12,34\",5/13/24 12:00 PM,\"\"\"open\"\n\
        L D,2,\"14,5+\",5/1/24 1:01 PM,\"a;\"\"b\"\"\nc\"\n,,,,\n";
    assert_eq!(read(saved), read(CSV));
}

#[test]
fn a_setting_of_each_session_is_not_taken_from_the_open_one() {
    let sessions = json!({"2": {"opt": {"preScr": "z2", "useMilli": true}}}).to_string();
    let properties = json!({
        "sessionData": sessions, "preScr": "z2", "sr_preScr": true, "useMilli": true,
        "sr_useMilli": true, "trim": "1", "sr_trim": false, "preScrT": "x", "sr_preScrT": true,
    });
    let export =
        read(&json!({"session1": [], "session2": [], "properties": properties}).to_string());
    let [first, second] = [0, 1].map(|place| &export.sessions[place].settings);
    assert_eq!((&*first.rotation, &*first.training_rotation, first.unit), ("", "z2", 10));
    assert_eq!((&*second.rotation, second.unit, first.trim), ("z2", 1, [Trim::Solves(1); 2]));
}

#[test]
fn a_twisty_timer_backup_has_a_session_for_each_category() {
    let export = read(BACKUP);
    let names: Vec<_> =
        export.sessions.iter().map(|s| (s.number, &*s.name, s.solves.len())).collect();
    assert_eq!(names, [(1, "Normal", 2), (2, "mega Normal", 1), (3, "OH", 1)]);
    let [first, second] = &export.sessions[0].solves[..] else { panic!("{export:?}") };
    assert_eq!((first.time, &*first.comment), (Some(18_420), "5\""));
    assert_eq!(first.date.unwrap().to_string(), "2024-03-09 16:00:00");
    assert_eq!((second.number, second.time, second.penalty), (2, Some(21_050), 2000));
    assert_eq!(second.comment, "a \"lucky\"; one\n2nd try");
    assert_eq!((export.sessions[2].solves[0].time, export.stored()), (None, 4));
    assert_eq!(read(BACKUP.split_once('\n').unwrap().1), export);
    assert_eq!(read(&BACKUP.repeat(2)).stored(), 8);
    assert_eq!(read(&BACKUP.replace("18420", "18.42")).sessions[0].damaged, [1]);
}

#[test]
fn a_backup_reads_the_same_after_a_spreadsheet() {
    let (headings, row) = (BACKUP.lines().next().unwrap(), "333;Normal;18420;1710000000000;R U;0;");
    let expected = read(&format!("{headings}\n{row}"));
    for text in [
        format!("{headings};;;;;;\n;;;;;;\n{}", row.replace("18420", "18.420").replace("333", "333,0")),
        format!("{headings}\n\"{}\",,,,,,", row.replace("Normal", "\"\"Normal\"\"")),
        format!("Mine\n{headings}\n{}", row.replace(';', ",")),
        "Penalty\tScramble\tDate(millis)\tTime(millis)\tCategory\n0\tR U\t1,710,000,000,000\t18420\tNormal".into(),
    ] {
        assert_eq!(read(&text), expected, "{text}");
    }
}

#[test]
fn twisty_timers_export_for_other_timers_is_read_in_order_of_date() {
    let export = read(FOR_OTHER_TIMERS);
    let solves = &export.sessions[0].solves;
    let times: Vec<_> = solves.iter().map(|solve| (solve.number, solve.time)).collect();
    assert_eq!(times, [(1, Some(18_420)), (3, Some(3_605_200)), (2, None)]);
    assert_eq!(solves[0].date.unwrap().to_string(), "2024-03-09 17:00:00");
}

#[test]
fn times_are_read_in_every_spelling() {
    for (milliseconds, cells) in [
        (15_200, &["15.20", "15.200", "15,2", " '15.2", "15.199999999999999", "１５.２"][..]),
        (65_200, &["1:05.20", "01:05,2", "0:01:05.20", "65.2", "12:01:05.2 AM", "0.00075463"]),
        (3_723_000, &["1:02:03.00", "62:03", "1h 2:03.00", "3,723.00", "3.723,00"]),
    ] {
        for cell in cells {
            assert_eq!(Time::read(cell).unwrap().milliseconds, Some(milliseconds), "{cell}");
        }
    }
    for cell in ["", "fast", "-3.2", "15200", "1.2.3", "1:2:3:4", "12. Mai", "1e99", "inf"] {
        assert_eq!(Time::read(cell), None, "{cell}");
    }
}

#[test]
fn dates_are_read_in_every_spelling() {
    for cell in [
        "2024-05-01 15:04:00",
        "2024-05-01T15:04:00.000Z",
        "2024/5/1 15:04",
        "2024年5月1日 15:04",
        "01.05.24 15:04",
        "1 May 2024 15:04",
        "Wednesday, May 1st, 2024 3:04 PM",
        "01-May-24 15:04",
        "45413,62777778",
        "1714575840",
        "2024-05-01T15:04:00.000+02:00",
        "Wed 1 May 24, 03:04:00.000 pm",
        "2024-May-01 15:04 PM",
        "1. 5. 2024 15.04",
    ] {
        let date = WrittenDate::read(cell).resolve(None);
        assert_eq!(date.expect(cell).to_string(), "2024-05-01 15:04:00", "{cell}");
    }
}

#[test]
fn what_is_no_date_is_not_taken_for_one() {
    for cell in ["1.7E+12", "2012-13-01", "31/02/2024", "2024-05-01 25:00", "12:30", "soon"] {
        assert_eq!(WrittenDate::read(cell), WrittenDate::Unreadable, "{cell}");
    }
}

#[test]
fn an_ambiguous_date_is_not_guessed() {
    let text = "Time;Scramble;Date\n9.00;R;01/02/2024";
    let date = |order| Export::read(text, order).unwrap().sessions[0].solves[0].date;
    assert!(read(text).has_ambiguous_dates && date(None).is_none());
    assert_eq!(date(Some(DateOrder::MonthFirst)).unwrap().to_string(), "2024-01-02 00:00:00");
}

#[test]
fn mangled_exports_never_panic_and_lose_no_solve() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let pieces =
        ["\"", ";", ",", "\n", "[", "]", "{", "\\", "é", "9", "99999999999", "-", ":", "@"];
    let (sessions, events, colours) = (vec![1, 10], Vec::new(), Face::ALL.to_vec());
    let selection = Selection { sessions, events, since: None, until: None, colours };
    for sample in
        [json(), CSV.into(), BACKUP.into(), FOR_OTHER_TIMERS.into()].iter().cycle().take(6000)
    {
        let mut text = sample.clone();
        for _ in 0..rng.random_range(1..4) {
            let start = text.floor_char_boundary(rng.random_range(0..text.len()));
            let end = text.ceil_char_boundary(start + rng.random_range(0..3));
            text.replace_range(start..end, pieces.choose(&mut rng).unwrap());
        }
        let Ok(export) = Export::read(&text, None) else { continue };
        let analysis = Analysis::new(&export, &selection, &Control::new()).unwrap();
        assert_eq!(analysis.rows.len() + analysis.skipped.values().sum::<usize>(), export.stored());
        assert!(
            lost_in_cross(&analysis.rows, 1).len() + lost_in_total(&analysis.rows, 1).len() <= 2
        );
    }
}
