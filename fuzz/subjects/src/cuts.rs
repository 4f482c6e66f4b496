//! Shrinks a list by leaving items out.

use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::Range;
use std::rc::Rc;

use banrye_search::{Dice, Domain, Step, shrink, spans};

/// As [`shrink`].
pub fn cut<T: Clone + Hash + 'static>(
    list: &mut Vec<T>,
    group: usize,
    should_stop: impl Fn() -> bool,
    first_failing: impl FnMut(&[Vec<T>]) -> Option<usize>,
) -> bool {
    shrink(&Cuts(PhantomData), list, group, should_stop, first_failing)
}

struct Cuts<T>(PhantomData<T>);

impl<T: Clone + 'static> Domain for Cuts<T> {
    type Case = Vec<T>;
    type Notes = ();

    fn fresh(&self, _: &mut Dice<'_>) -> Vec<T> {
        Vec::new()
    }

    fn simplify(&self, list: &Vec<T>) -> Vec<Step<Vec<T>>> {
        let shared: Rc<[T]> = list[..].into();
        let cut = |span: Range<usize>| -> Step<Vec<T>> {
            let list = Rc::clone(&shared);
            Box::new(move || Some([&list[..span.start], &list[span.end..]].concat()))
        };
        spans(list.len()).take(1 << 16).map(cut).collect()
    }
}
