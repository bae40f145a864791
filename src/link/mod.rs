//! Gives all programs of a shader one layout for each buffer, and one binding for each resource.

mod bindings;
mod block;
mod layout;

pub(crate) use layout::{Layout, stored_properties};

use naga::{GlobalVariable, Handle, ResourceBinding};
use rustc_hash::FxHashSet;

use crate::lower::Interface;
use crate::manifest::Resource;

/// Where the bindings start that a texture takes when GLSL needs it once more, with another sampler.
const SPARE_BINDINGS: u32 = 1000;

/// A finished module.
pub(crate) struct Linked<'a> {
    pub module: naga::Module,
    pub interface: &'a Interface,
    /// The stages that use each resource are not known yet.
    pub resources: Vec<(Resource, Handle<GlobalVariable>)>,
}

/// Fits `module` to a layout that has seen its interface.
pub(crate) fn link<'a>(
    mut module: naga::Module,
    interface: &'a Interface,
    layout: &Layout,
) -> Linked<'a> {
    block::lay_out(&mut module, interface, layout);
    let mut taken = FxHashSet::default();
    let resources =
        interface.resources.iter().zip(SPARE_BINDINGS..).map(|((used, global), spare)| {
            let resource = layout.bindings.get(used).clone();
            let is_first = taken.insert((resource.group, resource.binding));
            let binding = if is_first { resource.binding } else { spare };
            module.global_variables[*global].binding =
                Some(ResourceBinding { group: resource.group, binding });
            (resource, *global)
        });
    let resources = resources.collect();
    Linked { module, interface, resources }
}
