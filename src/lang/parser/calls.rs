//! Calls and their arguments.

use super::{NO_LIST, Parser, is_commutator};
use crate::Result;
use crate::lang::lexer::Kind;
use crate::lang::syntax::{Expression, Form};
use crate::lang::value::Data;

/// The functions that are called even if a permutation has their name. Every other gives way, so that
/// a new function changes the meaning of no script.
const ALWAYS_CALLED: &str = "action algs alt at blocks cayley_graph cayley_table center centraliser centralizer centre \
    class_sizes classes comm commutators compose composition_factors conjugator corners coset \
    cosets cross cycle_diagram cycle_type cycles cyclic derived derived_series dihedral \
    direct_product draw edges elements exit explain export factor factorial flips forget gcd \
    generators group growth help index intersection inverse is_abelian is_conjugate is_member \
    is_nilpotent is_normal is_primitive is_simple is_soluble is_solvable is_subgroup \
    is_transitive kernel lcm len length list load lower_central_series map metrics mirror moves \
    normal_closure numbers orbit orbit_graph orbits order perm piece pieces point prime_factors \
    quit quotient random route run save schreier_generators seed set_stabiliser set_stabilizer \
    show sign simplify solve stabiliser stabilizer state steps stickers sum support sylow sym \
    tally transversal tutorial twists use variables word_table wreath_product write";

impl Parser<'_> {
    /// Whether the name that is the token is called, and is no factor of a product such as `f(U)`.
    pub(super) fn is_call(&self) -> bool {
        let name = self.text();
        if !self.source[self.token.span.end..].starts_with('(') || self.is_keyword() {
            return false;
        }
        let Some(session) = self.session.filter(|_| !self.bound.contains(name)) else {
            return true;
        };
        let is_builtin = self.library.find(name).is_some();
        let is_factor = match session.variables.get(name).map(|value| &value.data) {
            Some(Data::Function(_) | Data::Map(_)) => false,
            Some(Data::Element(_)) => true,
            // An exponent can be followed by a factor too, as in `R^n(U)`.
            Some(_) => {
                !is_builtin || self.source[..self.end].trim_end_matches(['-', ' ']).ends_with('^')
            }
            // In a function, `f(x)` may call one that is defined later.
            None if !self.bound.is_empty() && name.starts_with(char::is_lowercase) => false,
            None => session.knows(name),
        };
        !is_factor || is_builtin && ALWAYS_CALLED.split(' ').any(|always| always == name)
    }

    /// A call, and any calls of what it gives.
    pub(super) fn call(&mut self) -> Result<Form> {
        let (name, start) = (self.text(), self.token.span.start);
        let callee = self.leaf(Form::Name(name.to_owned()));
        let arguments = self.items(")", Self::expression)?;
        if let ("group", [only]) = (name, &arguments[..]) {
            self.notes.extend(is_commutator(only).then_some(NO_LIST));
        }
        let is_own =
            self.bound.contains(name) || self.session.is_some_and(|session| session.calls(name));
        let builtin = self.library.find(name);
        if let Some(builtin) = builtin.filter(|_| !is_own) {
            builtin.check_count(arguments.len()).map_err(|e| e.at(self.source, start..self.end))?;
        }
        let (mut form, mut calls) = (Form::Call(Box::new(callee), arguments), 0);
        // What `inverse(R)(U)` gives is a factor.
        let gives_factor = !is_own && builtin.is_some_and(|builtin| !builtin.gives_function());
        while !gives_factor && self.touches() && self.token.kind == Kind::Symbol("(") && calls < 8 {
            let callee = self.since(start, form);
            (form, calls) =
                (Form::Call(Box::new(callee), self.items(")", Self::expression)?), calls + 1);
        }
        Ok(form)
    }

    /// The items, separated by commas, of the bracket that opens here; or one comprehension.
    pub(super) fn items(
        &mut self,
        close: &'static str,
        item: fn(&mut Self) -> Result<Expression>,
    ) -> Result<Vec<Expression>> {
        self.open_bracket()?;
        let (start, mut items) = (self.token.span.start, Vec::new());
        if self.token.kind != Kind::Symbol(close) {
            let first = item(self)?;
            if self.is_at("for") {
                let form = Form::Comprehension(Box::new(first), self.clauses()?);
                items.push(self.since(start, form));
            } else {
                items.push(first);
                while self.token.kind == Kind::Symbol(",") {
                    self.advance();
                    items.push(item(self)?);
                }
            }
        }
        self.close_bracket(close)?;
        Ok(items)
    }

    /// Notes the names after each `for` within the bracket that opens here, since a comprehension
    /// uses them before it names them.
    pub(super) fn bind_loop_names(&mut self) {
        let (mut depth, mut is_naming) = (1, false);
        for token in self.ahead() {
            let text = &self.source[token.span];
            match token.kind {
                Kind::Symbol("(" | "[" | "{") => depth += 1,
                Kind::Symbol(")" | "]" | "}") => depth -= 1,
                Kind::Name if is_naming => drop(self.bound.insert(text)),
                Kind::Name => {
                    is_naming = text == "for" && self.session.is_none_or(|s| !s.knows(text))
                }
                Kind::Symbol(",") => {}
                _ => is_naming = false,
            }
            if depth == 0 || self.token.kind == Kind::Symbol("<") {
                break;
            }
        }
    }
}
