//! Reports faults at the user's own line.

use super::Lowerer;
use crate::diagnostic::Diagnostic;
use crate::hlsl::ItemId;
use crate::hlsl::ast::{Place, Tree};
use crate::options::GlslVersion;

/// Past this many, further diagnostics are mostly consequences.
const MAX_DIAGNOSTICS: usize = 50;

/// A fault that has been reported. Lowering resumes at the next statement.
#[derive(Debug, Clone, Copy)]
pub(super) struct Failed;

pub(super) type Lowered<T> = Result<T, Failed>;

impl<'a> Lowerer<'a> {
    /// Makes `place`, in the current item, the subject of what is reported next.
    pub(super) fn at(&mut self, place: Place) -> &mut Self {
        self.frame.place = place;
        self
    }

    #[cold]
    pub(super) fn error(&mut self, message: impl Into<String>) -> Failed {
        self.report(Diagnostic::error(message))
    }

    #[cold]
    pub(super) fn report(&mut self, diagnostic: Diagnostic) -> Failed {
        if self.is_swamped()
            && (!diagnostic.is_error() || self.output.diagnostics.iter().any(Diagnostic::is_error))
        {
            return Failed;
        }
        match self.frame.item {
            Some((item, _)) => self.record(self.unit.point(diagnostic, item, self.frame.place)),
            None => self.record(diagnostic),
        }
    }

    /// Keeps a diagnostic. One that lies in bundled or generated code moves to the call that led there.
    pub(super) fn record(&mut self, mut diagnostic: Diagnostic) -> Failed {
        if let Some((item, place)) = self.frame.user_call {
            let tokens = &self.unit.tokens(item)[place.range()];
            diagnostic = diagnostic
                .blame(&self.unit.lexicon.span(tokens[0], tokens[0]), "reached from here");
        }
        self.output.diagnostics.push(diagnostic.blame(self.pragma, ""));
        Failed
    }

    pub(super) fn is_swamped(&self) -> bool {
        self.output.diagnostics.len() >= MAX_DIAGNOSTICS
    }

    /// Warns about the user's own code.
    #[cold]
    pub(super) fn warn(&mut self, message: impl Into<String>, help: &str) {
        if self.frame.item.is_none_or(|(item, _)| self.unit.is_user(item)) {
            self.report(Diagnostic::warning(message).with_help(help));
        }
    }

    /// Refuses good HLSL that the targets cannot express.
    #[cold]
    pub(super) fn unsupported(&mut self, what: &str, help: &str) -> Failed {
        self.refuse(format!("{what} cannot run on WebGPU or WebGL"), help)
    }

    /// Refuses one of HLSL's types or functions that surfc lacks.
    #[cold]
    pub(super) fn lacks(&mut self, name: &str, help: &str) -> Failed {
        self.refuse(format!("surfc does not support `{name}` in a vertex or fragment stage"), help)
    }

    fn refuse(&mut self, message: String, help: &str) -> Failed {
        if self.checking_only {
            return Failed;
        }
        self.report(Diagnostic::error(message).with_help(help))
    }

    /// Refuses `what` if the module is for a version of GLSL that is not among `versions`.
    pub(super) fn require_glsl(&mut self, what: &str, versions: &[GlslVersion]) -> Lowered<()> {
        match self.settings.glsl {
            Some(version) if !versions.contains(&version) && !self.checking_only => {
                let error = Diagnostic::error(format!("GLSL {} lacks {what}", version.name()));
                Err(self.report(
                    error.with_help(format!("use `--glsl-version {}`", versions[0].name())),
                ))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn parse(&mut self, item: ItemId) -> Lowered<&'a Tree> {
        self.count_tokens(item)?;
        self.unit
            .tree(item)
            .map_err(|error| if self.is_swamped() { Failed } else { self.record(error) })
    }
}

/// The versions of GLSL that have storage buffers, gathers and bit counting.
pub(super) const NEWER_GLSL: &[GlslVersion] = &[GlslVersion::Es310, GlslVersion::Core450];
