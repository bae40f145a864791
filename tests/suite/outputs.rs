//! What the fixtures compile to, and the promises that hold for any output.

use std::fs;
use std::path::PathBuf;

use surfc::{Compiler, Memory, Options, Shader, Target, Variants};

use crate::sources::{build, one_pass, wgsl};

fn fixtures() -> Vec<PathBuf> {
    let paths = fs::read_dir("fixtures").unwrap().map(|entry| entry.unwrap().path());
    let shaders: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it == "shader")).collect();
    assert!(shaders.len() >= 9);
    shaders
}

fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

fn base_pass(fixture: &str, targets: &[Target]) -> Shader {
    let options =
        options(|it| (it.pass, it.targets) = (Some("ForwardBase".into()), targets.into()));
    Compiler::new(options).compile(format!("fixtures/{fixture}.shader")).unwrap()
}

#[test]
fn wgsl_of_a_surface_pass() {
    insta::assert_snapshot!(wgsl(&base_pass("diffuse", &[Target::Wgsl]), 0));
}

#[test]
fn glsl_of_a_plain_pass() {
    let shader = base_pass("ward", &[Target::Glsl]);
    let stages =
        ["vert", "frag"].map(|stage| shader.text(&format!("0-ForwardBase.{stage}")).unwrap());
    insta::assert_snapshot!(stages.join("\n"));
}

#[test]
fn manifest_without_the_engine_blocks() {
    let mut manifest =
        base_pass("normal-mapped", &[Target::Wgsl, Target::Glsl, Target::SpirV]).manifest;
    manifest.blocks.retain(|block| block.kind == surfc::manifest::BlockKind::Material);
    insta::assert_snapshot!(serde_json::to_string_pretty(&manifest).unwrap());
}

#[test]
fn expansion_of_a_surface_shader() {
    insta::assert_snapshot!(
        Compiler::new(Options::default()).expand("fixtures/diffuse.shader").unwrap()
    );
}

fn assert_expansion_compiles_alike(text: &[u8], variants: Variants) {
    let options = options(|it| it.variants = variants);
    let files = Memory::default().with("Test.shader", text);
    let expanded = Compiler::with_files(Options::default(), files).expand("Test.shader").unwrap();
    assert!(!expanded.lines().any(|line| line.trim_start().starts_with("#pragma surface")));
    let [original, again] =
        [text, expanded.as_bytes()].map(|text| build(text, Memory::default(), options.clone()));
    assert_eq!(original.manifest, again.manifest);
    assert!(original.files == again.files, "{}", original.manifest.name);
}

#[test]
fn expanded_fixtures_compile_to_the_same_files() {
    for path in fixtures() {
        assert_expansion_compiles_alike(&fs::read(path).unwrap(), Variants::Default);
    }
}

#[test]
fn an_expansion_serves_keywords_that_change_the_analysis() {
    let text = r#"Shader "Test" { CGINCLUDE
        sampler2D _Bump;
        struct Input { float2 uv_Bump; float3 worldRefl; INTERNAL_DATA };
        void surf(Input IN, inout SurfaceOutput o) {
        #ifdef BUMPED
            o.Normal = UnpackNormal(tex2D(_Bump, IN.uv_Bump));
        #endif
            o.Emission = WorldReflectionVector(IN, o.Normal);
        }
        ENDCG
        SubShader { CGPROGRAM
        #pragma surface surf Lambert nolightmap nodynlightmap nofog noinstancing noshadow novertexlights
        #pragma multi_compile _ BUMPED
        ENDCG } }"#;
    assert_expansion_compiles_alike(text.as_bytes(), Variants::All);
}

#[test]
fn threads_and_earlier_builds_change_no_byte() {
    let all = [Target::Wgsl, Target::Glsl, Target::SpirV];
    let with_jobs = |jobs| {
        Compiler::new(options(|it| {
            (it.jobs, it.variants, it.targets) = (jobs, Variants::Engine, all.into())
        }))
    };
    let (alone, used) = (with_jobs(1), with_jobs(3));
    used.compile("fixtures/ward.shader").unwrap();
    let [first, second] =
        [alone, used].map(|compiler| compiler.compile("fixtures/toon.shader").unwrap());
    assert_eq!(first.manifest, second.manifest);
    assert!(first.files == second.files);
}

