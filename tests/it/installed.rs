//! What an installed program owes its user: completions, and the same answers on every processor.

use crate::program::{command, cubesift, data, finish, shell};

#[test]
fn bash_completes_commands_options_and_values() {
    let offers = |typed: &str| {
        let words: Vec<&str> = typed.split(' ').collect();
        let [.., before, last] = words[..] else { unreachable!() };
        let script = format!(
            "source <(cubesift completions bash); COMP_WORDS=({typed}); COMP_CWORD={}; \
             _cubesift cubesift {last} {before}; echo ${{COMPREPLY[@]}}",
            words.len() - 1
        );
        finish(&mut shell("bash"), script.as_bytes()).out
    };
    assert_eq!(offers("cubesift sol"), "solve\n");
    assert_eq!(offers("cubesift solve --meth"), "--method\n");
    assert_eq!(offers("cubesift solve --method op"), "optimal\n");
    for other in ["zsh", "fish", "powershell", "elvish"] {
        assert!(cubesift(&["completions", other]).out.contains("max-length"), "{other}");
    }
}

#[test]
fn the_vector_and_the_scalar_path_give_the_same_answers() {
    let run = |arguments: &[&str], scalar| {
        let run = finish(command(arguments).env("CUBESIFT_SCALAR", scalar), b"");
        assert_eq!(run.status, 0, "{run:?}");
        run.out
    };
    assert!(run(&["--version"], "1").contains("scalar"));
    #[cfg(target_arch = "x86_64")]
    assert_eq!(run(&["--version"], "0").contains("scalar"), !is_x86_feature_detected!("ssse3"));

    let sylow = data("groups/sylow2-sym256.txt");
    let scramble = "F R U' B2 L D' R2 F' U B L2 D R'";
    let jobs: [&[&str]; 8] = [
        &["order", "--explain", "megaminx"],
        &["order", "--explain", sylow.to_str().unwrap()],
        &["factor", "--time", "0", scramble],
        &["factor", "--explain", "-g", "pocket", "R U F2 R U"],
        &["solve", "--threads", "1", scramble],
        &["solve", "--threads", "1", "--method", "optimal", "--count", "all", &scramble[..25]],
        &["scramble", "--seed", "1", "-n", "3"],
        &["eval", "--seed", "1", "random(rubik); centre(rubik); derived(sym(40)); growth(<R2, U>)"],
    ];
    for job in jobs {
        assert_eq!(run(job, "0"), run(job, "1"), "{job:?}");
    }
}
