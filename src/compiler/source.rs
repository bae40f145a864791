//! Preprocesses one variant of a pass, and generates its code if it is a surface pass.

use std::cell::Cell;
use std::ffi::OsString;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::flavour::{self, CLIP_MACROS, Flavour};
use super::workers::Cache;
use crate::diagnostic::Diagnostic;
use crate::hlsl::{Items, Unit};
use crate::lower::MAX_SIZE;
use crate::options::Options;
use crate::plan::{Entry, Program};
use crate::preprocess::Preprocessor;
use crate::project::{Project, lock};
use crate::source::{Origin, SourceFile, Span};
use crate::surface::analysis::{self, BASIS_MEMBER};
use crate::surface::generate::{self, FRAGMENT_FUNCTION, VERTEX_FUNCTION};

/// What all variants of one pass have in common.
pub(super) struct PassSource<'a> {
    pub program: &'a Program,
    /// Every keyword that the pass declares.
    pub keywords: &'a [String],
    project: &'a Project<'a>,
    clip_macros: Span,
    prelude: Span,
    /// By the includer's path, then by the name in the directive.
    includes: Mutex<FxHashMap<OsString, FxHashMap<String, Arc<SourceFile>>>>,
}

/// One variant, ready to be lowered.
pub(super) struct Source {
    pub fragment: Items,
    /// Absent unless the code asks which stage it is in.
    pub vertex: Option<Items>,
    pub generated: Option<Generated>,
}

/// The part of a surface pass's code that depends on the variant.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Generated {
    pub macros: &'static str,
    pub tail: String,
}

/// There is no source if the lighting model has no such pass.
pub(super) type Prepared = Result<Option<Source>, Vec<Diagnostic>>;

fn generated(name: &str, text: impl Into<std::borrow::Cow<'static, str>>) -> Span {
    Span::whole(&SourceFile::new(name, text, Origin::Generated))
}

impl<'a> PassSource<'a> {
    pub fn new(
        program: &'a Program,
        keywords: &'a [String],
        flavour: &Flavour,
        options: &Options,
        project: &'a Project<'a>,
    ) -> Self {
        let mut prelude = flavour::prelude(program, options);
        if let Entry::Surface { options, kind } = &program.entry {
            prelude += &generate::includes(options, *kind, &program.sources);
        }
        let (clip_macros, prelude) = (
            generated("<clip space>", flavour.clip_macros()),
            generated("<automatic includes>", prelude),
        );
        Self { program, keywords, project, clip_macros, prelude, includes: Mutex::default() }
    }

    /// The user's files that have been included so far.
    pub fn included(&self) -> Vec<Arc<SourceFile>> {
        lock(&self.includes)
            .values()
            .flat_map(FxHashMap::values)
            .filter(|file| file.origin == Origin::User)
            .cloned()
            .collect()
    }

    /// Prepares the variant in which the sorted keywords `enabled` are on. The indices of the keywords
    /// that made a difference are added to `consulted`.
    pub fn prepare(
        &self,
        cache: &mut Cache,
        enabled: &[String],
        consulted: &mut Vec<u16>,
    ) -> Prepared {
        let mut run = Run { pass: self, enabled, consulted, asks_for_stage: false };
        let prepared = run.stage(cache, false).and_then(|source| match source {
            Some(source) if run.asks_for_stage => Ok(run
                .stage(cache, true)?
                .map(|vertex| Source { vertex: Some(vertex.fragment), ..source })),
            source => Ok(source),
        });
        prepared.map_err(|errors| {
            errors.into_iter().map(|error| error.blame(self.pragma(), "")).collect()
        })
    }

    /// What is blamed for a fault that lies in none of the user's code.
    pub fn pragma(&self) -> &'a Span {
        match &self.program.entry {
            Entry::Surface { options, .. } => &options.span,
            Entry::Stages { .. } => &self.program.keyword,
        }
    }

    fn include(&self, name: &str, at: &Span) -> Result<Arc<SourceFile>, Diagnostic> {
        let includer = at.file.path.as_os_str();
        if let Some(file) = lock(&self.includes).get(includer).and_then(|known| known.get(name)) {
            return Ok(file.clone());
        }
        let file = self
            .project
            .include(name, &at.file, &self.program.shader)
            .map_err(|error| error.at(at.clone()))?;
        lock(&self.includes)
            .entry(includer.to_owned())
            .or_default()
            .insert(name.to_owned(), file.clone());
        Ok(file)
    }
}

struct Run<'a> {
    pass: &'a PassSource<'a>,
    enabled: &'a [String],
    consulted: &'a mut Vec<u16>,
    asks_for_stage: bool,
}

/// There is none if the code used the macros of a bumped surface, but is not bumped.
type Attempt = Option<Option<Source>>;

