//! Takes every variant of a plan to a module, doing each distinct piece of work once.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::flavour::Flavour;
use super::sharing::Decisions;
use super::source::{PassSource, Source};
use super::workers::{Cache, Workers};
use crate::diagnostic::Diagnostic;
use crate::emit::{self, Emitted};
use crate::hlsl::{ItemKind, Unit};
use crate::link::{self, Layout};
use crate::lower::{self, Interface, Settings, StageSource};
use crate::manifest::MemberType;
use crate::options::{Options, Variants};
use crate::plan::{Entry, Plan};
use crate::project::{Project, lock};
use crate::surface::generate::{FRAGMENT_FUNCTION, VERTEX_FUNCTION};

/// Past this many expressions, modules are not kept until linking, but lowered again for it.
const MOST_KEPT_EXPRESSIONS: usize = 1 << 20;
/// What a module costs besides its expressions, counted in expressions.
const MODULE_OVERHEAD: usize = 400;

fn ends_work(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.ends_work)
}

/// One variant of one pass, in one flavour.
#[derive(Clone, Copy)]
struct Job {
    /// An index into `Build::groups`.
    group: usize,
    variant: usize,
}

/// One pass in one flavour.
struct Group<'a> {
    pass: usize,
    flavour: usize,
    source: PassSource<'a>,
    decisions: Mutex<Decisions>,
}

enum Outcome {
    /// It is that of another job.
    Same(usize),
    Lowered(Box<Module>, Vec<Diagnostic>),
    Failed(Vec<Diagnostic>),
    /// The lighting model has no such pass, or another job has failed.
    Nothing,
}

/// A distinct module, not yet linked.
pub(super) struct Module {
    job: Job,
    pub interface: Interface,
    kept: Mutex<Option<naga::Module>>,
}

/// For each pass and each of its variants, the index of its module in each flavour. A pass that turned
/// out not to exist has none.
pub(super) type Choices = Vec<Option<Vec<Vec<usize>>>>;

pub(super) struct Build<'a> {
    plan: &'a Plan,
    options: &'a Options,
    workers: &'a Workers,
    thorough: bool,
    flavours: Vec<Flavour>,
    groups: Vec<Group<'a>>,
    properties: FxHashMap<&'a str, MemberType>,
    /// The job that lowers each distinct code, by its fingerprint.
    claims: Mutex<FxHashMap<u64, usize>>,
    kept_expressions: AtomicUsize,
}

impl<'a> Build<'a> {
    pub fn new(
        plan: &'a Plan,
        options: &'a Options,
        project: &'a Project<'a>,
        workers: &'a Workers,
        thorough: bool,
    ) -> Self {
        let flavours = Flavour::all(options);
        let mut groups = vec![];
        for (index, flavour) in flavours.iter().enumerate() {
            for (pass, planned) in plan.passes.iter().enumerate() {
                let source = planned.program.as_ref().map(|program| {
                    PassSource::new(program, &planned.manifest.keywords, flavour, options, project)
                });
                groups.extend(source.map(|source| Group {
                    pass,
                    flavour: index,
                    source,
                    decisions: Mutex::default(),
                }));
            }
        }
        let properties = link::stored_properties(&plan.properties).collect();
        Self {
            plan,
            options,
            workers,
            thorough,
            flavours,
            groups,
            properties,
            claims: Mutex::default(),
            kept_expressions: AtomicUsize::new(0),
        }
    }

