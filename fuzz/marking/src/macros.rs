//! Reads the code inside a macro as plain Rust, with every token still in its place.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use syn::parse::Parser;
use syn::{Block, ItemMacro, Stmt};

/// What each rule of a `macro_rules!` expands to, or what another macro is given. Those that do not
/// read as statements are left out.
pub fn bodies(item: &ItemMacro) -> Vec<Vec<Stmt>> {
    let tokens = Vec::from_iter(item.mac.tokens.clone());
    let expansions = tokens.windows(2).filter_map(|pair| match pair {
        [arrow, TokenTree::Group(body)] if is(arrow, ">") => Some(body.stream()),
        _ => None,
    });
    let bodies =
        if item.ident.is_some() { expansions.collect() } else { vec![item.mac.tokens.clone()] };
    bodies.into_iter().filter_map(|body| Block::parse_within.parse2(plain(body)).ok()).collect()
}

fn is(token: &TokenTree, marks: &str) -> bool {
    matches!(token, TokenTree::Punct(it) if marks.contains(it.as_char()))
}

/// With a name for each `$x`. Repeated statements and items stand once, and any other repetition is a name too.
fn plain(tokens: TokenStream) -> TokenStream {
    let (mut tokens, mut plain_tokens) = (tokens.into_iter(), TokenStream::new());
    while let Some(token) = tokens.next() {
        let name_up_to = |last: &TokenTree| {
            TokenTree::from(Ident::new("x", token.span().join(last.span()).unwrap_or(token.span())))
        };
        match (&token, is(&token, "$").then(|| tokens.next()).flatten()) {
            (_, Some(TokenTree::Group(repeated))) => {
                let (inner, end) = (repeated.stream().to_string(), tokens.find(|it| is(it, "*+?")));
                if inner.ends_with([';', '}']) {
                    plain_tokens.extend(plain(repeated.stream()));
                } else if !inner.starts_with('#') {
                    plain_tokens.extend(end.as_ref().map(name_up_to));
                }
            }
            (_, Some(variable)) => plain_tokens.extend([name_up_to(&variable)]),
            (TokenTree::Group(group), None) => {
                let mut copy = Group::new(group.delimiter(), plain(group.stream()));
                copy.set_span(group.span());
                plain_tokens.extend([TokenTree::from(copy)]);
            }
            _ => plain_tokens.extend([token]),
        }
    }
    plain_tokens
}
