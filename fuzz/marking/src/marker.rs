//! Decides where the sites go in one file.

use std::collections::BTreeSet;

use std::path::Path;

use banrye_steer::sites::{Site, SiteKind, Standing};
use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Stmt};

use super::macros;

/// The methods that take an offset or a length on trust.
const UNCHECKED: [&str; 6] =
    ["add", "sub", "offset", "get_unchecked", "get_unchecked_mut", "set_len"];

/// The file with sites in each statement that holds one of the lines. They are added to `sites`.
/// A file that does not parse is left to the compiler.
pub fn mark(path: &Path, source: &str, lines: &BTreeSet<usize>, sites: &mut Vec<Site>) -> String {
    // `parse_file` would cut this off, and so shift every span.
    let source = source.trim_start_matches('\u{feff}');
    let mut marker = Marker {
        path,
        source,
        lines,
        sites,
        insertions: Vec::new(),
        is_in_function: false,
        standing: Standing::Counted,
        is_constant: false,
        is_in_macro: false,
    };
    syn::parse_file(source).iter().for_each(|file| marker.visit_file(file));
    // The sort is stable, so what opens or closes at one place stays nested.
    marker.insertions.sort_by_key(|&(offset, _)| offset);
    let (mut marked, mut copied) = (String::new(), 0);
    for (offset, text) in marker.insertions {
        marked.extend([&source[std::mem::replace(&mut copied, offset)..offset], &text]);
    }
    marked + &source[copied..]
}

struct Marker<'m> {
    path: &'m Path,
    source: &'m str,
    lines: &'m BTreeSet<usize>,
    sites: &'m mut Vec<Site>,
    insertions: Vec<(usize, String)>,
    is_in_function: bool,
    standing: Standing,
    /// Whether the code may run while compiling.
    is_constant: bool,
    is_in_macro: bool,
}