#[test]
fn variants_with_equal_code_share_a_file() {
    let preamble = "#pragma multi_compile _ UNSEEN\n#pragma multi_compile _ UNREACHED\n#pragma multi_compile _ HALVED\n\
        #ifdef UNREACHED\nfloat unreached() { return 1; }\n#endif\n\
        #ifdef HALVED\n#define LEVEL 0.5\n#else\n#define LEVEL 1\n#endif";
    let shader = build(
        one_pass(preamble, "LEVEL"),
        Memory::default(),
        options(|it| it.variants = Variants::All),
    );
    assert_eq!((shader.manifest.passes[0].variants.len(), shader.files.len()), (8, 2));
    for variant in &shader.manifest.passes[0].variants {
        let text =
            shader.text(shader.manifest.programs[variant.program].wgsl.as_ref().unwrap()).unwrap();
        assert_eq!(text.contains("0.5f"), variant.keywords.contains(&"HALVED".to_owned()));
    }
}

#[test]
fn names_survive_and_what_is_unused_does_not() {
    let text = r#"Shader "Test" { SubShader { Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float _Gain, _Spare; sampler2D _SpareTex;
        struct v2f { float4 pos : SV_Position; float2 wanted : TEXCOORD0; float3 ignored : TEXCOORD1; };
        float spare() { return _Spare * tex2D(_SpareTex, 0).x; }
        float brighten(float level) { float brighter = level * _Gain; return brighter; }
        v2f vert(float4 at : POSITION) { v2f o; o.pos = at; o.wanted = at.xy; o.ignored = at.xyz; return o; }
        float4 frag(v2f i) : SV_Target { return brighten(i.wanted.x); }
        ENDCG } } }"#;
    let shader = build(text, Memory::default(), Options::default());
    let code = wgsl(&shader, 0);
    for kept in ["fn brighten(", "let brighter", "_Gain", "@location(0) wanted"] {
        assert!(code.contains(kept), "{kept}");
    }
    for dropped in ["spare", "_Spare", ") ignored"] {
        assert!(!code.contains(dropped), "{dropped}");
    }
}

#[test]
fn each_stage_sees_its_own_macro() {
    let preamble =
        "#ifdef SHADER_STAGE_FRAGMENT\n#define LEVEL 0.75\n#else\n#define LEVEL 0.25\n#endif";
    let text = one_pass(preamble, "LEVEL").replace("return vertex;", "return vertex * LEVEL;");
    let shader = build(text, Memory::default(), Options::default());
    assert!(wgsl(&shader, 0).contains("* 0.25f)") && wgsl(&shader, 0).contains("vec4(0.75f)"));
}

#[test]
fn a_table_too_long_for_a_wgsl_constructor_is_stored_element_by_element() {
    let preamble = "#define FOUR(x) x, x, x, x\n#define K(x) FOUR(FOUR(FOUR(FOUR(FOUR(x)))))\n\
        static float table[2048] = { K(0.25), K(0.75) }; float _At;";
    let shader = build(one_pass(preamble, "table[_At]"), Memory::default(), Options::default());
    let code = wgsl(&shader, 0);
    assert!(code.contains("[1023] = 0.25f;") && code.contains("[2047] = 0.75f;"));
    assert!(!code.contains("array<f32, 2048>(0"));
}

#[test]
fn a_matrix_in_a_buffer_lies_by_columns_unless_it_is_row_major() {
    for (modifier, by_rows) in [("", false), ("row_major", true)] {
        let preamble = format!(
            "struct S {{ {modifier} float2x3 m; }}; StructuredBuffer<S> _All; uint _Row, _Column;"
        );
        let shader = build(
            one_pass(&preamble, "_All[0].m[_Row][_Column]"),
            Memory::default(),
            Options::default(),
        );
        let code = wgsl(&shader, 0);
        let strides = (code.contains(" * 2u)"), code.contains(" * 3u)"));
        assert_eq!(strides, (!by_rows, by_rows), "{code}");
    }
}
