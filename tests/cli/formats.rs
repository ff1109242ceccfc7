//! OPB, KNF and MiniZinc. The conformance suite has the meaning of the first two, and `tools.rs` their real solvers.

use crate::*;

/// The answer of [`KAKURO`], as MiniZinc prints it.
fn values(desk: &Desk) -> String {
    let answer = desk.records("solve k", 0).remove(0)["answer"].clone();
    let rows = (1..).zip(answer.as_array().unwrap()).flat_map(|(r, row)| {
        let cells = (1..).zip(text(row).split(' ')).filter(|(_, word)| *word != "#");
        cells.map(move |(c, word)| format!("r{r}c{c} = {word};\n"))
    });
    rows.collect::<String>() + "----------\n"
}

#[test]
fn the_name_of_a_file_chooses_its_format_and_sums_stay_whole() {
    let desk = Desk::with(&[("k", KAKURO), ("n", NURIKABE)]);
    for (name, start, whole) in [
        (
            "f.opb",
            "* #variable= 26 #constraint= 27\n",
            "\n+5 x1 +8 x2 +9 x3 +3 x4 +4 x5 +5 x6 +7 x7 = 12 ;\n",
        ),
        ("f.knf", "c pencilsat-dimacs 1\n", "\nk 2 -1 -2 -3 0\n"),
        (
            "f.mzn",
            "% pencilsat-dimacs 1\n",
            "all_different([r2c2, r2c3]);\nconstraint r2c2 + r2c3 = 12;\n",
        ),
    ] {
        desk.output(&format!("encode k -o {name}"), 0, "constraints");
        let file = desk.read(name);
        assert!(file.starts_with(start) && file.contains(whole), "{file}");
        assert_eq!(desk.run(&format!("encode k --encoding {}", &name[2..])).stdout, file);
        assert_eq!(desk.records(&format!("solve {name}"), 0)[0]["status"], "unique");
        desk.write(name, file.replace(whole, &whole.replace("12", "13").replace("k 2", "k 1")));
        desk.output(&format!("solve {name}"), 2, "were changed");
    }
    desk.output(
        "encode k n --encoding opb+cardinality=totalizer --uniqueness --compress gz",
        2,
        "kakuro has no part",
    );
    desk.output("encode k n --encoding opb --uniqueness --compress gz", 0, "k.uniqueness.opb.gz");
    desk.output("encode k --encoding direct -o f.opb", 2, "end the name in .cnf");
    desk.output("encode k --encoding knf -o f.opb", 2, "end the name in .knf");
    desk.output("encode k --encoding opb --readable", 2, "only DIMACS");
    desk.output("solve k --encoding opb", 2, "does not read OPB");
}

#[test]
fn minizincs_output_is_decoded_and_checked() {
    let desk = Desk::with(&[("k", KAKURO)]);
    let values = values(&desk);
    desk.output("encode k -o f.mzn", 0, "written");
    desk.output("encode k --uniqueness -o u.mzn", 0, "written");
    let as_json = format!("{{\n\"{}", values.replace(" =", "\" :").replace(";\n", ",\n\""));
    for (file, result, code, said) in [
        ("f", &*values, 0, "solved"),
        ("f", &as_json, 0, "solved"),
        (
            "f",
            &values.replace("r2c2 = 5", "r2c2 = 8").replace("r2c2 = 9", "r2c2 = 8"),
            2,
            "breaks a rule",
        ),
        ("f", &values.replace("r2c2", "r9c9"), 2, "r2c2 none of its values"),
        ("f", &values.replace("-", ""), 2, "no verdict"),
        ("f", "=====UNSATISFIABLE=====\n", 2, "this formula has a model"),
        ("f", "=====UNKNOWN=====\n", 3, "unknown"),
        ("u", "=====UNSATISFIABLE=====\n", 0, "unique"),
        ("u", &values, 2, "excludes"),
    ] {
        desk.pipe(&format!("decode {file}.mzn -"), result).expect(code, said);
    }
}

#[test]
fn a_model_must_meet_each_constraint_of_a_whole_file() {
    let desk = Desk::with(&[("two", TWO_ANSWERS)]);
    for (name, wrong) in [("f.opb", "v x1 x2"), ("f.knf", "v 1 2 0")] {
        desk.output(&format!("encode two -o {name}"), 0, "written");
        let (decode, file) = (format!("decode {name} -"), desk.read(name));
        desk.pipe(&decode, &format!("s SATISFIABLE\n{wrong}\n")).expect(2, "on line");
        desk.write(name, &file[..file.len() - 3]);
        desk.pipe(&decode, "s UNKNOWN\n").expect(2, "one whole constraint");
        desk.write(name, file.trim_end().rsplit_once('\n').unwrap().0);
        desk.pipe(&decode, "s UNKNOWN\n").expect(2, "the header promises");
    }
}
