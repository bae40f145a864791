//! The bundled includes and stand-ins. A build reads only what it reaches, so these read all of it.

use std::fs;
use std::path::Path;

use surfc::{Compiler, Memory, Options, Variants};

use crate::sources::{build, one_pass, wgsl};

/// Between them, these take both sides of most conditionals.
const KEYWORD_SETS: [&str; 5] = [
    "DIRECTIONAL LIGHTPROBE_SH VERTEXLIGHT_ON FOG_LINEAR",
    "DIRECTIONAL SHADOWS_SCREEN LIGHTMAP_ON DIRLIGHTMAP_COMBINED DYNAMICLIGHTMAP_ON SHADOWS_SHADOWMASK _NORMALMAP _PARALLAXMAP _DETAIL_MULX2",
    "SPOT SHADOWS_DEPTH SHADOWS_SOFT FOG_EXP INSTANCING_ON _ALPHATEST_ON _EMISSION _METALLICGLOSSMAP",
    "POINT_COOKIE SHADOWS_CUBE FOG_EXP2 LOD_FADE_CROSSFADE _ALPHAPREMULTIPLY_ON _SPECGLOSSMAP",
    "POINT SHADOWS_CUBE SHADOWS_SOFT UNITY_COLORSPACE_GAMMA SOFTPARTICLES_ON _ALPHABLEND_ON",
];

/// What must come before an include, as in Unity.
fn prerequisite(include: &str) -> &'static str {
    match include {
        "UnityStandardMeta.cginc" => "#define UNITY_PASS_META 1",
        "UnityStandardShadow.cginc" => "#define UNITY_SETUP_BRDF_INPUT SpecularSetup",
        "TextCore_SDF_SSD.cginc" => {
            "#include \"UnityCG.cginc\"\n#include \"TextCore_Properties.cginc\""
        }
        _ => "#include \"UnityCG.cginc\"\n#include \"Lighting.cginc\"",
    }
}

fn file_names(folder: &str) -> Vec<String> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

#[test]
fn every_function_of_every_include_checks() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Test.shader");
    let mut faults = vec![];
    for (index, keywords) in KEYWORD_SETS.iter().enumerate() {
        // Through an include folder the library counts as the user's code, all of which is checked.
        let mut options = Options::default();
        options.include_folders = vec!["src/unity/include".into()];
        options.defines = keywords.split(' ').map(|keyword| (keyword.into(), "1".into())).collect();
        let compiler = Compiler::new(options);
        for name in file_names("src/unity/include").iter().filter(|name| !name.starts_with("Surfc"))
        {
            let target = ["2.5", "3.5"][index % 2];
            let preamble =
                format!("#pragma target {target}\n{}\n#include \"{name}\"", prerequisite(name));
            fs::write(&path, one_pass(&preamble, "1")).unwrap();
            faults.extend(
                compiler
                    .check(&path)
                    .err()
                    .map(|error| format!("{name} with {keywords}:\n{error}")),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.concat());
}

#[test]
fn every_stand_in_with_passes_builds_for_the_engine() {
    let mut options = Options::default();
    options.variants = Variants::Engine;
    let compiler = Compiler::new(options);
    for name in file_names("src/unity/shaders").iter().filter(|name| *name != "LendNothing.shader")
    {
        let shader = compiler
            .compile(Path::new("src/unity/shaders").join(name))
            .unwrap_or_else(|error| panic!("{error}"));
        assert!(shader.warnings.is_empty(), "{name}: {}", shader.warnings[0]);
    }
}

#[test]
fn a_function_sees_the_macros_that_stood_before_its_include() {
    let scaling = "#define UNITY_ASSUME_UNIFORM_SCALING";
    let undefined = "#undef UNITY_ASSUME_UNIFORM_SCALING";
    for (before, after, matrix) in [
        ("", scaling, "unity_WorldToObject"),
        (scaling, undefined, "unity_ObjectToWorld"),
        (
            "#define unity_WorldToObject unity_MatrixV",
            "#undef unity_WorldToObject",
            "unity_MatrixV",
        ),
    ] {
        let preamble = format!("{before}\n#include \"UnityCG.cginc\"\n{after}");
        let code = code(&preamble, "UnityObjectToWorldNormal(1).xyzz");
        assert!(code.contains(&format!(".{matrix};")), "{preamble}\n{code}");
    }
}

#[test]
fn a_function_can_be_renamed_by_a_macro_or_a_namespace() {
    let include = "#include \"UnityUI.cginc\"";
    for (preamble, name) in [
        (
            format!("#define UnityGet2DClipping Inside\n{include}\n#undef UnityGet2DClipping"),
            "Inside",
        ),
        (format!("#define BEGIN namespace UI {{\nBEGIN\n{include}\n}}"), "UI::UnityGet2DClipping"),
        (format!("namespace UI {{\n{include}\n}}"), "UI::UnityGet2DClipping"),
    ] {
        assert!(code(&preamble, &format!("{name}(0.5, 0.375)")).contains("0.375"), "{preamble}");
    }
}

fn code(preamble: &str, color: &str) -> String {
    wgsl(&build(one_pass(preamble, color), Memory::default(), Options::default()), 0).to_owned()
}
