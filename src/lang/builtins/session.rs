//! Help, variables and files.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::diagnostic::{clipped, counted};
use crate::lang::function::{Builtin, Call, Run};
use crate::lang::manual;
use crate::lang::session::Session;
use crate::lang::subgroup::Subgroup;
use crate::lang::value::{Data, Value};
use crate::notation::read_file;
use crate::render::{Align, Block, Extent, Line, Markup, Style, Table};
use crate::{Error, ErrorKind, Puzzle, Result, limits};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "help(name?)",
        summary: "Lists the functions, or describes one of them, a topic or the syntax.",
        example: "help sign",
        gives: "sign(g)",
        run: help,
    },
    Builtin {
        signature: "tutorial(step?)",
        summary: "Shows the next step of a guided first ten minutes.",
        example: "tutorial(1)",
        gives: "1. Moves are permutations",
        run: tutorial,
    },
    Builtin {
        signature: "use(G)",
        summary: "Makes names such as R mean the moves of another puzzle.",
        example: "use(pocket); order(R U)",
        gives: "15",
        run: use_puzzle,
    },
    Builtin {
        signature: "variables()",
        summary: "Lists the variables.",
        example: "a = R U; variables",
        gives: "a  word  R U",
        run: variables,
    },
    Builtin {
        signature: "forget(name)",
        summary: "Removes a variable, so that a move that it hid can be seen again.",
        example: "x = 5; forget(x); order(x)",
        gives: "4",
        run: forget,
    },
    Builtin {
        signature: "seed(n)",
        summary: "Makes random() give the same elements each time from here on.",
        example: "seed(1); g = random(); seed(1); g == random()",
        gives: "true",
        run: seed,
    },
    Builtin {
        signature: "load(file)",
        summary: "The group of a generator file, whose generators can then be named.",
        example: "write(\"c5.txt\", \"t = (1,2,3,4,5)\"); G = load(\"c5.txt\"); order(t)",
        gives: "5",
        run: load,
    },
    Builtin {
        signature: "write(file, x)",
        summary: "Writes a value to a file as text. If the file's name ends in .svg, it writes the \
                  picture; if in .html, all that is shown, with its tables.",
        example: "write(\"square.svg\", cayley_graph(dihedral(4)))",
        gives: "wrote square.svg",
        run: write,
    },
    Builtin {
        signature: "save(file)",
        summary: "Writes the statements that have succeeded so far as a script. An old file is \
                  kept as FILE.bak.",
        example: "a = R U; save(\"lesson.txt\")",
        gives: "wrote 1 statement to lesson.txt",
        run: save,
    },
    Builtin {
        signature: "run(file)",
        summary: "Runs a script in this session.",
        example: "write(\"setup.txt\", \"a = R U\"); run(\"setup.txt\"); order(a)",
        gives: "105",
        run,
    },
    Builtin {
        signature: "quit()",
        summary: "Ends the session or the script; also spelled exit.",
        example: "quit",
        gives: "",
        run: quit,
    },
];

fn help(call: &mut Call) -> Result<Value> {
    let topic = if call.count() == 0 { "".into() } else { call.text(0)? };
    let markup = manual::help(&topic, call.run.library).ok_or_else(|| {
        let error = Error::syntax(format!("there is no help on `{}`", clipped(&topic, 60)));
        call.run.library.with_suggestion(error, &topic)
    })?;
    Ok(Value::page(markup))
}

fn tutorial(call: &mut Call) -> Result<Value> {
    let steps = manual::lessons();
    let step = if call.count() == 0 { call.session().lesson % steps + 1 } else { call.size(0)? };
    let markup = manual::lesson(step);
    let markup = markup.ok_or_else(|| Error::syntax(format!("the steps go from 1 to {steps}")))?;
    call.session().lesson = step;
    Ok(Value::page(markup))
}

fn use_puzzle(call: &mut Call) -> Result<Value> {
    let group = call.subgroup(0)?;
    let (home, whole) = match group.home.clone().filter(|_| group.name.is_some()) {
        Some(home) => (home, group.clone()),
        None => {
            let home = group.puzzle().clone();
            (home.clone(), Subgroup::whole(&home))
        }
    };
    let names = home.moves().map(|(name, _)| name).collect::<Vec<_>>().join(" ");
    let said = format!("the moves of {} are {}", clipped(&home.name(), 60), clipped(&names, 200));
    (call.session().home, call.session().whole) = (home, whole);
    Ok(said.into())
}

