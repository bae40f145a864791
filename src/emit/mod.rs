//! Validates a module, and writes it as WGSL, SPIR-V or GLSL.

mod glsl;

use naga::back::{spv, wgsl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use crate::diagnostic::Diagnostic;
use crate::link::Linked;
use crate::manifest::{self, Resource};
use crate::options::{GlslVersion, Target};
use crate::unity::engine;

/// HLSL samples textures under conditions that WGSL's analysis cannot prove uniform.
const WGSL_HEADER: &str = "diagnostic(off, derivative_uniformity);\n\n";

/// One module in its languages.
pub(crate) struct Emitted {
    /// It names no files yet.
    pub program: manifest::Program,
    /// Each file's extension and content.
    pub files: Vec<(&'static str, Vec<u8>)>,
}

/// naga's SPIR-V writer, which keeps its tables from one module to the next.
#[derive(Default)]
pub(crate) struct SpirvWriter(Option<spv::Writer>);

impl SpirvWriter {
    fn write(&mut self, module: &naga::Module, info: &ModuleInfo) -> Result<Vec<u8>, spv::Error> {
        let mut writer = self.0.take().map_or_else(|| spv::Writer::new(&spirv_options()), Ok)?;
        let mut words = vec![];
        writer.write(module, info, None, &None, &mut words)?;
        self.0 = Some(writer);
        Ok(words.iter().flat_map(|word| word.to_le_bytes()).collect())
    }
}

/// Writes each of `targets`. An error has no place yet.
pub(crate) fn emit(
    linked: &Linked,
    targets: &[Target],
    version: GlslVersion,
    spirv: &mut SpirvWriter,
) -> Result<Emitted, Diagnostic> {
    let module = &linked.module;
    let capabilities = Capabilities::LINEAR_INTERPOLATION
        | Capabilities::CUBE_ARRAY_TEXTURES
        | Capabilities::MULTISAMPLED_SHADING
        | Capabilities::PRIMITIVE_INDEX;
    let info = Validator::new(ValidationFlags::all(), capabilities)
        .validate(module)
        .map_err(|error| own_fault(error.as_inner()))?;
    let (mut files, mut glsl) = (vec![], None);
    for target in targets {
        match target {
            Target::Wgsl => {
                let mut writer =
                    wgsl::Writer::new(WGSL_HEADER.to_owned(), wgsl::WriterFlags::empty());
                writer.write(module, &info).map_err(|error| own_fault(&error))?;
                files.push(("wgsl", writer.finish().into_bytes()));
            }
            Target::SpirV => {
                files.push(("spv", spirv.write(module, &info).map_err(|error| own_fault(&error))?));
            }
            Target::Glsl | Target::Three => {
                glsl = Some(glsl::write(linked, &info, version, &mut files)?)
            }
        }
    }
    let resources = used_resources(linked, &info);
    let interface = linked.interface;
    let mut blocks: Vec<_> = interface.blocks.iter().map(|block| block.0).collect();
    blocks.sort_unstable();
    let program = manifest::Program {
        wgsl: None,
        spirv: None,
        glsl,
        vertex_inputs: interface.vertex_inputs.clone(),
        blocks,
        resources,
        color_targets: interface.color_targets.clone(),
        writes_depth: interface.writes_depth,
        loops_lights: interface.uniforms.iter().any(|uniform| uniform.name == engine::LIGHT_COUNT),
    };
    Ok(Emitted { program, files })
}

/// naga's defaults flip Y and follow the build profile, so nothing that matters is left to them.
fn spirv_options() -> spv::Options<'static> {
    spv::Options {
        lang_version: (1, 0),
        flags: spv::WriterFlags::DEBUG | spv::WriterFlags::LABEL_VARYINGS,
        fake_missing_bindings: true,
        force_loop_bounding: false,
        emit_int_div_checks: true,
        ..spv::Options::default()
    }
}

fn used_resources(linked: &Linked, info: &ModuleInfo) -> Vec<Resource> {
    let mut resources = vec![];
    for (resource, global) in &linked.resources {
        let [vertex, fragment] =
            [0, 1].map(|stage| !info.get_entry_point(stage)[*global].is_empty());
        Resource { vertex, fragment, ..resource.clone() }.add_to(&mut resources);
    }
    resources
}

/// Lowering is meant to refuse whatever naga would.
fn own_fault(error: &dyn std::error::Error) -> Diagnostic {
    let causes = std::iter::successors(Some(error), |error| error.source());
    let causes: Vec<_> = causes.map(ToString::to_string).collect();
    Diagnostic::error("a bug in surfc made an invalid program of this code")
        .with_help(format!("please report it, with this cause: {}", causes.join(": ")))
}
