//! Unary, binary and conditional operators. All work per component and evaluate every operand.

use naga::{BinaryOperator as Op, Expression, Statement, UnaryOperator};

use super::Lowerer;
use super::convert::shape_cost;
use super::fold;
use super::report::Lowered;
use super::types::{Ty, is_native_matrix};
use super::value::{Data, Value};
use crate::hlsl::{Numeric, Scalar, Shape};
use crate::preprocess::{Symbol, sym};

/// The shape in which two operands meet: a scalar spreads, and otherwise the larger is cut down.
fn common_shape(a: Shape, b: Shape) -> Option<Shape> {
    match (a, b) {
        (Shape::Vector(1), other) | (other, Shape::Vector(1)) => Some(other),
        (Shape::Vector(a), Shape::Vector(b)) => Some(Shape::Vector(a.min(b))),
        (Shape::Matrix(a, b), Shape::Matrix(c, d)) => Some(Shape::Matrix(a.min(c), b.min(d))),
        (Shape::Vector(size), Shape::Matrix(rows, columns))
        | (Shape::Matrix(rows, columns), Shape::Vector(size)) => {
            (rows == 1 || columns == 1 || size == rows * columns)
                .then(|| Shape::Vector(size.min(rows * columns)))
        }
    }
}

fn naga_operator(operator: Symbol, is_scalar: bool) -> Op {
    match operator {
        sym::PLUS => Op::Add,
        sym::MINUS => Op::Subtract,
        sym::STAR => Op::Multiply,
        sym::SLASH => Op::Divide,
        sym::PERCENT => Op::Modulo,
        sym::EQUAL => Op::Equal,
        sym::NOT_EQUAL => Op::NotEqual,
        sym::LESS => Op::Less,
        sym::GREATER => Op::Greater,
        sym::LESS_EQUAL => Op::LessEqual,
        sym::GREATER_EQUAL => Op::GreaterEqual,
        sym::AND_AND if is_scalar => Op::LogicalAnd,
        sym::OR_OR if is_scalar => Op::LogicalOr,
        sym::AND | sym::AND_AND => Op::And,
        sym::OR | sym::OR_OR => Op::InclusiveOr,
        sym::XOR => Op::ExclusiveOr,
        sym::SHIFT_LEFT => Op::ShiftLeft,
        _ => Op::ShiftRight,
    }
}

/// The `x` of `x + 0`, `x * 1` and their kin. Macros and keywords leave many of these.
fn unchanged(operator: Symbol, left: Value, right: Value) -> Option<Value> {
    let (neutral, commutes) = match operator {
        sym::PLUS | sym::MINUS => (0.0, operator == sym::PLUS),
        sym::STAR | sym::SLASH => (1.0, operator == sym::STAR),
        _ => return None,
    };
    let is_neutral = |value: Value| {
        value.constant_components().is_some_and(|mut all| all.all(|number| number == neutral))
    };
    match (left.constant(), right.constant()) {
        (None, Some(_)) => is_neutral(right).then_some(left),
        (Some(_), None) => (commutes && is_neutral(left)).then_some(right),
        _ => None,
    }
}

