use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::engine::{Deals, Move, Status, Value};
use crate::games::fives_and_threes::{FivesAndThrees, View, catalogue};

const PARAMS: [&str; 3] = ["weight", "at-least", "bold"];

/// The game's own features, and `n`, which is the number of the move.
fn features() -> Vec<Feature<FivesAndThrees>> {
    let mut features = catalogue().features;
    features.push(Feature::of_move("n", "", |_, choice: Move| choice.index()));
    features
}

fn params() -> Settings {
    let mut params = Settings::default();
    let values = [Value::Number(0.5), Value::Int(3), Value::Flag(true)];
    PARAMS.into_iter().zip(values).for_each(|(name, value)| params.set(name, value));
    params
}

fn parse(text: &str, role: Role) -> Result<Expression, Mistake> {
    let infos: Vec<_> = features().into_iter().map(|feature| feature.info).collect();
    Expression::parse(text, role, &infos, &PARAMS)
}

fn opening<T>(look: impl FnOnce(&View, Moves) -> T) -> T {
    let game = FivesAndThrees::default();
    let state = game.start(Deals::new(1, 0));
    let Status::Turn(turn) = game.status(&state) else { panic!("the game is over") };
    look(game.view(&state), turn.legal)
}

/// The value at the opening, with `n` at 7.
fn value(text: &str) -> f64 {
    let expression = parse(text, Role::Score).unwrap_or_else(|error| panic!("{text}: {error:?}"));
    opening(|view, _| expression.compile(&features(), &params())(view, Move::new(7)))
}

fn kept(mut tactic: Box<dyn BatchTactic<FivesAndThrees>>) -> Vec<usize> {
    let kept = opening(|view, _| tactic.keep(view, Moves::from_bits(0b11111), Luck::new(0)));
    kept.unwrap().iter().map(Move::index).collect()
}

#[test]
fn values_are_the_same_folded_or_computed() {
    let cases = [
        ("1 + n * 2", 15.0),
        ("(1 + n) * 2", 16.0),
        ("n - 2 - 1", 4.0),
        ("28 / n / 2", 2.0),
        ("n % 4 + -n % 4", 4.0),
        ("-n ^ 2", -49.0),
        ("2 ^ (n - 4) ** 2", 512.0),
        ("n * 2 ^ -1 * 4", 14.0),
        ("n - -1 + +1", 9.0),
        ("n + .5 + 1. + 2e1 + 25E-2", 28.75),
        ("min(9, n, 8) + max(1, n,) + abs(3 - n)", 18.0),
        ("if(n > 3, n, 1 / 0) + if(n < 3, 1, 2)", 9.0),
        ("(n < 7) + (n <= 7) * 2 + (n > 7) * 4 + (n >= 7) * 8", 10.0),
        ("(n == 7) + (n != 7) * 2", 1.0),
        ("n > 1 or n > 9 and false", 1.0),
        ("n > 9 || n > 1 && !(n == 7)", 0.0),
        ("not n > 9 and true", 1.0),
        ("!false * n", 7.0),
        ("n / 70 + 0.2 == 0.3 and n / 70 + 0.2 <= 0.3 and not n / 70 + 0.2 > 0.3", 1.0),
        ("n / 0 == 1 / 0", 1.0),
        ("weight * n + at_least + bold", 7.5),
        ("(n > 1 and weight) + (n > 9 or at_least)", 2.0),
        ("MAX(n, My_Score) * IF(First_Drop AND bold, 2, 1)", 14.0),
        ("\n\tn\u{a0}× 2 − 1 ≥ 13\r\n", 1.0),
    ];
    for (text, expected) in cases {
        assert_eq!(value(text), expected, "{text}");
        let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
        let words = text.split_inclusive(|letter| !is_in_name(letter));
        let fold = |word: &str| match word.trim_end_matches(|letter| !is_in_name(letter)) {
            "n" => word.replace('n', "7"),
            _ => word.into(),
        };
        assert_eq!(value(&words.map(fold).collect::<String>()), expected, "{text}, folded");
    }
}