fn variables(call: &mut Call) -> Result<Value> {
    let mut table = Table::new([("", Align::Left); 3]);
    for (name, value) in call.session().variables.iter().filter(|(name, _)| *name != "_") {
        let (kind, text) = (value.type_name(), clipped(value, 60));
        let cells = [(Style::Strong, name.as_str()), (Style::Dim, kind), (Style::Code, &text)];
        table.rows.push(cells.map(|(style, text)| Line::styled(style, text)).into());
    }
    let mut markup = Markup::default();
    if table.rows.is_empty() {
        markup.line("no variables yet")
    } else {
        markup.table(table)
    };
    Ok(Value::page(markup))
}

fn forget(call: &mut Call) -> Result<Value> {
    let name = call.text(0)?;
    match call.session().variables.remove(&*name) {
        Some(_) => Ok(format!("forgot {name}").into()),
        None => Err(call.blame(0, Error::syntax("there is no variable with this name"))),
    }
}

fn seed(call: &mut Call) -> Result<Value> {
    let seed = u64::try_from(call.integer(0)?)
        .map_err(|_| call.blame(0, Error::syntax("a seed lies between 0 and 2^64 - 1")))?;
    call.session().rng = ChaCha8Rng::seed_from_u64(seed);
    Ok(format!("the seed is {seed}").into())
}

fn load(call: &mut Call) -> Result<Value> {
    let puzzle = Puzzle::load(&call.input_path(0)?, call.session().options.zero_based)?;
    puzzle.notes().iter().for_each(|note| call.note(note));
    let group = Subgroup::whole(&puzzle);
    let in_use = call.session().home.clone();
    let differs =
        |&(name, perm): &(&str, _)| in_use.named_move(name).is_some_and(|own| own != perm);
    if let Some((name, _)) = puzzle.moves().find(differs) {
        call.note(&format!(
            "{name} stays the move of {} until you use() this group",
            in_use.name()
        ));
    }
    call.session().loaded.push(puzzle);
    Ok(group.into())
}

fn write(call: &mut Call) -> Result<Value> {
    let (path, value) = (call.path(0)?, call.value(1));
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let text = match (&*ending, &value.data) {
        ("svg", _) => {
            let mut blocks = value.view.iter().flat_map(|view| view.markup(Extent::Whole).0);
            let svg = blocks.find_map(|block| match block {
                Block::Figure(figure) => Some(figure.svg()),
                _ => None,
            });
            let help = "a table can be written to a file whose name ends in .html; \
                        help(\"pictures\") lists what can be drawn";
            svg.ok_or_else(|| call.blame(1, Error::syntax("this has no picture")).help(help))?
        }
        ("png" | "jpg" | "jpeg" | "gif" | "pdf" | "eps", _) => {
            let error = call.blame(0, Error::syntax(format!("no .{ending} file can be written")));
            return Err(error.help("end the name in .svg for a picture, or in .html for a table"));
        }
        (_, Data::Text(text)) if ending != "html" || value.view.is_none() => format!("{text}\n"),
        ("html", _) => value.markup_in_full(call.control)?.to_page(),
        _ => format!("{value}\n"),
    };
    Ok(call.run.session.options.outputs.write(&path, text.as_bytes())?.to_string().into())
}

fn save(call: &mut Call) -> Result<Value> {
    let (path, Session { history, options, .. }) = (call.path(0)?, &*call.run.session);
    options.outputs.check(&path)?;
    if history.is_empty() && path.metadata().is_ok_and(|file| file.len() > 1) {
        let message = format!("there are no statements to save, so {} is kept", path.display());
        let help = "save writes what this session has run; run(file) reads a script";
        return Err(Error::new(ErrorKind::Io, message).help(help));
    }
    let written =
        options.outputs.write_with_backup(&path, (history.join("\n") + "\n").as_bytes())?;
    let statements = counted(history.len(), "statement");
    Ok(match (written.replaced, &written.backup) {
        (false, _) => format!("wrote {statements} to {}", path.display()),
        (true, None) => format!("{written} with the same {statements}"),
        (true, Some(old)) => {
            format!("{written} with {statements}; the old one is {}", old.display())
        }
    }
    .into())
}

fn run(call: &mut Call) -> Result<Value> {
    let (path, depth) = (call.input_path(0)?, call.run.depth + 1);
    limits::within(depth, limits::SCRIPT_DEPTH, "scripts that run one another")?;
    let source = read_file(&path)?.into();
    let Run { session, library, control, emit, .. } = call.run;
    let result = Run { depth, ..Run::new(session, library, &source, control, emit) }.all();
    // `quit` ends only the script that it is in.
    call.session().has_quit = false;
    result.map_err(|error| error.in_file(path.display().to_string(), 1))?;
    Ok(format!("ran {}", path.display()).into())
}

fn quit(call: &mut Call) -> Result<Value> {
    call.session().has_quit = true;
    Ok(String::new().into())
}
