//! Runs the real binary in a folder of its own.
#![allow(dead_code, reason = "each test file uses a part")]

pub mod clone;
pub mod manual;

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const BOARD: &str = "1\n1 3 2\n2 0 0\n1 1 1\n";

/// A shell that runs the tests in the background makes them ignore Ctrl-C. This undoes that.
pub const CTRL_C_WORKS: &str = r#"perl -e '$SIG{INT} = "DEFAULT"; exec @ARGV'"#;

pub struct Sandbox {
    root: PathBuf,
    _owned: Option<TempDir>,
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8(bytes).unwrap().replace(MAIN_SEPARATOR, "/"));
        assert!(!stderr.contains("thread 'main'"), "{stderr}");
        Self { code: output.status.code().unwrap_or(-1), stdout, stderr }
    }
}

impl From<Child> for Ran {
    fn from(child: Child) -> Self {
        child.wait_with_output().unwrap().into()
    }
}

impl Ran {
    /// Asserts the exit code, and that each phrase was printed.
    #[track_caller]
    pub fn gives(self, code: i32, phrases: &[&str]) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.code, code, "{all}");
        phrases.iter().for_each(|phrase| assert!(all.contains(phrase), "no `{phrase}` in:\n{all}"));
        self
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self::named(".tmp")
    }

    pub fn named(prefix: &str) -> Self {
        let folder = TempDir::with_prefix(prefix).unwrap();
        Self { root: folder.path().into(), _owned: Some(folder) }
    }

    pub fn inside(&self, folder: &str) -> Self {
        Self { root: self.path(folder), _owned: None }
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is split as a shell would.
    pub fn command(&self, line: &str) -> Command {
        self.wrapped("", line)
    }

    /// The same, started by another command such as `nohup`.
    pub fn wrapped(&self, wrapper: &str, line: &str) -> Command {
        let words = [
            shlex::split(wrapper).unwrap(),
            vec![env!("CARGO_BIN_EXE_banrye").into()],
            shlex::split(line).unwrap(),
        ]
        .concat();
        let mut command = without_repository(Command::new(&words[0]));
        command.args(&words[1..]).current_dir(&self.root).env_remove("CARGO_TARGET_DIR");
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    /// Starts it, and leaves it running.
    pub fn start(&self, line: &str) -> Child {
        let mut command = self.command(line);
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn report(&self, folder: &str) -> Value {
        serde_json::from_str(&self.read(format!("{folder}/report.json"))).unwrap()
    }

    /// The findings of the last run, checked against their saved files.
    pub fn findings(&self) -> Vec<Value> {
        let findings = self.report("banrye-out")["findings"].as_array().unwrap().clone();
        for finding in &findings {
            for part in ["input", "expected", "actual"] {
                assert_eq!(
                    finding[part],
                    self.read(format!(
                        "banrye-out/findings/{}/{part}.txt",
                        finding["id"].as_str().unwrap()
                    ))
                );
            }
        }
        findings
    }

    pub fn kinds(&self) -> Vec<String> {
        self.findings().iter().map(|finding| finding["kind"].as_str().unwrap().into()).collect()
    }
}

/// In a git hook, git's variables name the user's own repository, and a test would commit there.
pub fn without_repository(mut command: Command) -> Command {
    for (name, _) in
        std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("GIT_"))
    {
        command.env_remove(name);
    }
    command
}

pub fn solution(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solutions").join(name))
        .unwrap()
}

/// Checks a shell script on bricks. In it, `right` prints the right answers.
pub fn script(here: &Sandbox, options: &str, body: &str) -> Ran {
    here.run(&script_line(here, options, body))
}

/// Writes that script, and gives the command line that checks it.
pub fn script_line(here: &Sandbox, options: &str, body: &str) -> String {
    let banrye = env!("CARGO_BIN_EXE_banrye");
    here.write("try.sh", format!("right() {{ '{banrye}' solve bricks \"$@\"; }}\n{body}"));
    format!("check bricks {options} -- sh try.sh")
}

/// Waits for something that another process is about to do.
#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let mut polls = (0..6000).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
    assert!(polls.any(|_| condition()), "it never happened");
}

pub fn signal(name: &str, process: u32) {
    assert!(
        Command::new("sh")
            .arg("-c")
            .arg(format!("kill -{name} {process}"))
            .status()
            .unwrap()
            .success()
    );
}

/// Reports as each released format wrote them. Add a folder for a new format; never edit one.
pub fn stored(name: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/tests/stored/format-1/{name}.json",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

/// Checks one of `tests/solutions/`, for the puzzle in its name.
pub fn check(name: &str, options: &str) -> Ran {
    let (file, puzzle) = (
        name.rsplit('/').next().unwrap(),
        if name.to_lowercase().contains("bricks") { "bricks" } else { "pinball" },
    );
    Sandbox::new().write(file, solution(name)).run(&format!("check {puzzle} {file} {options}"))
}