#[test]
fn a_mistake_points_at_its_spot() {
    use Role::*;
    let cases = [
        (Score, "points - expceted_reply", "expceted_reply", "did you mean `expected_reply`?"),
        (Score, "points - wieght", "wieght", "did you mean `weight`?"),
        (When, "my-score < 3", "my", "write `my_score`"),
        (Score, "mni(1, 2)", "mni", "did you mean `min`?"),
        (Score, "1 + max", "max", "is a function"),
        (Score, "1 + min(2)", "min(2)", "can't take 1 value"),
        (Score, "abs()", "abs()", "can't take 0 values"),
        (Score, "if(bust, 1)", "if(bust, 1)", "if(condition, a, b)"),
        (Score, "if(points, 1, 2)", "points", "a condition is needed"),
        (Keep, "bust or (pips + 1)", "(pips + 1)", "a condition is needed"),
        (Keep, "not -pips", "-pips", "a condition is needed"),
        (Keep, "points", "points", "a condition is needed"),
        (When, "my_score > 1 and bust", "bust", "`when` is about the position"),
        (When, "1 < my_score < 9", "1 < my_score < 9", "can't be chained"),
        (When, "my_score = 9", "=", "compare with `==`"),
        (Keep, "bust & wins", "&", "write `and`"),
        (Score, "0,8 * points", ",", "a decimal takes a point"),
        (Score, "2 points", "points", "expected an operator"),
        (Score, "2 * * points", "*", "expected a number"),
        (Score, "2 * (points + 1", "(", "never closed"),
        (Score, "points)", ")", "expected an operator"),
        (Score, "points +", "", "the expression ends"),
        (Score, " ", "", "the expression ends"),
        (Score, "1e999", "1e999", "too large"),
        (Score, "é + 玩", "é", "no feature or parameter"),
    ];
    for (role, text, spot, words) in cases {
        let Mistake { message, span, help } = parse(text, role).expect_err(text);
        let said = format!("{message}; {}", help.unwrap_or_default());
        assert!(&text[span.clone()] == spot && said.contains(words), "{text}: {said} at {span:?}");
    }
}

#[test]
fn a_parameter_may_not_hide_a_feature() {
    let infos = catalogue().index().features;
    let mistake = Expression::parse("Points", Role::Score, &infos, &["points"]).unwrap_err();
    assert!(mistake.message.contains("a feature and a parameter"));
}

#[test]
fn size_is_limited_well_above_real_use() {
    assert_eq!(value(&format!("{}n{}", "abs(".repeat(64), ")".repeat(64))), 7.0);
    assert_eq!(value(&["n"; 500].join("+")), 3500.0);
    let refusal = |text: String| parse(&text, Role::Score).unwrap_err().message;
    for opener in ["(", "-", "+", "!", "n^", "min(1,"] {
        assert!(refusal(opener.repeat(1000) + "n").contains("nested"), "{opener}");
    }
    assert!(refusal(["n"; 4000].join("+")).contains("operations"));
    assert!(refusal(" ".repeat(20_000)).contains("bytes"));
}

#[test]
fn each_goal_keeps_what_it_says() {
    let tactic = |goal: fn(Expression) -> Goal, text| {
        goal(parse(text, Role::Score).unwrap()).tactic(&features(), &params())
    };
    assert_eq!(kept(tactic(Goal::Maximise, "n % 2 + n * 1e-10")), [1, 3]);
    assert_eq!(kept(tactic(Goal::Minimise, "abs(n - 2.5)")), [2, 3]);
    assert_eq!(kept(tactic(Goal::Maximise, "n / n")), [1, 2, 3, 4]);
    assert_eq!(kept(tactic(Goal::Keep, "n >= at_least")), [3, 4]);

    let only_when = |text| {
        let when = parse(text, Role::When).unwrap();
        kept(conditional(&when, &features(), &params(), tactic(Goal::Maximise, "n")))
    };
    assert_eq!(only_when("first_drop and bold"), [4]);
    assert_eq!(only_when("my_score > 0"), [0, 1, 2, 3, 4]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_has_a_value_or_a_mistake_within_it(
        text in r"(n|bust|bold|1|\.5|e|min\(|if\(| not | and |[-+*/%^<>=!(), ]|\PC){0,9}"
    ) {
        match parse(&text, Role::Score) {
            Ok(_) => _ = value(&text),
            Err(mistake) => prop_assert!(text.get(mistake.span).is_some()),
        }
    }
}
