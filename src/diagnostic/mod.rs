//! Errors and warnings, and their rendering through codespan-reporting.

mod characters;
mod render;
mod suggest;

use std::fmt;

pub use render::Location;
pub(crate) use suggest::nearest;

use crate::source::Span;

/// The most bytes of a message or a help, which may quote the user's text.
const MAX_MESSAGE_BYTES: usize = 1000;

/// One error or warning. `Display` renders it with its source lines.
///
/// See [`Error`] for an example.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    severity: Severity,
    message: String,
    /// The first label is the primary one.
    pub(crate) labels: Vec<Label>,
    help: Vec<String>,
    /// Whether the input is past a limit, so that looking for more faults would only cost time.
    pub(crate) ends_work: bool,
}

/// Whether a diagnostic stops the build.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Severity {
    /// The shader was not built.
    Error,
    /// The shader was built, but may not do what its author meant.
    Warning,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Label {
    pub span: Span,
    pub text: String,
}

impl Diagnostic {
    #[cold]
    pub(crate) fn error(message: impl Into<String>) -> Self {
        let message = shortened(message.into());
        Self { severity: Severity::Error, message, labels: vec![], help: vec![], ends_work: false }
    }

    /// Refuses input that is past one of the limits in `docs/limits.md`.
    #[cold]
    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self { ends_work: true, ..Self::error(message) }
    }

    #[cold]
    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    /// Makes an error that the build can survive into a warning, which starts with what follows.
    pub(crate) fn into_warning(self, consequence: &str) -> Self {
        let message = format!("{consequence}: {}", self.message);
        Self { severity: Severity::Warning, message, ..self }
    }

    #[cold]
    pub(crate) fn at(self, span: Span) -> Self {
        self.label(span, "")
    }

    #[cold]
    pub(crate) fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    #[cold]
    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help.push(shortened(help.into()));
        self
    }

    /// Adds "did you mean" if one of `known` is close to `name`.
    pub(crate) fn suggest<'a>(self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(name, known) {
            Some(other) => self.with_help(format!("did you mean `{other}`?")),
            None => self,
        }
    }

    /// Makes `span` the primary place unless the diagnostic already starts in the user's own text.
    pub(crate) fn blame(mut self, span: &Span, text: &str) -> Self {
        if !self.labels.first().is_some_and(|label| label.span.is_user()) {
            self.labels.insert(0, Label { span: span.clone(), text: text.into() });
        }
        self
    }

    /// Whether this is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The cause, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Remedies and further explanation.
    pub fn help(&self) -> &[String] {
        &self.help
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

fn shortened(mut text: String) -> String {
    if let Some(end) = (MAX_MESSAGE_BYTES..text.len()).find(|&end| text.is_char_boundary(end)) {
        text.replace_range(end.., "…");
    }
    text
}

/// Why a shader was not built: at least one error, and the warnings found on the way.
///
/// ```
/// use surfc::{Compiler, Memory, Options, Severity};
///
/// let files = Memory::default().with("a.shader", "Shader \"A\" {\n  SubShader { Cul Off }\n}");
/// let error = Compiler::with_files(Options::default(), files).compile("a.shader").unwrap_err();
/// assert!(error.to_string().contains("a.shader:2:15"));
///
/// let diagnostic = &error.diagnostics[0];
/// assert_eq!(diagnostic.severity(), Severity::Error);
/// assert_eq!(diagnostic.message(), "unknown ShaderLab command `Cul`");
/// assert_eq!(diagnostic.help(), ["did you mean `Cull`?"]);
/// assert_eq!(diagnostic.location().map(|place| place.line), Some(2));
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Error {
    /// Everything found, each once.
    pub diagnostics: Vec<Diagnostic>,
    /// The files that were read, so that a watcher knows when to try again.
    pub dependencies: Vec<std::path::PathBuf>,
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic], dependencies: vec![] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostics.iter().try_for_each(|diagnostic| diagnostic.fmt(formatter))
    }
}

impl std::error::Error for Error {}