    /// Lowers every variant. Errors come from all default variants, or else from the first that fails.
    pub fn lower(&self, diagnostics: &mut Vec<Diagnostic>) -> Option<(Vec<Module>, Choices)> {
        let counts =
            self.groups.iter().map(|group| self.plan.passes[group.pass].manifest.variants.len());
        let mut jobs: Vec<_> = counts
            .enumerate()
            .flat_map(|(group, count)| (0..count).map(move |variant| Job { group, variant }))
            .collect();
        jobs.sort_by_key(|job| job.variant > 0);
        let (has_failed, is_past_limit) = (AtomicBool::new(false), AtomicBool::new(false));
        let mut outcomes = self.workers.map(jobs.len(), self.options.jobs, |cache, index| {
            if jobs[index].variant > 0 && has_failed.load(Relaxed) || is_past_limit.load(Relaxed) {
                return Outcome::Nothing;
            }
            let outcome = self.run(cache, jobs[index], index);
            if let Outcome::Failed(errors) = &outcome {
                has_failed.store(true, Relaxed);
                is_past_limit.fetch_or(ends_work(errors), Relaxed);
            }
            outcome
        });

        let mut choices: Choices = self
            .plan
            .passes
            .iter()
            .map(|pass| Some(vec![vec![]; pass.manifest.variants.len()]))
            .collect();
        let (mut modules, mut module_of_job, mut is_failing) =
            (vec![], FxHashMap::default(), false);
        for (mut owner, &job) in jobs.iter().enumerate() {
            if is_failing && job.variant > 0 {
                break;
            }
            while let Outcome::Same(other) = outcomes[owner] {
                owner = other;
            }
            match std::mem::replace(&mut outcomes[owner], Outcome::Nothing) {
                Outcome::Lowered(module, warnings) => {
                    diagnostics.extend(warnings);
                    module_of_job.insert(owner, modules.len());
                    modules.push(*module);
                }
                Outcome::Failed(errors) => {
                    let is_last = ends_work(&errors);
                    diagnostics
                        .extend(errors.into_iter().map(|error| self.name_variant(error, job)));
                    if is_last {
                        return None;
                    }
                    is_failing = true;
                }
                Outcome::Same(_) | Outcome::Nothing => {}
            }
            match (module_of_job.get(&owner), &mut choices[self.groups[job.group].pass]) {
                (Some(&module), Some(variants)) => variants[job.variant].push(module),
                (_, variants) => *variants = None,
            }
        }
        if !is_failing
            && choices.iter().all(Option::is_none)
            && let Some(group) = self.groups.first()
        {
            let error = Diagnostic::error(
                "this lighting model has no `_Deferred` function, so the shader has no deferred pass",
            );
            diagnostics.push(error.at(group.source.pragma().clone()));
            return None;
        }
        (!is_failing).then_some((modules, choices))
    }

    /// Links, validates and writes each module.
    pub fn emit(&self, modules: Vec<Module>, layout: &Layout) -> Result<Vec<Emitted>, Diagnostic> {
        let emitted = self.workers.map(modules.len(), self.options.jobs, |cache, index| {
            let Module { job, ref interface, ref kept } = modules[index];
            let group = &self.groups[job.group];
            let mut kept = lock(kept);
            // Freeing what another thread allocated makes both wait for the allocator's lock.
            let is_freed_later = kept.is_some() && self.options.jobs > 1;
            let module = kept.take().unwrap_or_else(|| {
                let source =
                    group.source.prepare(cache, self.enabled(job), &mut vec![]).ok().flatten();
                source
                    .map(|source| self.lower_source(cache, job, &source, false).0.module)
                    .unwrap_or_default()
            });
            let linked = link::link(module, interface, layout);
            let emitted = emit::emit(
                &linked,
                &self.flavours[group.flavour].targets,
                self.options.glsl_version,
                &mut cache.spirv,
            );
            *kept = is_freed_later.then_some(linked.module);
            emitted.map_err(|error| self.name_variant(error.at(group.source.pragma().clone()), job))
        });
        emitted.into_iter().collect()
    }

