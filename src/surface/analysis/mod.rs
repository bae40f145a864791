//! Reads one variant of a surface program: its functions, its structures, and what they use.

mod declarations;
mod flow;
mod input;
mod light_loop;
mod lighting;

pub(crate) use declarations::Structure;
pub(crate) use input::{Feed, Source};
pub(crate) use light_loop::{LightLoop, tells_passes_apart};
pub(crate) use lighting::{Lighting, Style};

use super::options::{Flag, SurfaceOptions};
use super::passes::PassKind;
use crate::diagnostic::Diagnostic;
use crate::hlsl::{ItemKind, Unit};
use crate::source::Span;
use declarations::Definition;

/// The first of the members that `INTERNAL_DATA` adds to a bumped shader's `Input`.
pub(crate) const BASIS_MEMBER: &str = "internalSurfaceTtoW0";

/// All that the generator needs to know.
pub(crate) struct Surface<'a> {
    pub options: &'a SurfaceOptions,
    pub kind: PassKind,
    pub input: Structure<'a>,
    pub output: Structure<'a>,
    pub vertex: Structure<'a>,
    /// Whether the vertex function also fills an `Input`.
    pub vertex_fills_input: bool,
    /// The members of `Input` that the pass reads.
    pub feeds: Vec<Feed<'a>>,
    /// Whether the surface function writes `Normal`, which is then in tangent space.
    pub writes_normal: bool,
    /// Whether it does, and the pass calls it.
    pub is_bumped: bool,
    /// Whether the pass calls the surface function. A shadow caster does so only for its discards.
    pub is_evaluated: bool,
    /// Whether instancing is on, while the vertex structure has no instance's number.
    pub lacks_instance_id: bool,
    pub lighting: Lighting,
    /// The loop over further lights, in single-pass mode.
    pub light_loop: Option<LightLoop>,
    /// The uniforms that the pass must declare, each with its type.
    pub uniforms: Vec<(&'static str, String)>,
}

/// The functions that [`analyse`] looks up by the pragma's words.
pub(crate) fn roots(options: &SurfaceOptions, kind: PassKind) -> impl Iterator<Item = String> {
    let optional = [&options.vertex, &options.final_color, &options.final_gbuffer];
    let named = optional.into_iter().flatten().chain([&options.function]);
    let suffixes =
        ["", "_GI"].into_iter().chain((kind == PassKind::Deferred).then_some("_Deferred"));
    let lighting = suffixes.map(|suffix| format!("Lighting{}{suffix}", options.model.text()));
    named.map(|name| name.text().to_owned()).chain(lighting)
}