impl<'m> Marker<'m> {
    fn text(&self, node: &impl Spanned) -> &'m str {
        &self.source[node.span().byte_range()]
    }

    fn is_watched(&self, node: &impl Spanned) -> bool {
        self.lines.range(node.span().start().line..=node.span().end().line).next().is_some()
    }

    /// Adds a site, and gives the start of a call for it.
    fn call(&mut self, hook: &str, kind: SiteKind, node: &impl Spanned) -> String {
        let text = Vec::from_iter(self.text(node).split_whitespace()).join(" ");
        let lines = node.span().start().line..=node.span().end().line;
        self.sites.push(Site {
            path: self.path.into(),
            lines,
            kind,
            text,
            standing: self.standing,
        });
        format!("{}::{hook}({}", self.hooks(), self.sites.len() - 1)
    }

    fn hooks(&self) -> String {
        let [root, module] = [(self.is_in_macro, "$"), (self.is_constant, "::constant")]
            .map(|(is, text)| if is { text } else { "" });
        format!("{root}crate::banrye_hooks{module}")
    }

    fn wrap(
        &mut self,
        node: &impl Spanned,
        [before, after]: [&str; 2],
        inside: impl FnOnce(&mut Self),
    ) {
        self.insertions.push((node.span().byte_range().start, before.into()));
        inside(self);
        self.insertions.push((node.span().byte_range().end, after.into()));
    }

    fn exempt_if(&mut self, is_exempt: bool, inside: impl FnOnce(&mut Self)) {
        self.standing_of(is_exempt, false, inside);
    }

    fn standing_of(&mut self, is_exempt: bool, asks_cpu: bool, inside: impl FnOnce(&mut Self)) {
        let (outer, own) =
            (self.standing, if is_exempt { Standing::Exempt } else { Standing::Counted });
        self.standing = if asks_cpu { Standing::AsksCpu } else { outer.max(own) };
        inside(self);
        self.standing = outer;
    }

    /// Its `cfg` and `test` attributes, each on one line.
    fn switches(&self, node: &impl Spanned) -> Vec<String> {
        let leading = |input: ParseStream<'_>| {
            input
                .call(syn::Attribute::parse_outer)
                .and_then(|it| input.parse::<TokenStream>().map(|_| it))
        };
        let text =
            Some(self.text(node)).filter(|it| it.starts_with(['#', '/'])).unwrap_or_default();
        let attributes = leading.parse_str(text).unwrap_or_default().into_iter();
        let switches =
            attributes.filter(|it| it.path().is_ident("cfg") || it.path().is_ident("test"));
        switches
            .map(|it| String::from_iter(text[it.span().byte_range()].split_whitespace()))
            .collect()
    }

    fn has_switch(&self, node: &impl Spanned, starts: &[&str]) -> bool {
        self.switches(node).iter().any(|it| starts.iter().any(|start| it.starts_with(start)))
    }

    /// Whether it is for tests alone.
    fn is_left_out(&self, node: &impl Spanned) -> bool {
        self.has_switch(node, &["#[test]", "#[cfg(test)", "#[cfg(all(test,"])
    }

    /// Whether the traced build may leave it out, on any target.
    fn is_optional(&self, node: &impl Spanned) -> bool {
        self.has_switch(
            node,
            &["#[cfg(feature", "#[cfg(not(feature", "#[cfg(miri)", "#[cfg(not(debug_assertions)"],
        )
    }

    /// Which way a test of the CPU goes is not for a case to decide.
    fn asks_cpu(&self, node: &impl Spanned) -> bool {
        ["::detect(", "feature_detected!", "__cpuid"]
            .iter()
            .any(|word| self.text(node).contains(word))
    }

    fn function(&mut self, whole: &impl Spanned, signature: &syn::Signature, body: &syn::Block) {
        if self.is_left_out(whole) {
            return;
        }
        let (result, outer) =
            (self.text(&signature.output), (self.is_in_function, self.is_constant));
        let chooses_back_end =
            self.asks_cpu(body) && ["Self", "bool"].iter().any(|it| result.contains(it));
        (self.is_in_function, self.is_constant) = (true, signature.constness.is_some());
        let is_exempt = self.is_constant
            || self.is_optional(whole)
            || signature.ident == "fmt"
            || result.ends_with('!');
        self.standing_of(is_exempt, chooses_back_end, |it| {
            // A changed signature or attribute counts as run when the function is.
            let head = whole.span().start().line..=signature.span().end().line;
            if it.lines.range(head.clone()).next().is_some() && *head.end() < body.span().end().line
            {
                let call = it.call("statement", SiteKind::Statement, signature);
                it.sites.last_mut().expect("just added").lines = head;
                it.insertions.push((body.span().byte_range().start + 1, format!("{call});")));
            }
            visit::visit_block(it, body);
        });
        (self.is_in_function, self.is_constant) = outer;
    }

    /// A macro may be used anywhere, or nowhere.
    fn inside_macro(&mut self, item: &syn::ItemMacro) {
        let (outer, is_definition) =
            ((self.is_in_function, self.is_constant, self.is_in_macro), item.ident.is_some());
        (self.is_in_function, self.is_constant, self.is_in_macro) =
            (true, true, outer.2 || is_definition);
        for statements in macros::bodies(item) {
            self.exempt_if(true, |it| {
                for statement in &statements {
                    match statement {
                        Stmt::Item(item) => it.visit_item(item),
                        _ if !is_definition => {}
                        // Nothing may come before a lone expression.
                        _ if statements.len() == 1 => visit::visit_stmt(it, statement),
                        _ => it.visit_stmt(statement),
                    }
                }
            });
        }
        (self.is_in_function, self.is_constant, self.is_in_macro) = outer;
    }

    /// An arm or a closure, which `whole` is, with its body.
    fn branch(&mut self, whole: &impl Spanned, body: &Expr) {
        self.exempt_if(is_failure(body), |it| {
            let call = it.call("statement", SiteKind::Statement, whole);
            it.wrap(body, [&format!("{{ {call}); ("), ") }"], |it| it.visit_expr(body));
        });
    }

    fn condition(&mut self, test: &Expr) {
        match test {
            Expr::Paren(inner) => self.condition(&inner.expr),
            Expr::Binary(it) if is_comparison(&it.op) || is_logical(&it.op) => {
                self.visit_expr(test)
            }
            Expr::Let(_) | Expr::Lit(_) | Expr::Macro(_) => self.visit_expr(test),
            _ => {
                let call = self.call("condition", SiteKind::Condition, test);
                self.wrap(test, [&format!("{call}, "), ", [None; 2])"], |it| it.visit_expr(test));
            }
        }
    }

    /// Only what is surely a temporary is passed through a call. A literal would lose its type.
    fn value(&mut self, value: &Expr) {
        match value {
            Expr::Paren(inner) => self.value(&inner.expr),
            Expr::Binary(it) if is_comparison(&it.op) || is_logical(&it.op) => {
                self.visit_expr(value)
            }
            Expr::Binary(_) | Expr::Call(_) | Expr::MethodCall(_) if self.is_watched(value) => {
                self.wrap_value(value)
            }
            _ => self.visit_expr(value),
        }
    }

    fn wrap_value(&mut self, value: &Expr) {
        let call = self.call("value", SiteKind::Value, value);
        self.wrap(value, [&format!("{call}, "), ")"], |it| it.visit_expr(value));
    }
}