impl Run<'_> {
    fn stage(&mut self, cache: &mut Cache, is_vertex: bool) -> Prepared {
        for is_bumped in [true, false] {
            if let Some(source) = self.attempt(cache, is_vertex, is_bumped)? {
                return Ok(source);
            }
        }
        Ok(None)
    }

    fn attempt(
        &mut self,
        cache: &mut Cache,
        is_vertex: bool,
        is_bumped: bool,
    ) -> Result<Attempt, Vec<Diagnostic>> {
        let pass = self.pass;
        let allows_loop = |text: &str| !analysis::tells_passes_apart(text);
        let program = pass.program;
        let may_loop = Cell::new(
            program.may_loop_lights && program.sources.iter().all(|span| allows_loop(span.text())),
        );
        let include = |name: &str, at: &Span| {
            pass.include(name, at).inspect(|file| {
                may_loop
                    .set(may_loop.get() && (file.origin != Origin::User || allows_loop(&file.text)))
            })
        };
        let mut preprocessor = Preprocessor::new(&mut cache.lexicon, &include);
        for (keyword, index) in pass.keywords.iter().zip(0..) {
            preprocessor.watch(keyword, index, self.enabled.binary_search(keyword).is_ok());
        }
        let stage_index = pass.keywords.len() as u16;
        preprocessor.watch("SHADER_STAGE_VERTEX", stage_index, is_vertex);
        preprocessor.watch("SHADER_STAGE_FRAGMENT", stage_index, !is_vertex);
        let attempt = self.read(&mut preprocessor, &cache.trees, is_bumped, &may_loop);
        self.asks_for_stage |= preprocessor.consulted.contains(&stage_index);
        self.consulted.extend(preprocessor.consulted.iter().filter(|&&index| index != stage_index));
        attempt
    }

    fn read(
        &self,
        preprocessor: &mut Preprocessor,
        trees: &crate::hlsl::Trees,
        is_bumped: bool,
        may_loop: &Cell<bool>,
    ) -> Result<Attempt, Vec<Diagnostic>> {
        let program = self.pass.program;
        let mut items = Items::new();
        append(preprocessor, [&self.pass.clip_macros], &mut items)?;
        CLIP_MACROS.iter().for_each(|name| preprocessor.pin(name));
        append(preprocessor, [&self.pass.prelude], &mut items)?;
        let (options, kind) = match &program.entry {
            Entry::Surface { options, kind } => (options, kind),
            Entry::Stages { vertex, fragment } => {
                append(preprocessor, &program.sources, &mut items)?;
                items.release(preprocessor, [vertex.text(), fragment.text()]).map_err(alone)?;
                return Ok(Some(Some(Source { fragment: items, vertex: None, generated: None })));
            }
        };

        let first_own = items.tokens.len();
        let macros = generated("<surface macros>", generate::macros(is_bumped));
        append(preprocessor, std::iter::once(&macros).chain(&program.sources), &mut items)?;
        items.release(preprocessor, analysis::roots(options, *kind)).map_err(alone)?;
        // Analysis parses code before lowering can count it.
        if items.tokens.len() > MAX_SIZE {
            let message = format!("this surface program has more than {MAX_SIZE} tokens");
            return Err(vec![Diagnostic::limit(message)]);
        }
        let unit = Unit { lexicon: preprocessor.lexicon, items: &items, trees };
        let analysed = analysis::analyse(unit, options, *kind, may_loop.get())
            .map_err(|error| unit.syntax_errors().unwrap_or_else(|| vec![error]))?;
        let Some(surface) = analysed else { return Ok(Some(None)) };
        let basis = unit.lexicon.symbols.find(BASIS_MEMBER);
        let uses_basis = items.tokens[first_own..].iter().any(|token| Some(token.symbol) == basis);
        if is_bumped && uses_basis && !surface.writes_normal {
            return Ok(None);
        }
        let tail = generate::tail(&surface);
        append(
            preprocessor,
            [&generated(&format!("<generated {} pass>", kind.light_mode()), tail.clone())],
            &mut items,
        )?;
        items.release(preprocessor, [VERTEX_FUNCTION, FRAGMENT_FUNCTION]).map_err(alone)?;
        let generated = Some(Generated { macros: generate::macros(is_bumped && uses_basis), tail });
        Ok(Some(Some(Source { fragment: items, vertex: None, generated })))
    }
}

fn append<'s>(
    preprocessor: &mut Preprocessor,
    spans: impl IntoIterator<Item = &'s Span>,
    items: &mut Items,
) -> Result<(), Vec<Diagnostic>> {
    let read = spans.into_iter().try_for_each(|span| preprocessor.run(span, &mut items.tokens));
    if !preprocessor.pasted.is_empty() {
        return Err(std::mem::take(&mut preprocessor.pasted));
    }
    read.and_then(|()| items.split(preprocessor.lexicon)).map_err(alone)
}

fn alone(error: Diagnostic) -> Vec<Diagnostic> {
    vec![error]
}
