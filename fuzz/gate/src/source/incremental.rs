//! Keeps rustc's incremental caches sound.

use std::io;
use std::path::Path;

use banrye_report::files;

/// Removes each crate's cache whose last compiler was killed. rustc writes through hard links into
/// the cache of the build before, so that is now a mix of both:
/// it fails to link, or holds stale code.
///
/// Nothing may be building in `target`.
pub fn drop_unfinished(target: &Path) -> io::Result<()> {
    let folders = files::walk(target, |entry| entry.file_type().is_dir()).unwrap_or_default();
    for build in folders.iter().filter(|it| it.file_name().to_string_lossy().ends_with("-working"))
    {
        let cache = build.path().parent().filter(|cache| cache.exists());
        let is_rustcs =
            |cache: &&Path| cache.parent().is_some_and(|it| it.ends_with("incremental"));
        cache.filter(is_rustcs).map_or(Ok(()), std::fs::remove_dir_all)?;
    }
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use banrye_report::files_under;

    use super::*;

    #[test]
    fn only_the_cache_of_a_killed_compiler_goes() {
        let target = tempfile::tempdir().unwrap();
        let caches = target.path().join("release/incremental");
        let rustc = |name: &str, source: &str| {
            std::fs::write(target.path().join(name), source).unwrap();
            let mut rustc = Command::new("rustc");
            rustc.args([name, "--crate-type=lib", "-Cincremental=release/incremental"]);
            rustc.current_dir(&target).spawn().unwrap()
        };
        assert!(rustc("whole.rs", "").wait().unwrap().success());
        let whole = files_under(&caches).unwrap();

        let endless = "#![allow(long_running_const_eval)] const _: () = loop {};";
        let mut killed = rustc("killed.rs", endless);
        let has_begun = |file: &std::path::PathBuf| {
            !whole.contains(file) && !file.to_string_lossy().ends_with("lock")
        };
        while killed.try_wait().unwrap().is_none()
            && !files_under(&caches).unwrap().iter().any(has_begun)
        {
            std::thread::yield_now();
        }
        killed.kill().unwrap();
        assert_eq!(killed.wait().unwrap().code(), None);

        drop_unfinished(target.path()).unwrap();
        assert_eq!(files_under(&caches).unwrap(), whole);
    }
}
