//! What the `survey` has found of a type so far, as a tree of places. Drafts are fitted to it.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use super::draft::{Draft, Row};
use super::number::Kind;
use super::survey::{Next, Place, Read, Sight};

/// A recursive type has no end of places. Those past this many are surveyed each time.
const MOST_KNOWN: usize = 50_000;
/// It may also never end by itself. After the first figure, a value's fields are blank.
const MOST_FIELDS: [usize; 2] = [48, 400];

pub struct Layout {
    survey: Box<dyn Fn(&Place) -> Sight + Send + Sync>,
    pub root: Arc<Node>,
    known: AtomicUsize,
}

/// One place, and what comes there.
pub struct Node {
    place: Place,
    pub next: Next,
    filler: u8,
    /// The places that follow it, each with the byte that leads there.
    ways: Vec<(u8, OnceLock<Arc<Node>>)>,
}

/// What a sequence holds.
pub enum Item {
    Number(Kind),
    /// Anything else, which begins at this place.
    Fields(Arc<Node>),
}

/// Makes the field that comes at a place.
pub type Maker<'m> = &'m mut dyn FnMut(&Node) -> Draft;

impl Node {
    fn new(place: Place, (next, filler): Sight) -> Arc<Self> {
        let ways = match &next {
            Next::Switch(alike) => (0..=u8::MAX)
                .zip(alike)
                .filter(|(value, least)| value == *least)
                .map(|it| it.0)
                .collect(),
            _ => vec![0, 1],
        };
        Arc::new(Self {
            place,
            next,
            filler,
            ways: ways.into_iter().map(|it| (it, OnceLock::new())).collect(),
        })
    }

    /// `None` unless a sequence comes here.
    pub fn row(&self) -> Option<Row> {
        match self.next {
            Next::List(_) => Some(Row::List),
            Next::Text(_) => Some(Row::Text),
            Next::Whole => Some(Row::Whole),
            _ => None,
        }
    }

    /// The simplest field that can come here.
    pub fn blank(&self) -> Draft {
        match &self.next {
            Next::Numbers(kinds) => {
                numbers(kinds.iter().map(|&kind| Draft::Number(kind.least.into(), kind)))
            }
            Next::Switch(_) => Draft::Number(self.filler.into(), Kind::SWITCH),
            _ => Draft::Row(self.row().unwrap_or(Row::Fields), Vec::new()),
        }
    }

    fn takes(&self, field: &Draft) -> bool {
        match (&self.next, field) {
            (Next::Numbers(kinds), Draft::Number(_, kind)) => kinds[0] == *kind,
            (Next::Numbers(kinds), Draft::Row(Row::Numbers, items)) => {
                items.first().is_none_or(|it| it.kind() == Some(kinds[0]))
            }
            (Next::Switch(_), _) => field.kind() == Some(Kind::SWITCH),
            (_, Draft::Row(row, _)) => self.row() == Some(*row),
            _ => false,
        }
    }
}

/// The field of these numbers. A single one is not wrapped.
pub fn numbers(mut all: impl ExactSizeIterator<Item = Draft>) -> Draft {
    if all.len() == 1 {
        all.next().expect("there is one")
    } else {
        Draft::Row(Row::Numbers, all.collect())
    }
}

impl Layout {
    pub fn new(survey: impl Fn(&Place) -> Sight + Send + Sync + 'static) -> Self {
        let root = Node::new(Place::default(), survey(&Place::default()));
        Self { survey: Box::new(survey), root, known: AtomicUsize::new(0) }
    }

    /// The place after a field. `None` at the end of the value.
    pub fn after(&self, node: &Node, field: &Draft) -> Option<Arc<Node>> {
        let byte = match (&node.next, field) {
            (Next::Switch(alike), Draft::Number(value, _)) => alike[*value as usize],
            (Next::Whole | Next::End, _) => return None,
            _ => 0,
        };
        Some(self.follow(node, byte)).filter(|it| !matches!(it.next, Next::End))
    }

    /// Whether nothing in the whole input comes after this field.
    pub fn is_last(&self, node: &Node, field: &Draft) -> bool {
        node.place.after == Read::default() && self.after(node, field).is_none()
    }