impl Lowerer<'_> {
    /// The type in which `values` meet as the operands of `what`.
    pub(super) fn common_type(&mut self, values: &[Value], what: &str) -> Lowered<Numeric> {
        let mut common: Option<Numeric> = None;
        for (index, value) in values.iter().enumerate() {
            let Ty::Numeric(next) = value.ty else {
                return Err(self.error(format!(
                    "`{what}` needs numbers, but this is `{}`",
                    self.types.name(value.ty)
                )));
            };
            let so_far = common.unwrap_or(next);
            // With three operands, a one-by-one matrix may have hidden the shape of an earlier one.
            let suits_all = |&shape: &Shape| {
                values[..index]
                    .iter()
                    .all(|earlier| shape_cost(earlier.numeric().shape, shape).is_some())
            };
            let Some(shape) = common_shape(so_far.shape, next.shape).filter(suits_all) else {
                return Err(self.error(format!("`{what}` cannot combine `{so_far}` with `{next}`; a matrix product is `mul(a, b)`")));
            };
            common = Some(Numeric { scalar: so_far.scalar.promote(next.scalar), shape });
        }
        Ok(common.unwrap_or(Numeric::vector(Scalar::Float, 1)))
    }

    /// Applies `apply` to the rows of matrices of one shape, or straight to anything else.
    pub(super) fn by_rows(
        &mut self,
        values: &[Value],
        apply: &dyn Fn(&mut Self, &[Value]) -> Lowered<Value>,
    ) -> Lowered<Value> {
        let shape @ Shape::Matrix(count, _) = values[0].numeric().shape else {
            return apply(self, values);
        };
        let matrices: Vec<_> = values.iter().map(|&value| self.parts(value)).collect();
        let row = |index: usize| {
            apply(self, &matrices.iter().map(|rows| rows[index]).collect::<Vec<_>>())
        };
        let rows = (0..count.into()).map(row).collect::<Lowered<Vec<_>>>()?;
        Ok(self.compose(Numeric { shape, ..rows[0].numeric() }.into(), &rows))
    }

    pub(super) fn unary(&mut self, operator: Symbol, value: Value) -> Lowered<Value> {
        let scalar = self.common_type(&[value], self.text(operator))?.scalar;
        let scalar = match operator {
            sym::NOT => Scalar::Bool,
            sym::TILDE if scalar.is_float() => return Err(self.error("`~` needs an integer")),
            _ if scalar == Scalar::Bool => Scalar::Int,
            _ => scalar,
        };
        let value = self.retype(value, scalar);
        let (op, apply): (_, fn(f64) -> f64) = match operator {
            sym::PLUS => return Ok(value),
            sym::MINUS if scalar == Scalar::Uint => {
                return self.binary(sym::MINUS, Value::uint(0), value);
            }
            sym::MINUS => (UnaryOperator::Negate, |number| -number),
            sym::NOT => (UnaryOperator::LogicalNot, |number| 1.0 - number),
            _ => (UnaryOperator::BitwiseNot, |number| -number - 1.0),
        };
        self.by_rows(&[value], &|this, row| {
            Ok(match row[0].constant() {
                Some(numbers) => Value::from_constant(
                    row[0].numeric(),
                    numbers.map(|number| fold::fit(apply(number), scalar)),
                ),
                None => {
                    let expr = this.id(row[0]);
                    this.emit(row[0].ty, Expression::Unary { op, expr })
                }
            })
        })
    }

    pub(super) fn binary(&mut self, operator: Symbol, left: Value, right: Value) -> Lowered<Value> {
        let mut common = self.common_type(&[left, right], self.text(operator))?;
        let is_bitwise =
            matches!(operator, sym::AND | sym::OR | sym::XOR | sym::SHIFT_LEFT | sym::SHIFT_RIGHT);
        if is_bitwise && common.scalar.is_float() {
            return Err(self.error(format!(
                "`{}` needs integers, but this is `{common}`",
                self.text(operator)
            )));
        }
        common.scalar = match operator {
            sym::AND_AND | sym::OR_OR => Scalar::Bool,
            sym::SHIFT_RIGHT
                if left.constant().is_some_and(|[bits, ..]| bits > i32::MAX.into()) =>
            {
                Scalar::Uint
            }
            sym::SHIFT_LEFT | sym::SHIFT_RIGHT => left.numeric().scalar.max(Scalar::LiteralInt),
            sym::EQUAL | sym::NOT_EQUAL => common.scalar,
            _ if common.scalar == Scalar::Bool => Scalar::Int,
            _ => common.scalar,
        };
        // naga scales vectors and float matrices by a scalar, which reads better than a splat.
        let scales = operator == sym::STAR
            && (is_native_matrix(common) || matches!(common.shape, Shape::Vector(_)));
        let is_folded = left.constant().is_some() && right.constant().is_some();
        let [left, right] = [left, right].map(|operand| {
            match operand.numeric().is_scalar() && scales && !is_folded {
                true => self.retype(operand, common.scalar),
                false => self.coerce(operand, common),
            }
        });
        if let Some(same) = unchanged(operator, left, right).filter(|same| same.ty == common.into())
        {
            return Ok(same);
        }
        if left.numeric().shape != right.numeric().shape {
            let (left, right) = (self.id(left), self.id(right));
            return Ok(self.emit(common, Expression::Binary { op: Op::Multiply, left, right }));
        }
        self.by_rows(&[left, right], &|this, row| this.binary_on_vectors(operator, row[0], row[1]))
    }

    fn binary_on_vectors(
        &mut self,
        operator: Symbol,
        left: Value,
        mut right: Value,
    ) -> Lowered<Value> {
        let operands = left.numeric();
        let op = naga_operator(operator, operands.is_scalar());
        let compares = matches!(
            op,
            Op::Equal | Op::NotEqual | Op::Less | Op::Greater | Op::LessEqual | Op::GreaterEqual
        );
        let result = if compares { operands.with_scalar(Scalar::Bool) } else { operands };
        if let (Some(a), Some(b)) = (left.constant(), right.constant()) {
            let numbers = [0, 1, 2, 3]
                .map(|index| fold::binary(operator, a[index], b[index], operands.scalar));
            return Ok(Value::from_constant(result, numbers));
        }
        if matches!(op, Op::ShiftLeft | Op::ShiftRight) {
            let count = self.retype(right, Scalar::Uint);
            right = self.binary(sym::AND, count, Value::uint(31))?;
        }
        let is_safe = right
            .constant_components()
            .is_some_and(|mut numbers| numbers.all(|number| number != 0.0));
        if matches!(op, Op::Divide | Op::Modulo) && !operands.scalar.is_float() && !is_safe {
            right = self.hide_constant("divisor", right)?;
        }
        let (left, right) = (self.id(left), self.id(right));
        Ok(self.emit(result, Expression::Binary { op, left, right }))
    }

    /// `condition ? accept : reject`
    pub(super) fn choose(
        &mut self,
        condition: Value,
        accept: Value,
        reject: Value,
    ) -> Lowered<Value> {
        let test = self.common_type(&[condition], "?:")?;
        let mut condition = self.retype(condition, Scalar::Bool);
        if accept.ty.numeric().is_none() {
            let condition = self.convert(condition, Ty::BOOL)?;
            let reject = self.convert(reject, accept.ty)?;
            return self.choose_whole(condition, accept, reject);
        }
        let mut common = self.common_type(&[condition, accept, reject], "?:")?;
        common.scalar = accept.numeric().scalar.promote(reject.numeric().scalar);
        let (accept, reject) = (self.coerce(accept, common), self.coerce(reject, common));
        match condition.constant() {
            Some([chosen, ..]) if test.is_scalar() => {
                return Ok(if chosen != 0.0 { accept } else { reject });
            }
            _ if test.is_scalar() && matches!(common.shape, Shape::Vector(_)) => {}
            _ => condition = self.coerce(condition, common.with_scalar(Scalar::Bool)),
        }
        self.by_rows(&[accept, reject, condition], &|this, row| {
            let (accept, reject, condition) = (this.id(row[0]), this.id(row[1]), this.id(row[2]));
            Ok(this.emit(row[0].ty, Expression::Select { condition, accept, reject }))
        })
    }

    /// Chooses between arrays or structures, which naga cannot select.
    fn choose_whole(&mut self, condition: Value, accept: Value, reject: Value) -> Lowered<Value> {
        if let Data::Constant([chosen, ..]) = condition.data {
            return Ok(if chosen != 0.0 { accept } else { reject });
        }
        if self.types.size(accept.ty).objects > 0 {
            return Err(self.error("a texture or sampler cannot be chosen while the shader runs"));
        }
        let chosen = self.variable("chosen", accept.ty);
        self.store(chosen, reject)?;
        let condition = self.id(condition);
        let (accept, stored) = self.nested(|this| this.store(chosen, accept));
        self.frame.builder.push(Statement::If { condition, accept, reject: naga::Block::new() });
        stored.and_then(|()| self.load(chosen))
    }
}
