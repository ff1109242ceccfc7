use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::time::Duration;

use crate::*;

fn interrupt_when(mut child: Child, ready: impl Fn() -> bool) {
    while !ready() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(2));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.signal() == Some(2) && output.stdout.is_empty(), "{output:?}");
}

#[test]
fn ctrl_c_ends_an_external_solver_and_removes_its_files() {
    let desk =
        Desk::with(&[("k", KAKURO), ("slow", "echo $$ > started; mv started pid; exec sleep 600")]);
    fs::create_dir(desk.path("tmp")).unwrap();
    let child = desk
        .command("solve k --no-presolve --solver 'sh slow'")
        .env("TMPDIR", desk.path("tmp"))
        .spawn()
        .unwrap();
    interrupt_when(child, || desk.path("pid").exists());
    assert!(
        !Command::new("sh")
            .args(["-c", &format!("kill -0 {}", desk.read("pid"))])
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(desk.list("tmp"), [""; 0]);
}

#[test]
fn ctrl_c_leaves_no_half_written_file() {
    let desk = Desk::with(&[("k", &format!("kakuro\n{}", "\\44 . . . . . . . . .\n".repeat(50)))]);
    let child = desk.command("encode --encoding direct k -o k.cnf.xz").spawn().unwrap();
    interrupt_when(child, || desk.list(".").len() > 1);
    assert_eq!(desk.list("."), ["k"]);
}
