//! Lets a subject shrink its cases as what they stand for.

use banrye_harness::{Failure, Retrial};
use banrye_steer::subject::Case;

/// A retrial, and how each thing becomes one of its cases.
pub struct Typed<'t, T>(pub &'t dyn Retrial<Case>, pub fn(&T) -> Case);

impl<T: Sync> Retrial<T> for Typed<'_, T> {
    fn group(&self) -> usize {
        self.0.group()
    }

    fn failure(&self, file: &[T]) -> Option<Failure> {
        self.0.failure(&Vec::from_iter(file.iter().map(self.1)))
    }

    fn first_failing(&self, files: &[Vec<T>], like: &Failure) -> Option<usize> {
        self.0.first_failing(
            &Vec::from_iter(files.iter().map(|file| file.iter().map(self.1).collect())),
            like,
        )
    }
}