/// Whether it is a panic or an error.
fn is_failure(expression: &Expr) -> bool {
    match expression {
        Expr::Macro(it) => names_failure(&it.mac.path),
        Expr::Call(it) => matches!(&*it.func, Expr::Path(it) if names_failure(&it.path)),
        Expr::Return(it) => it.expr.as_deref().is_some_and(is_failure),
        Expr::Block(syn::ExprBlock { block, .. }) | Expr::Unsafe(syn::ExprUnsafe { block, .. }) => {
            only_fails(&block.stmts)
        }
        _ => false,
    }
}

fn names_failure(path: &syn::Path) -> bool {
    let names = ["panic", "unreachable", "unreachable_unchecked", "abort", "Err"];
    path.segments.last().is_some_and(|last| names.iter().any(|name| last.ident == name))
}

/// Whether they end in a failure, and do nothing before that but work out what to say.
fn only_fails(statements: &[Stmt]) -> bool {
    match statements {
        [Stmt::Local(_), rest @ ..] => only_fails(rest),
        [Stmt::Expr(it, _)] => is_failure(it),
        [Stmt::Macro(it)] => names_failure(&it.mac.path),
        _ => false,
    }
}

fn is_comparison(op: &BinOp) -> bool {
    matches!(
        op,
        BinOp::Eq(_) | BinOp::Ne(_) | BinOp::Lt(_) | BinOp::Le(_) | BinOp::Gt(_) | BinOp::Ge(_)
    )
}

fn is_logical(op: &BinOp) -> bool {
    matches!(op, BinOp::And(_) | BinOp::Or(_))
}

impl Visit<'_> for Marker<'_> {
    fn visit_item(&mut self, item: &syn::Item) {
        if self.is_watched(item) && !self.is_left_out(item) {
            let outer = std::mem::take(&mut self.is_in_function);
            self.exempt_if(self.is_optional(item), |it| visit::visit_item(it, item));
            self.is_in_function = outer;
        }
    }

    fn visit_item_macro(&mut self, it: &syn::ItemMacro) {
        self.inside_macro(it);
    }

    fn visit_item_fn(&mut self, it: &syn::ItemFn) {
        self.function(it, &it.sig, &it.block);
    }

    fn visit_impl_item_fn(&mut self, it: &syn::ImplItemFn) {
        self.function(it, &it.sig, &it.block);
    }

    fn visit_trait_item_fn(&mut self, it: &syn::TraitItemFn) {
        it.default.iter().for_each(|body| self.function(it, &it.sig, body));
    }

    // These are evaluated while compiling.
    fn visit_type(&mut self, _: &syn::Type) {}
    fn visit_pat(&mut self, _: &syn::Pat) {}
    fn visit_generic_argument(&mut self, _: &syn::GenericArgument) {}

    fn visit_block(&mut self, block: &syn::Block) {
        self.exempt_if(only_fails(&block.stmts), |it| visit::visit_block(it, block));
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        if let Stmt::Item(item) = statement {
            return self.visit_item(item);
        } else if !self.is_watched(statement) || self.is_left_out(statement) {
            return;
        }
        // The call is compiled only where its statement is.
        let (cfg, is_exempt) = (
            self.switches(statement).concat(),
            only_fails(std::slice::from_ref(statement)) || self.is_optional(statement),
        );
        self.standing_of(is_exempt, self.asks_cpu(statement), |it| {
            let before =
                format!("{cfg} {}); ", it.call("statement", SiteKind::Statement, statement));
            let after = match statement {
                Stmt::Expr(Expr::Binary(update), Some(_))
                    if !it.text(&update.left).contains(['(', '\n']) =>
                {
                    format!(
                        "{cfg} {}, &{});",
                        it.call("note", SiteKind::Value, &update.left),
                        it.text(&update.left)
                    )
                }
                _ => String::new(),
            };
            it.wrap(statement, [&before, &after], |it| visit::visit_stmt(it, statement));
        });
    }

