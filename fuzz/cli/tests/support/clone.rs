//! Throw-away clones of the working tree.

use std::path::Path;
use std::process::Command;

use super::Sandbox;

impl Sandbox {
    /// A repository whose `main` holds this checkout's files as they are now. Its path has a space.
    pub fn clone_of_checkout() -> Self {
        let (clone, root) =
            (Self::named("a checkout "), Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
        let listing = Command::new("git")
            .args(["ls-files", "-z", "--cached", "--others", "--exclude-standard"])
            .current_dir(&root)
            .output()
            .unwrap();
        for name in String::from_utf8(listing.stdout).unwrap().split_terminator('\0') {
            if let Ok(bytes) = std::fs::read(root.join(name)) {
                clone.write(name, bytes);
            }
        }
        clone.commit_all();
        clone
    }

    pub fn commit_all(&self) {
        self.git("init --quiet --initial-branch main");
        self.git("add --all");
        self.git("-c user.name=test -c user.email=test@example.com commit --quiet --message base");
    }

    pub fn git(&self, line: &str) -> String {
        let output =
            Command::new("git").args(line.split(' ')).current_dir(self.path("")).output().unwrap();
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
