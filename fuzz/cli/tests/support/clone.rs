//! Throw-away clones of the working tree.

use std::path::Path;
use std::process::Command;

use super::manual::project_file;
use super::{Ran, Sandbox, without_repository};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
/// Where all clones keep their builds.
pub const BUILDS: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/clones");

impl Sandbox {
    /// A repository whose `main` holds this checkout's files as they are now. Its path has a space.
    pub fn clone_of_checkout() -> Self {
        Self::repository_around("")
    }

    /// The same with the files in a folder, whose name ends in a slash.
    pub fn repository_around(folder: &str) -> Self {
        let clone = Self::named("a checkout ");
        let listing = without_repository(Command::new("git"))
            .args(["ls-files", "-z", "--cached", "--others", "--exclude-standard"])
            .current_dir(ROOT)
            .output()
            .unwrap();
        for name in String::from_utf8(listing.stdout).unwrap().split_terminator('\0') {
            if let Ok(bytes) = std::fs::read(Path::new(ROOT).join(name)) {
                clone.write(&format!("{folder}{name}"), bytes);
            }
        }
        clone.commit_all();
        clone
    }

    /// A clone with the core that a set of faults patches.
    pub fn clone_with_core_of(set: &str) -> Self {
        let (clone, commit) =
            (Self::clone_of_checkout(), project_file(&format!("fuzz/faults/{set}/COMMIT")));
        clone.git(&format!("fetch --quiet '{ROOT}' HEAD"));
        clone
            .git(&format!("restore --source {} core/src snapshots/tests/snapshots", commit.trim()));
        clone.commit_all();
        clone
    }

    /// Runs a statement before each `solve`, with the `case`. It knows only the core's public API.
    pub fn plant(&self, puzzle: &str, deed: &str) -> &Self {
        const HEAD: &str = "pub fn solve(&mut self, ";
        let file = self.git(&format!("grep -lF '{HEAD}' core/src/{puzzle}"));
        let text = self.read(file.trim());
        let rest = &text[text.find(HEAD).unwrap()..];
        let (head, case) =
            (&rest[..=rest.find('{').unwrap()], &rest[HEAD.len()..rest.find(':').unwrap()]);
        self.edit(file.trim(), head, &format!("{head}\n{{ let case = {case}; {deed} }}"))
    }

    /// Runs the gate, which must leave the checkout alone.
    pub fn gate(&self, options: &str) -> Ran {
        self.gate_with(options, |gate| gate)
    }

    pub fn gate_with(&self, options: &str, set: impl FnOnce(&mut Command) -> &mut Command) -> Ran {
        let state = || {
            ["status --porcelain", "diff", "ls-files --stage", "for-each-ref"]
                .map(|it| self.git(it))
        };
        let before = state();
        let mut gate = self.command(&format!("gate --base main --cache '{BUILDS}/gate' {options}"));
        let ran = Ran::from(set(&mut gate).output().unwrap());
        assert_eq!(state(), before);
        println!("{}", ran.stdout);
        ran
    }

    /// Runs a line as a user would paste it.
    pub fn shell(&self, line: &str) -> Ran {
        let mut shell = without_repository(Command::new("sh"));
        shell.args(["-c", line]).current_dir(self.path("")).env("CARGO_TARGET_DIR", BUILDS);
        shell.output().unwrap().into()
    }

    pub fn commit_all(&self) {
        self.git("init --quiet --initial-branch main");
        self.git("add --all");
        self.git("-c user.name=test -c user.email=test@example.com commit --quiet --allow-empty --message base");
    }

    pub fn git(&self, line: &str) -> String {
        let output = without_repository(Command::new("git"))
            .args(["-c", "core.hooksPath=no-hooks", "-c", "commit.gpgSign=false"])
            .args(shlex::split(line).unwrap())
            .current_dir(self.path(""))
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) -> &Self {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no `{old}`");
        self.write(name, text.replace(old, new))
    }
}
