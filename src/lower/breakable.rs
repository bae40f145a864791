//! Loops and switches. Whether control gets past one is judged as WGSL judges it, because Tint warns of
//! code that cannot be reached.

use naga::{Block, Statement as Ir, SwitchCase, SwitchValue};
use rustc_hash::FxHashSet;

use super::Lowerer;
use super::builder::Id;
use super::place::Place;
use super::report::{Failed, Lowered};
use super::statement::Flow;
use super::types::Ty;
use super::value::Value;
use crate::diagnostic::Diagnostic;
use crate::hlsl::Scalar;
use crate::hlsl::ast::{Case, ExpressionId, Loop, Statement};
use crate::preprocess::sym;

/// A loop or a switch, and the jumps that have been met in it.
#[derive(Clone, Copy, Default)]
pub(super) struct Breakable {
    is_loop: bool,
    breaks: bool,
    continues: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Jump {
    Break,
    Continue,
}

impl<'a> Lowerer<'a> {
    pub(super) fn is_in_switch(&self) -> bool {
        self.frame.breakables.iter().any(|around| !around.is_loop)
    }

    pub(super) fn is_in_loop(&self) -> bool {
        self.frame.breakables.iter().any(|around| around.is_loop)
    }

    pub(super) fn jump(&mut self, jump: Jump) -> Lowered<Flow> {
        let is_break = jump == Jump::Break;
        let Some(target) =
            self.frame.breakables.iter_mut().rfind(|around| is_break || around.is_loop)
        else {
            return Err(self.error("this is not inside a loop"));
        };
        *(if is_break { &mut target.breaks } else { &mut target.continues }) = true;
        self.frame.builder.push(if is_break { Ir::Break } else { Ir::Continue });
        Ok(Flow::Leaves)
    }

    fn inside<T>(&mut self, is_loop: bool, work: impl FnOnce(&mut Self) -> T) -> (T, Breakable) {
        self.frame.breakables.push(Breakable { is_loop, ..Breakable::default() });
        let result = work(self);
        (result, self.frame.breakables.pop().unwrap_or_default())
    }

    pub(super) fn rolled(&mut self, written: &'a Loop) -> Lowered<Flow> {
        // A test at the end is one branch, where one at the start is blocks that mislead drivers.
        if written.most_rounds.is_none() && self.has_first_round(written) {
            return self.repeat(None, None, &written.body, written.step, written.test);
        }
        let rounds_left = written.most_rounds.map(|most| {
            let left = self.variable("rounds_left", Ty::UINT);
            self.store(left, Value::uint(most)).map(|()| left)
        });
        self.repeat(rounds_left.transpose()?, written.test, &written.body, written.step, None)
    }

    pub(super) fn do_while(&mut self, body: &'a Statement, test: ExpressionId) -> Lowered<Flow> {
        self.repeat(None, None, body, None, Some(test))
    }

    fn repeat(
        &mut self,
        rounds_left: Option<Place>,
        test: Option<ExpressionId>,
        body: &'a Statement,
        step: Option<ExpressionId>,
        test_after: Option<ExpressionId>,
    ) -> Lowered<Flow> {
        let ((body, flow), jumps) = self.inside(true, |this| {
            this.nested(|this| {
                let counted = rounds_left.map_or(Ok(()), |left| this.count_down(left));
                let tested = test.map_or(counted, |test| {
                    this.condition(test).map(|goes_on| this.break_unless(goes_on))
                });
                let flow = this.body(body);
                tested.map(|()| flow)
            })
        });
        let has_exit = jumps.breaks || test.is_some() || rounds_left.is_some();
        let (continuing, break_if) = self.nested(|this| -> Lowered<Option<Id>> {
            step.map(|step| this.effects(step)).transpose()?;
            let ends = match test_after {
                Some(test) => {
                    this.condition(test).and_then(|goes_on| this.unary(sym::NOT, goes_on))?
                }
                None if has_exit => return Ok(None),
                // WGSL refuses a loop that has no way out.
                None => Value::scalar(Scalar::Bool, false),
            };
            Ok(Some(this.id(ends)))
        });
        let (flow, break_if) = (flow?, break_if?);
        if flow == Flow::Leaves && !jumps.continues {
            self.frame.builder.discard(continuing);
            // The body runs once. naga's WGSL reader wants a `return` after any loop, and Tint none.
            if !has_exit {
                self.frame.builder.push(Ir::Block(body));
                return Ok(Flow::Leaves);
            }
            self.frame.builder.push(Ir::Loop { body, continuing: Block::new(), break_if: None });
            return Ok(Flow::Continues);
        }
        self.frame.builder.push(Ir::Loop { body, continuing, break_if });
        Ok(Flow::Continues)
    }

    fn count_down(&mut self, rounds_left: Place) -> Lowered<()> {
        let left = self.load(rounds_left)?;
        let has_more = self.retype(left, Scalar::Bool);
        self.break_unless(has_more);
        self.binary(sym::MINUS, left, Value::uint(1)).and_then(|left| self.store(rounds_left, left))
    }

    fn break_unless(&mut self, goes_on: Value) {
        let condition = self.id(goes_on);
        self.frame.builder.push(Ir::If {
            condition,
            accept: Block::new(),
            reject: Block::from_vec(vec![Ir::Break]),
        });
    }

    pub(super) fn switch(&mut self, selector: ExpressionId, cases: &'a [Case]) -> Lowered<Flow> {
        let selector = self.value_as(selector, Ty::INT).map(|selector| self.id(selector))?;
        let outer = self.scopes.enter_block();
        let mut seen = FxHashSet::default();
        let (cases, jumps) = self.inside(false, |this| {
            cases
                .iter()
                .map(|case| this.case(case, std::ptr::eq(case, &cases[cases.len() - 1]), &mut seen))
                .collect::<Lowered<Vec<_>>>()
        });
        self.scopes.leave(outer);
        let mut cases = cases?;
        let may_miss = !seen.contains(&SwitchValue::Default);
        if may_miss {
            cases.push(SwitchCase {
                value: SwitchValue::Default,
                body: Block::new(),
                fall_through: false,
            });
        }
        self.frame.builder.push(Ir::Switch { selector, cases });
        Ok(if may_miss || jumps.breaks { Flow::Continues } else { Flow::Leaves })
    }

    fn case(
        &mut self,
        case: &'a Case,
        is_last: bool,
        seen: &mut FxHashSet<SwitchValue>,
    ) -> Lowered<SwitchCase> {
        let value = case.value.map(|value| self.value_as(value, Ty::INT)).transpose()?;
        let value = match value.map(|value| value.constant()) {
            None => SwitchValue::Default,
            Some(Some([value, ..])) => SwitchValue::I32(value as i32),
            Some(None) => return Err(self.at(case.place).error("a `case` needs a constant")),
        };
        if !seen.insert(value) {
            return Err(self.at(case.place).error("this `switch` has this case already"));
        }
        let faults = self.output.diagnostics.len();
        let (body, flow) = self.nested(|this| match this.statements(&case.body) {
            Flow::Continues if is_last => this.jump(Jump::Break),
            flow => Ok(flow),
        });
        let fall_through = flow? == Flow::Continues;
        if fall_through && !body.is_empty() {
            let error = Diagnostic::error("this case runs on into the next")
                .with_help("end it with `break` or `return`");
            return Err(if self.output.diagnostics.len() > faults {
                Failed
            } else {
                self.at(case.place).report(error)
            });
        }
        Ok(SwitchCase { value, body, fall_through })
    }
}
