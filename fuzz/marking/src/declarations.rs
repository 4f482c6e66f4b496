//! What some lines of source declare, and the constants in them.

use std::collections::{BTreeMap, BTreeSet};

use banrye_search::remote::Word;
use proc_macro2::{Span, TokenStream, TokenTree};
use syn::Lit;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// A longer text is a message or a table, and no value to try.
const LONGEST_WORD: usize = 256;

/// The constants, statics, aliases and fields that are declared on these lines. They have no code
/// of their own, so the lines that name them are the ones to watch.
pub fn declared(source: &str, lines: &BTreeSet<usize>) -> Vec<String> {
    struct Names(Vec<(String, Span)>);
    impl Visit<'_> for Names {
        fn visit_item(&mut self, item: &syn::Item) {
            match item {
                syn::Item::Const(syn::ItemConst { ident, .. })
                | syn::Item::Static(syn::ItemStatic { ident, .. })
                | syn::Item::Type(syn::ItemType { ident, .. }) => {
                    self.0.push((ident.to_string(), item.span()))
                }
                _ => visit::visit_item(self, item),
            }
        }
        fn visit_impl_item_const(&mut self, it: &syn::ImplItemConst) {
            self.0.push((it.ident.to_string(), it.span()));
        }
        fn visit_field(&mut self, field: &syn::Field) {
            self.0.extend(field.ident.iter().map(|name| (name.to_string(), field.span())));
        }
    }
    let mut names = Names(Vec::new());
    syn::parse_file(source).iter().for_each(|file| names.visit_file(file));
    let is_changed =
        |span: &Span| lines.range(span.start().line..=span.end().line).next().is_some();
    names.0.into_iter().filter(|(_, span)| is_changed(span)).map(|(name, _)| name).collect()
}

/// Adds the literals on the lines that are wanted, each under its spelling.
pub fn constants(
    source: &str,
    is_wanted: &dyn Fn(usize) -> bool,
    words: &mut BTreeMap<String, Word>,
) {
    fn collect(
        tokens: TokenStream,
        is_wanted: &dyn Fn(usize) -> bool,
        words: &mut BTreeMap<String, Word>,
    ) {
        let mut before = ' ';
        for token in tokens {
            let word = match &token {
                // Attributes, and so comments too, hold no values.
                TokenTree::Group(_)
                    if matches!(before, '#' | '!') && token.to_string().starts_with("[doc") =>
                {
                    None
                }
                TokenTree::Group(group) if before != '#' => {
                    collect(group.stream(), is_wanted, words);
                    bytes_in(group.stream()).map(Word::Text)
                }
                TokenTree::Literal(literal) => word_of(Lit::new(literal.clone()), before == '-'),
                _ => None,
            };
            let is_short = |word: &Word| !matches!(word, Word::Text(text) if text.is_empty() || text.len() > LONGEST_WORD);
            words.extend(
                word.filter(|it| is_short(it) && is_wanted(token.span().start().line))
                    .map(|it| (format!("{token}{}", before == '-'), it)),
            );
            before = if let TokenTree::Punct(it) = token { it.as_char() } else { ' ' };
        }
    }
    collect(source.trim_start_matches('\u{feff}').parse().unwrap_or_default(), is_wanted, words);
}

fn word_of(literal: Lit, is_negative: bool) -> Option<Word> {
    let sign: i8 = if is_negative { -1 } else { 1 };
    Some(match literal {
        Lit::Str(it) => Word::Text(it.value().into()),
        Lit::ByteStr(it) => Word::Text(it.value()),
        Lit::Char(it) => Word::Text(it.value().to_string().into()),
        Lit::Byte(it) => Word::Text(vec![it.value()]),
        Lit::Int(it) => Word::Integer(it.base10_parse::<i128>().ok()? * i128::from(sign)),
        Lit::Float(it) => Word::Float(it.base10_parse::<f64>().ok()? * f64::from(sign)),
        _ => return None,
    })
}

/// The bytes of a list such as `0x89, b'P', b'N'`.
fn bytes_in(tokens: TokenStream) -> Option<Vec<u8>> {
    let byte = |token: TokenTree| match syn::parse2(token.into()).ok()? {
        Lit::Byte(it) => Some(it.value()),
        Lit::Int(it) => it.base10_parse().ok(),
        _ => None,
    };
    tokens.into_iter().step_by(2).map(byte).collect()
}