    fn visit_local_init(&mut self, init: &syn::LocalInit) {
        self.value(&init.expr);
        init.diverge.iter().for_each(|(_, otherwise)| self.visit_expr(otherwise));
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        if self.is_watched(arm) && !self.is_left_out(arm) {
            arm.guard.iter().for_each(|(_, guard)| self.condition(guard));
            self.exempt_if(self.is_optional(arm), |it| it.branch(arm, &arm.body));
        }
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            _ if !self.is_in_function => {}
            Expr::Const(_) => {}
            Expr::Repeat(it) => self.visit_expr(&it.expr),
            Expr::Binary(it) if is_logical(&it.op) => {
                [&it.left, &it.right].into_iter().for_each(|side| self.condition(side))
            }
            Expr::Binary(it) if is_comparison(&it.op) => {
                let call = self.call("condition", SiteKind::Condition, it);
                self.wrap(
                    it,
                    [
                        &format!("({{ let mut banrye_sides = [None; 2]; {call}, "),
                        ", banrye_sides) })",
                    ],
                    |marker| {
                        for (index, side) in [&it.left, &it.right].into_iter().enumerate() {
                            let call =
                                format!("*{}::side(&mut banrye_sides[{index}], &(", marker.hooks());
                            marker.wrap(side, [&call, "))"], |marker| marker.visit_expr(side));
                        }
                    },
                );
            }
            Expr::If(it) => {
                self.condition(&it.cond);
                self.visit_block(&it.then_branch);
                it.else_branch.iter().for_each(|(_, otherwise)| self.visit_expr(otherwise));
            }
            Expr::While(it) => {
                self.condition(&it.cond);
                self.visit_block(&it.body);
            }
            Expr::ForLoop(it) if self.is_watched(&it.expr) => {
                self.wrap(&it.pat, ["(banrye_lap, ", ")"], |_| {});
                self.wrap(&it.expr, ["IntoIterator::into_iter(", ").enumerate()"], |marker| {
                    marker.visit_expr(&it.expr)
                });
                let call = self.call("note", SiteKind::Value, &it.expr);
                let goes_on = self.call("condition", SiteKind::Lap, &it.expr);
                // The later the lap, the less tilt it takes to end the loop there.
                let sides = "[Some(banrye_lap as i128), Some(1 << 20)]";
                let hooks =
                    format!("{call}, &banrye_lap); if !{goes_on}, true, {sides}) {{ break; }}");
                self.insertions.push((it.body.span().byte_range().start + 1, hooks));
                self.visit_block(&it.body);
            }
            Expr::Closure(it) if self.is_watched(it) => self.branch(it, &it.body),
            Expr::MethodCall(it) if it.method == "map_err" || it.method == "ok_or_else" => {
                self.visit_expr(&it.receiver);
                self.exempt_if(true, |marker| it.args.iter().for_each(|it| marker.visit_expr(it)));
            }
            // Nothing checks these offsets, so the search must push them up by itself.
            Expr::MethodCall(it)
                if it.args.len() == 1
                    && UNCHECKED.iter().any(|name| it.method == name)
                    && self.text(&it.args).contains(char::is_lowercase) =>
            {
                self.visit_expr(&it.receiver);
                self.wrap_value(&it.args[0]);
            }
            Expr::Assign(it) => {
                self.visit_expr(&it.left);
                self.value(&it.right);
            }
            Expr::Index(it) => {
                self.visit_expr(&it.expr);
                self.value(&it.index);
            }
            // A pointer would be moved, and a constant may have to stay one.
            Expr::Cast(it)
                if self.text(&it.ty).starts_with(['u', 'i'])
                    && self.text(&it.expr).contains(char::is_lowercase) =>
            {
                match *it.expr {
                    Expr::Path(_) | Expr::Field(_) | Expr::Index(_)
                        if self.is_watched(it) && !self.text(&it.expr).contains("::") =>
                    {
                        self.wrap_value(&it.expr)
                    }
                    _ => self.value(&it.expr),
                }
            }
            _ => visit::visit_expr(self, expression),
        }
    }
}
