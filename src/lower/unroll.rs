//! Loops whose rounds can be foreseen. No target has `[unroll]`, and drivers unroll less than its
//! authors count on.

use super::Lowerer;
use super::place::Place;
use super::report::{Failed, Lowered};
use super::scope::Binding;
use super::statement::Flow;
use super::value::Value;
use crate::hlsl::Scalar;
use crate::hlsl::ast::{ExpressionId, ExpressionKind as Kind, Loop, Modifiers, Statement};
use crate::preprocess::Symbol;

/// The most copies of one body that a function's nested loops may make. Beyond it a loop stays one.
const MAX_COPIES: usize = 128;

/// A loop's variable, and the values that it takes. The last one ends the loop.
struct Counter {
    name: Symbol,
    place: Place,
    values: Vec<Value>,
}

impl<'a> Lowerer<'a> {
    /// Lowers the body once for each round, if the loop asks for it and its rounds can be counted.
    /// Its first clause has been lowered already.
    pub(super) fn unroll(&mut self, written: &'a Loop) -> Option<Lowered<Flow>> {
        // Only constants are of use, so whatever the trial lowers is thrown away.
        let (trial, counter) = self.nested(|this| this.count_rounds(written));
        self.frame.builder.discard(trial);
        let Counter { name, place, values } = counter?;
        let (&last, rounds) = values.split_last().filter(|(_, rounds)| !rounds.is_empty())?;
        let outer_copies = self.frame.copies;
        self.frame.copies = outer_copies.max(1) * rounds.len();
        let faults = self.output.diagnostics.len();
        let mut flow = Flow::Continues;
        for &value in rounds {
            flow = self.with_constant(name, value, |this| this.body(&written.body));
            if flow == Flow::Leaves
                || self.output.diagnostics[faults..].iter().any(|fault| fault.is_error())
            {
                break;
            }
        }
        self.frame.copies = outer_copies;
        Some(if flow == Flow::Leaves { Ok(flow) } else { self.store(place, last).map(|()| flow) })
    }

    /// Reports that a constant is needed. Like FXC, lowering then tries again with its loops unrolled.
    pub(super) fn needs_constant(&mut self, message: &str) -> Failed {
        self.output.lessons.unrolls_all |= self.is_in_loop();
        if self.checking_only { Failed } else { self.error(message) }
    }

    /// Whether the loop's test is sure to pass the first time. Its first clause has been lowered already.
    pub(super) fn has_first_round(&mut self, written: &'a Loop) -> bool {
        let (Some((name, place, first)), Some(test)) = (self.loop_variable(written), written.test)
        else {
            return false;
        };
        if self.checking_only || ![first, test].iter().all(|&id| self.tree().is_arithmetic(id)) {
            return false;
        }
        let (_, passes) = self.nested(|this| {
            let value = this.value_as(first, place.ty()).ok()?;
            this.with_constant(name, value, |this| this.condition(test)).ok()?.constant()
        });
        passes.is_some_and(|[passes, ..]| passes != 0.0)
    }

    /// The one variable that a `for` declares and starts afresh, and its initialiser.
    fn loop_variable(&self, written: &Loop) -> Option<(Symbol, Place, ExpressionId)> {
        let Statement::Local(start) = written.start.as_deref()? else { return None };
        let [variable] = &start.declarators[..] else { return None };
        if start.specifier.modifiers.has(Modifiers::STATIC) {
            return None;
        }
        let Binding::Place(place) = self.scopes.find(variable.name.symbol)? else { return None };
        Some((variable.name.symbol, place, variable.initialiser?))
    }

    fn count_rounds(&mut self, written: &'a Loop) -> Option<Counter> {
        let is_wanted =
            (written.has_unroll || self.output.lessons.unrolls_all) && !self.checking_only;
        let writes = written.plain_writes.as_ref().filter(|_| is_wanted)?;
        let (name, place, first) = self.loop_variable(written)?;
        if writes.iter().any(|write| write.variable == name && self.may_write(write.by)) {
            return None;
        }
        let mut value = self.value_as(first, place.ty()).ok()?;
        let mut values = vec![];
        while value.constant().is_some() && values.len() * self.frame.copies.max(1) <= MAX_COPIES {
            values.push(value);
            let goes_on =
                self.with_constant(name, value, |this| this.condition(written.test?).ok())?;
            if goes_on.constant()?[0] == 0.0
                || written.most_rounds.is_some_and(|most| values.len() > most as usize)
            {
                return Some(Counter { name, place, values });
            }
            value =
                self.with_constant(name, value, |this| this.stepped(written.step?, name, value))?;
        }
        None
    }

    /// What `step` leaves in the variable `name`, if it is a plain change to it alone.
    fn stepped(&mut self, step: ExpressionId, name: Symbol, old: Value) -> Option<Value> {
        let (operator, target, amount) = match self.node(step).kind {
            Kind::Step { operator, target, .. } => {
                (operator, target, Value::scalar(Scalar::LiteralInt, 1))
            }
            Kind::Assign(Some(operator), target, amount) => {
                (operator, target, self.value(amount).ok()?)
            }
            _ => return None,
        };
        matches!(self.node(target).kind, Kind::Name(target) if target == name).then_some(())?;
        self.binary(operator, old, amount).and_then(|new| self.convert(new, old.ty)).ok()
    }

    fn with_constant<T>(
        &mut self,
        name: Symbol,
        value: Value,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.scopes.enter_block();
        self.scopes.declare(name, Binding::Value(value), true);
        let result = work(self);
        self.scopes.leave(outer);
        result
    }
}