    /// What the sequence at a place holds.
    pub fn item(&self, node: &Node) -> Item {
        let first = match node.next {
            Next::List(_) => self.follow(node, 1),
            Next::Text(kind) => return Item::Number(kind),
            _ => return Item::Number(Kind::BYTE),
        };
        match &first.next {
            Next::Numbers(kinds)
                if kinds.len() == 1 && matches!(self.follow(&first, 0).next, Next::End) =>
            {
                Item::Number(kinds[0])
            }
            _ => Item::Fields(first),
        }
    }

    fn follow(&self, node: &Node, byte: u8) -> Arc<Node> {
        let (_, way) = &node.ways[node.ways.partition_point(|it| it.0 < byte)];
        if let Some(known) = way.get() {
            return Arc::clone(known);
        }
        let mut place = node.place.clone();
        match &node.next {
            Next::Numbers(kinds) => {
                place.bytes.extend(kinds.iter().flat_map(|it| vec![node.filler; it.width.into()]))
            }
            Next::Text(_) => place.texts += 1,
            Next::List(after) if byte == 1 => (_, place.after) = (place.bytes.push(1), *after),
            _ => place.bytes.push(byte),
        }
        let sight = (self.survey)(&place);
        let new = Node::new(place, sight);
        if self.known.fetch_add(1, Relaxed) < MOST_KNOWN {
            _ = way.set(Arc::clone(&new));
        }
        new
    }

    /// The value that begins at a place, of as many old fields as still fit, and otherwise of new ones.
    pub fn fit(&self, first: &Node, old: Vec<Draft>, make: Maker<'_>) -> Draft {
        let (mut old, mut fields, mut later) = (old.into_iter(), Vec::new(), None::<Arc<Node>>);
        while !matches!(first.next, Next::End) && fields.len() < MOST_FIELDS[1] {
            let node = later.as_deref().unwrap_or(first);
            // What a switch has switched off is in the way.
            let reach =
                if fields.last().and_then(Draft::kind) == Some(Kind::SWITCH) { 4 } else { 1 };
            let fitting = old.as_slice().iter().take(reach).position(|it| node.takes(it));
            let field = match fitting.and_then(|index| old.nth(index)) {
                Some(field) => self.refit(node, field, make),
                None if fields.len() < MOST_FIELDS[0] => make(node),
                None => node.blank(),
            };
            later = self.after(node, &field);
            match later {
                None if fields.is_empty() => return field,
                None => {
                    return Draft::Row(Row::Fields, fields.into_iter().chain([field]).collect());
                }
                Some(_) => fields.push(field),
            }
        }
        Draft::of_fields(fields)
    }

    /// The same for a whole input, with blanks for what is missing.
    pub fn fitted(&self, draft: Draft) -> Draft {
        self.fit(&self.root, draft.into_fields(), &mut Node::blank)
    }

    fn refit(&self, node: &Node, field: Draft, make: Maker<'_>) -> Draft {
        match (&node.next, field) {
            (Next::Numbers(kinds), field) => {
                let old = if field.kind().is_some() {
                    std::slice::from_ref(&field)
                } else {
                    field.items()
                };
                let kept = |(index, &kind): (usize, &Kind)| {
                    old.get(index)
                        .filter(|it| it.kind() == Some(kind))
                        .cloned()
                        .unwrap_or(Draft::Number(kind.least.into(), kind))
                };
                numbers(kinds.iter().enumerate().map(kept))
            }
            (_, Draft::Row(row, items)) => {
                Draft::Row(row, self.fit_items(&self.item(node), items, make))
            }
            (_, switch) => switch,
        }
    }

    pub fn fit_items(&self, item: &Item, mut items: Vec<Draft>, make: Maker<'_>) -> Vec<Draft> {
        match item {
            Item::Fields(first) => {
                return items
                    .into_iter()
                    .map(|it| self.fit(first, it.into_fields(), make))
                    .collect();
            }
            Item::Number(kind) => {
                let misfits = items.iter_mut().filter(|it| it.kind() != Some(*kind));
                misfits.for_each(|it| *it = Draft::Number(kind.least.into(), *kind));
            }
        }
        items
    }
}