/// Analyses `unit` for one pass. There is no result if the lighting model has no such pass.
pub(crate) fn analyse<'a>(
    unit: Unit<'a>,
    options: &'a SurfaceOptions,
    kind: PassKind,
    may_loop_lights: bool,
) -> Result<Option<Surface<'a>>, Diagnostic> {
    let named = |name: &Span, role, counts: &[usize], form| {
        Definition::named(unit, name, role, counts, form)
    };
    let function = named(&options.function, "surface", &[2], "(Input IN, inout SurfaceOutput o)")?;
    let (input, output) = (function.structure(0)?, function.structure(1)?);
    let lighting = lighting::resolve(unit, options, kind, &output)?;
    if kind == PassKind::Deferred && lighting.deferred_takes_view.is_none() {
        return Ok(None);
    }
    output.require(
        &["Albedo", "Normal", "Emission", "Alpha"],
        "every surface's output has `Albedo`, `Normal`, `Emission` and `Alpha`",
    )?;

    let modifier = options
        .vertex
        .as_ref()
        .map(|name| {
            named(
                name,
                "vertex",
                &[1, 2],
                "(inout appdata_full v) or (inout appdata_full v, out Input o)",
            )
        })
        .transpose()?;
    let vertex = match modifier {
        Some(modifier) => modifier.structure(0)?,
        None => Structure::named(unit, "appdata_full")
            .ok_or_else(|| Diagnostic::error("`UnityCG.cginc` declares no `appdata_full`"))?,
    };
    let last_word = match kind {
        PassKind::ForwardBase | PassKind::ForwardAdd => options.final_color.as_ref().map(|name| {
            named(name, "`finalcolor`", &[3], "(Input IN, SurfaceOutput o, inout fixed4 color)")
        }),
        PassKind::Deferred => options.final_gbuffer.as_ref().map(|name| {
            named(
                name,
                "`finalgbuffer`",
                &[6],
                "(Input IN, SurfaceOutput o) and four `inout half4`",
            )
        }),
        PassKind::ShadowCaster | PassKind::Meta => None,
    };
    let last_word = last_word.transpose()?;
    if let Some(last_word) = last_word {
        let colors = 2..last_word.function.parameters.len();
        last_word.require_numbers(colors, "the colours are `inout half4`")?;
    }
    let readers = [Some(function), last_word].into_iter().flatten().map(|reader| reader.item);
    let light_loop = may_loop_lights.then(|| {
        let once = [Some(function), modifier].into_iter().flatten().map(|once| once.item);
        let each = unit.find_text(&lighting.function, ItemKind::Function);
        light_loop::light_loop(
            unit,
            once.collect(),
            each.chain(last_word.map(|it| it.item)).collect(),
        )
    });
    let mut readers: Vec<_> = readers.collect();
    if !matches!(kind, PassKind::ShadowCaster | PassKind::Meta)
        && flow::keeps_input(function, &input)
    {
        for suffix in ["", "_GI", "_Deferred"] {
            readers.extend(
                unit.find_text(&format!("{}{suffix}", lighting.function), ItemKind::Function),
            );
        }
    }
    let usage = flow::Usage::new(unit, readers);
    let is_evaluated =
        kind != PassKind::ShadowCaster || options.alpha_test.is_some() || usage.discards;
    let vertex_fills_input =
        modifier.is_some_and(|modifier| modifier.function.parameters.len() == 2);
    if let Some(modifier) = modifier.filter(|_| vertex_fills_input) {
        modifier.structure(1).map_err(|error| error.with_help("write `out Input o`"))?;
    }
    let writes_normal = flow::writes_normal(function)?;
    let mut surface = Surface {
        options,
        kind,
        feeds: if is_evaluated { input::feeds(&input, &usage, vertex_fills_input) } else { vec![] },
        writes_normal,
        is_bumped: is_evaluated && writes_normal,
        is_evaluated,
        vertex_fills_input,
        lacks_instance_id: is_declared(unit, "unity_InstanceID")
            && vertex.member("instanceID").is_none(),
        input,
        output,
        vertex,
        lighting,
        light_loop: light_loop.flatten(),
        uniforms: vec![],
    };
    surface.check_members(usage.reads(BASIS_MEMBER))?;
    surface.find_undeclared_uniforms(unit);
    Ok(Some(surface))
}

fn is_declared(unit: Unit, name: &str) -> bool {
    unit.find_text(name, ItemKind::Variable).next().is_some()
}

impl Surface<'_> {
    pub fn feeds(&self, source: Source) -> bool {
        self.feeds.iter().any(|feed| feed.source == source)
    }

    /// Whether the vector between the view and the light is found at the vertices. The view alone
    /// interpolates exactly, so `interpolateview` changes nothing else.
    pub fn interpolates_halfway(&self) -> bool {
        matches!(self.kind, PassKind::ForwardBase | PassKind::ForwardAdd)
            && self.options.has(Flag::HalfAsView)
            && self.options.has(Flag::InterpolateView)
    }

    fn check_members(&self, reads_basis: bool) -> Result<(), Diagnostic> {
        self.vertex.require(
            &["vertex", "normal"],
            "declare `float4 vertex : POSITION` and `float3 normal : NORMAL`, under these names",
        )?;
        if self.is_bumped {
            self.vertex.require(
                &["tangent"],
                "a surface that writes `Normal` needs `float4 tangent : TANGENT`",
            )?;
            if reads_basis || self.feeds(Source::WorldNormal) || self.feeds(Source::WorldReflection)
            {
                let help = "a surface that writes `Normal` and reads a world normal or reflection needs `INTERNAL_DATA` there";
                self.input.require(&[BASIS_MEMBER], help).map_err(|_| {
                    self.input
                        .error(format!("`{}` lacks `INTERNAL_DATA`", self.input.name))
                        .with_help(help)
                })?;
            }
        }
        for feed in &self.feeds {
            if let Some((attribute, semantic)) = feed.source.attribute() {
                self.vertex.require(
                    &[attribute],
                    &format!("`{}` needs `float4 {attribute} : {semantic}`", feed.member.name),
                )?;
            }
        }
        Ok(())
    }

    fn find_undeclared_uniforms(&mut self, unit: Unit) {
        let transforms = self.feeds.iter().filter_map(|feed| match feed.source {
            Source::Uv { texture, .. } => Some(("float4", format!("{texture}_ST"))),
            _ => None,
        });
        let cutoff = self
            .options
            .alpha_test
            .iter()
            .map(Span::text)
            .filter(|name| !name.starts_with(|first: char| first.is_ascii_digit()));
        for uniform in transforms.chain(cutoff.map(|name| ("fixed", name.to_owned()))) {
            if !is_declared(unit, &uniform.1) && !self.uniforms.contains(&uniform) {
                self.uniforms.push(uniform);
            }
        }
    }
}