    fn enabled(&self, job: Job) -> &'a [String] {
        &self.plan.passes[self.groups[job.group].pass].manifest.variants[job.variant].keywords
    }

    /// Says which variant has a fault, and gives one in bundled or generated code a place in the user's.
    fn name_variant(&self, diagnostic: Diagnostic, job: Job) -> Diagnostic {
        let places = [&self.groups[job.group].source.program.keyword, &self.plan.name_span];
        let place = places.into_iter().find(|place| place.is_user());
        let diagnostic =
            place.into_iter().fold(diagnostic, |diagnostic, place| diagnostic.blame(place, ""));
        let (enabled, usual) = (self.enabled(job), self.enabled(Job { variant: 0, ..job }));
        if job.variant == 0 || !diagnostic.is_error() {
            return diagnostic;
        }
        let listed = if enabled.is_empty() { "no keywords".into() } else { enabled.join(", ") };
        let diagnostic = diagnostic.with_help(format!("this is in the variant with {listed}"));
        match enabled.iter().find(|keyword| !usual.contains(keyword)) {
            Some(keyword) if self.options.variants != Variants::All => diagnostic.with_help(format!(
                "Unity fails only when it draws with these; if you never do, leave them out with `--keyword '!{keyword}'`"
            )),
            _ => diagnostic,
        }
    }

    fn run(&self, cache: &mut Cache, job: Job, index: usize) -> Outcome {
        let (group, enabled) = (&self.groups[job.group], self.enabled(job));
        let is_on = |keyword: u16| {
            enabled.binary_search(&group.source.keywords[usize::from(keyword)]).is_ok()
        };
        if let Some(other) = lock(&group.decisions).find(is_on) {
            return Outcome::Same(other);
        }
        let mut consulted = vec![];
        let prepared = group.source.prepare(cache, enabled, &mut consulted);
        lock(&group.decisions).insert(&consulted, is_on, index);
        let source = match prepared {
            Ok(Some(source)) => source,
            Ok(None) => return Outcome::Nothing,
            Err(errors) => return Outcome::Failed(errors),
        };
        if self.plan.passes[group.pass].manifest.variants.len() > 1 {
            let fingerprint = self.fingerprint(cache, job, &source);
            let owner = *lock(&self.claims).entry(fingerprint).or_insert(index);
            if owner != index {
                return Outcome::Same(owner);
            }
        }
        let (program, diagnostics) = self.lower_source(cache, job, &source, self.thorough);
        if ends_work(&diagnostics) {
            return Outcome::Failed(diagnostics);
        } else if diagnostics.iter().any(Diagnostic::is_error) {
            return Outcome::Failed(self.explain(cache, job, &source));
        }
        let size: usize =
            program.module.functions.iter().map(|(_, function)| function.expressions.len()).sum();
        let kept = Some(program.module).filter(|_| {
            self.kept_expressions.fetch_add(size + MODULE_OVERHEAD, Relaxed) < MOST_KEPT_EXPRESSIONS
        });
        Outcome::Lowered(
            Box::new(Module { job, interface: program.interface, kept: Mutex::new(kept) }),
            diagnostics,
        )
    }

    /// The first fault may lie in code that nothing reaches any more, so all of it is checked.
    fn explain(&self, cache: &Cache, job: Job, source: &Source) -> Vec<Diagnostic> {
        let [_, fragment] = self.stages(cache, job, source);
        fragment.unit.syntax_errors().unwrap_or_else(|| {
            let mut diagnostics = self.lower_source(cache, job, source, true).1;
            let shader = &self.groups[job.group].source.program.shader;
            diagnostics.sort_by_cached_key(|diagnostic| {
                let span = diagnostic.labels.first().map(|label| &label.span);
                span.map(|span| {
                    (
                        span == fragment.pragma,
                        span.file.path == *shader,
                        span.file.path.clone(),
                        span.range.start,
                    )
                })
            });
            diagnostics
        })
    }

    /// The vertex stage, then the fragment stage.
    fn stages<'s>(
        &'s self,
        cache: &'s Cache,
        job: Job,
        source: &'s Source,
    ) -> [StageSource<'s>; 2] {
        let [vertex, fragment] = match &self.groups[job.group].source.program.entry {
            Entry::Stages { vertex, fragment } => {
                [(vertex.text(), vertex), (fragment.text(), fragment)]
            }
            Entry::Surface { options, .. } => {
                [(VERTEX_FUNCTION, &options.span), (FRAGMENT_FUNCTION, &options.span)]
            }
        };
        let stage = |items, (entry, pragma)| StageSource {
            unit: Unit { lexicon: &cache.lexicon, items, trees: &cache.trees },
            entry,
            pragma,
        };
        [
            stage(source.vertex.as_ref().unwrap_or(&source.fragment), vertex),
            stage(&source.fragment, fragment),
        ]
    }

    fn lower_source(
        &self,
        cache: &Cache,
        job: Job,
        source: &Source,
        thorough: bool,
    ) -> (lower::Program, Vec<Diagnostic>) {
        let [vertex, fragment] = self.stages(cache, job, source);
        let glsl = self.flavours[self.groups[job.group].flavour].glsl;
        lower::lower(vertex, fragment, &Settings { properties: &self.properties, glsl, thorough })
    }

    /// A hash of all the code that lowering may look at.
    fn fingerprint(&self, cache: &Cache, job: Job, source: &Source) -> u64 {
        let mut hasher = foldhash::quality::FixedState::default().build_hasher();
        job.group.hash(&mut hasher);
        let stages = self.stages(cache, job, source);
        let units = if source.vertex.is_some() { &stages[..] } else { &stages[1..] };
        for &StageSource { unit, .. } in units {
            let entries =
                stages.iter().flat_map(|stage| unit.find_text(stage.entry, ItemKind::Function));
            let unreached = self.thorough.then(|| unit.user_items()).into_iter().flatten();
            unit.hash(&unit.reachable(entries.chain(unreached)), &mut hasher);
        }
        hasher.finish()
    }
}
