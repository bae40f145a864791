//! Walks expressions.

use super::Lowerer;
use super::place::Operand;
use super::report::{Failed, Lowered};
use super::scope::Binding;
use super::types::{Object, Ty};
use super::value::Value;
use crate::hlsl::Scalar;
use crate::hlsl::ast::{Declarator, Expression, ExpressionId, ExpressionKind as Kind, Tree};
use crate::preprocess::{Number, Run, Symbol};

/// The stack that one step of lowering may need, and how much to add when less is left.
const STACK_RESERVE: usize = 256 << 10;
const STACK_GROWTH: usize = 8 << 20;

fn number(number: Number) -> Value {
    match number {
        Number::Integer { value, unsigned: true } => Value::uint(value as u32),
        Number::Integer { value, .. } => Value::scalar(Scalar::LiteralInt, value as f64),
        Number::Real { value, suffix: Some('h') } => Value::scalar(Scalar::Half, value as f32),
        Number::Real { value, suffix: Some(_) } => Value::scalar(Scalar::Float, value as f32),
        Number::Real { value, suffix: None } => Value::real(value),
    }
}

/// Runs `work` with enough stack, however deep lowering has recursed.
pub(super) fn recurse<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_RESERVE, STACK_GROWTH, work)
}

impl<'a> Lowerer<'a> {
    pub(super) fn tree(&self) -> &'a Tree {
        self.frame.item.map(|(_, tree)| tree).expect("expressions are only met inside items")
    }

    pub(super) fn node(&self, id: ExpressionId) -> &'a Expression {
        &self.tree()[id]
    }

    pub(super) fn list(&self, list: Run) -> &'a [ExpressionId] {
        self.tree().list(list)
    }

    pub(super) fn value(&mut self, id: ExpressionId) -> Lowered<Value> {
        let operand = self.operand(id)?;
        self.read(operand)
    }

    pub(super) fn values(&mut self, ids: &[ExpressionId]) -> Lowered<Vec<Value>> {
        ids.iter().map(|&id| self.value(id)).collect()
    }

    pub(super) fn value_as(&mut self, id: ExpressionId, ty: Ty) -> Lowered<Value> {
        let value = self.value(id)?;
        let place = self.node(id).place;
        self.at(place).convert(value, ty)
    }

    pub(super) fn operand(&mut self, id: ExpressionId) -> Lowered<Operand> {
        let Expression { kind, place, .. } = self.node(id);
        self.check_size_so_far()?;
        match *kind {
            Kind::Name(symbol) => self.at(*place).name(symbol),
            Kind::Number(value) => Ok(Operand::Value(number(value))),
            Kind::Bool(value) => Ok(Operand::Value(Value::scalar(Scalar::Bool, value))),
            Kind::Member(base, name) => {
                let base = recurse(|| self.operand(base))?;
                self.at(name.place).member(base, name.symbol)
            }
            Kind::Index(base, index) => recurse(|| self.indexed(base, index, *place)),
            _ => recurse(|| self.compute(kind, *place)).map(Operand::Value),
        }
    }

    /// `base[index]`, of which `texture.mips[level][index]` and `texture.sample[n][index]` are forms.
    fn indexed(&mut self, base: ExpressionId, index: ExpressionId, place: Run) -> Lowered<Operand> {
        let base = if let Kind::Index(member, level) = self.node(base).kind
            && let Kind::Member(object, name) = self.node(member).kind
        {
            let object = self.operand(object)?;
            if let Ty::Object(Object::Texture(texture)) = object.ty()
                && self.text(name.symbol) == if texture.multisampled { "sample" } else { "mips" }
            {
                let (object, level, at) =
                    (self.read(object)?, self.value(level)?, self.value(index)?);
                return self.at(place).fetch(object, texture, at, Some(level)).map(Operand::Value);
            }
            let member = self.at(name.place).member(object, name.symbol)?;
            let (level, place) = (self.value(level)?, self.node(base).place);
            self.at(place).index(member, level)?
        } else {
            self.operand(base)?
        };
        let index = self.value(index)?;
        self.at(place).index(base, index)
    }

    /// Whether a glance shows that evaluating it changes no variable.
    pub(super) fn is_plain(&self, mut id: ExpressionId) -> bool {
        while let Kind::Member(inner, _) | Kind::Unary(_, inner) = self.node(id).kind {
            id = inner;
        }
        matches!(self.node(id).kind, Kind::Name(_) | Kind::Number(_) | Kind::Bool(_))
    }

    /// Lowers an expression whose value nothing uses.
    pub(super) fn effects(&mut self, id: ExpressionId) -> Lowered<()> {
        self.operand(id).map(drop)
    }

    fn name(&mut self, symbol: Symbol) -> Lowered<Operand> {
        match self.scopes.find(symbol) {
            Some(Binding::Value(value)) => Ok(Operand::Value(value)),
            Some(Binding::Place(place)) => Ok(Operand::Place(place)),
            Some(Binding::Faulty) => Err(Failed),
            Some(Binding::Type(_)) | None => self.global(symbol),
        }
    }

    fn compute(&mut self, kind: &'a Kind, place: Run) -> Lowered<Value> {
        match *kind {
            Kind::Unary(operator, operand) => {
                let operand = self.value(operand)?;
                self.at(place).unary(operator, operand)
            }
            Kind::Binary(operator, left, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                self.at(place).binary(operator, left, right)
            }
            Kind::Choice(condition, accept, reject) => {
                let (condition, accept, reject) =
                    (self.value(condition)?, self.value(accept)?, self.value(reject)?);
                self.at(place).choose(condition, accept, reject)
            }
            Kind::Assign(operator, target, source) => {
                let (left, mut value) = (self.operand(target)?, self.value(source)?);
                let (target_place, source_place) =
                    (self.node(target).place, self.node(source).place);
                let target = self.at(target_place).assignable(left)?;
                if let Some(operator) = operator {
                    let old = self.load(target)?;
                    value = self.at(place).binary(operator, old, value)?;
                }
                let value = self.at(source_place).convert(value, target.ty())?;
                self.at(place).store(target, value).map(|()| value)
            }
            Kind::Step { operator, target, yields_old } => {
                let target = self.operand(target)?;
                let target = self.at(place).assignable(target)?;
                let old = self.load(target)?;
                let new = self.binary(operator, old, Value::scalar(Scalar::LiteralInt, 1))?;
                self.store(target, new).map(|()| if yields_old { old } else { new })
            }
            Kind::Sequence(list) => {
                self.list(list).iter().try_fold(Value::VOID, |_, &next| self.value(next))
            }
            Kind::Cast(ref target, operand) => {
                let ty = self.resolve(&target.0)?;
                let ty = self.with_dimensions(ty, &target.1, None)?;
                let value = self.value(operand)?;
                self.at(place).cast(value, ty)
            }
            Kind::Construct(numeric, arguments) => match self.values(self.list(arguments))?[..] {
                // Cg spreads a lone scalar.
                [only] if only.ty.numeric().is_some_and(|only| only.is_scalar()) => {
                    Ok(self.coerce(only, numeric))
                }
                ref values => self.at(place).construct(numeric.into(), values),
            },
            Kind::Call(name, arguments) => self.call(name, self.list(arguments)),
            Kind::Method(object, name, arguments) => {
                let object = self.operand(object)?;
                self.method(object, name, self.list(arguments))
            }
            _ => Err(self.at(place).error("a list in braces can only initialise a variable")),
        }
    }

    /// The type of a variable, and its initial value if it has one.
    pub(super) fn initialised(
        &mut self,
        base: Ty,
        declarator: &Declarator,
    ) -> Lowered<(Ty, Option<Value>)> {
        self.at(declarator.name.place);
        if base == Ty::Void {
            return Err(self.error("a variable cannot be `void`"));
        }
        let Some(initialiser) = declarator.initialiser else {
            return Ok((self.with_dimensions(base, &declarator.dimensions, None)?, None));
        };
        let mut values = vec![];
        self.list_values(initialiser, &mut values)?;
        let mut implied = None;
        if let [None, inner @ ..] = &declarator.dimensions[..] {
            let element = self.with_dimensions(base, inner, None)?;
            let count =
                |ty| u64::from(self.types.size(ty).components + self.types.size(ty).objects);
            let length = values
                .iter()
                .map(|value| count(value.ty))
                .sum::<u64>()
                .div_ceil(count(element).max(1));
            implied = Some(u32::try_from(length).unwrap_or(u32::MAX));
        }
        let ty = self.at(declarator.name.place).with_dimensions(
            base,
            &declarator.dimensions,
            implied,
        )?;
        let Expression { kind, place, .. } = self.node(initialiser);
        self.at(*place);
        let value = if matches!(kind, Kind::List(_)) {
            self.construct(ty, &values)?
        } else {
            self.convert(values[0], ty)?
        };
        Ok((ty, Some(value)))
    }

    /// Appends the values of an initialiser. Inner braces mean nothing in HLSL.
    fn list_values(&mut self, id: ExpressionId, values: &mut Vec<Value>) -> Lowered<()> {
        if let Kind::List(items) = self.node(id).kind {
            return self.list(items).iter().try_for_each(|&item| self.list_values(item, values));
        }
        values.push(self.value(id)?);
        Ok(())
    }
}
