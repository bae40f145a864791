//! What lowering hands on.

use naga::{GlobalVariable, Handle};

use crate::manifest::{BlockKind, ColorTarget, MemberType, ResourceKind, VertexInput};

/// A module whose uniform blocks have no layout yet, and whose resources have no bindings.
///
/// Until it is linked, an `AccessIndex` into a block's global holds an index into `uniforms`.
#[derive(Default)]
pub(crate) struct Program {
    pub module: naga::Module,
    pub interface: Interface,
}

/// All that a module reads and writes.
#[derive(Default)]
pub(crate) struct Interface {
    pub blocks: Vec<(BlockKind, Handle<GlobalVariable>)>,
    pub uniforms: Vec<UniformUse>,
    pub resources: Vec<(ResourceUse, Handle<GlobalVariable>)>,
    pub vertex_inputs: Vec<VertexInput>,
    pub color_targets: Vec<ColorTarget>,
    pub writes_depth: bool,
}

/// A member of a uniform block.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct UniformUse {
    pub block: BlockKind,
    pub name: String,
    pub ty: MemberType,
    /// The length of an array. Linking decides that of the instance block's arrays.
    pub count: Option<u32>,
}

/// A texture, sampler or buffer.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct ResourceUse {
    pub name: String,
    pub kind: ResourceKind,
    /// GLSL joins a texture with one sampler, so there a texture has a global for each sampler.
    pub joined_with: Option<Handle<GlobalVariable>>,
}
