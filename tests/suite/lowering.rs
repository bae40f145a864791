//! HLSL that `tests/cases` cannot hold, because WebGL lacks it or one pixel does not show it.

use surfc::{Memory, Options};

use crate::sources::{build, one_pass, try_build, wgsl};

/// Its red is a quarter of one more than the triangle's number.
pub fn primitive_id_shader() -> String {
    one_pass("", "float4((triangleIndex + 1) / 4.0, 0, 0, 1)")
        .replace("return vertex;", "return UnityObjectToClipPos(vertex);")
        .replace("frag()", "frag(uint triangleIndex : SV_PrimitiveID)")
}

#[test]
fn mips_and_sample_name_the_level_and_the_sample() {
    let preamble = "Texture2D a; Texture2DMS<float4> b; struct S { float4 mips[2]; }; static S s;";
    let text = one_pass(preamble, "a.mips[2][int2(3, 4)] + b.sample[1][int2(5, 6)] + s.mips[1][3]");
    assert_wgsl_has(
        text,
        ["textureLoad(a, vec2<i32>(3i, 4i), 2i)", "textureLoad(b, vec2<i32>(5i, 6i), 1i)"],
    );
}

#[cfg(all(feature = "cli", feature = "runtime"))]
#[test]
fn the_triangles_of_a_quad_are_numbered_from_zero() {
    let sandbox = crate::render::Sandbox::new();
    sandbox.write("a.shader", primitive_id_shader());
    let image = sandbox.draw("a.shader --mesh quad --size 64x64 --color-space gamma");
    let mut reds = [24, 40].map(|x| image.get_pixel(x, 32).0[0]);
    reds.sort_unstable();
    assert!(reds[0].abs_diff(64) <= 1 && reds[1].abs_diff(128) <= 1, "{reds:?}");
}

/// With 0.25, 0.5 and 0.75 in the buffer and a counter of 2, it gives 0.5, 1 and 0.25.
pub fn counter_shader() -> String {
    let preamble = "RWStructuredBuffer<float> stack;
        float4 Shuffle() {
            float second = stack[stack.DecrementCounter()];
            stack.Append(1);
            return float4(second, stack.Consume(), stack.IncrementCounter() * 0.25, 1);
        }";
    one_pass(preamble, "Shuffle()")
        .replace("return vertex;", "return UnityObjectToClipPos(vertex);")
}

#[cfg(all(feature = "cli", feature = "runtime"))]
#[test]
fn a_buffer_has_a_counter() {
    let sandbox = crate::render::Sandbox::new();
    sandbox.write("a.shader", counter_shader());
    let values = "--set stack=0.25,0.5,0.75 --set stack.counter=2";
    let image =
        sandbox.draw(&format!("a.shader --mesh quad --size 1 --color-space gamma {values}"));
    let found = image.get_pixel(0, 0).0;
    assert!(
        found.iter().zip([128, 255, 64]).all(|(it, wanted)| it.abs_diff(wanted) <= 1),
        "{found:?}"
    );
}

#[test]
fn a_writable_texture_is_read_like_any_other() {
    let preamble = "RWTexture2D<float> a;";
    let text = one_pass(preamble, "a[int2(3, 4)] + a.Load(int2(5, 6))");
    assert_wgsl_has(
        text,
        ["textureLoad(a, vec2<i32>(3i, 4i), 0i)", "textureLoad(a, vec2<i32>(5i, 6i), 0i)"],
    );
    let text = one_pass(preamble, "a[int2(0, 0)] = 1");
    let error = try_build(text, Memory::default(), Options::default());
    assert!(error.unwrap_err().to_string().contains("write to a `RWStructuredBuffer`"));
}

#[track_caller]
fn assert_wgsl_has(text: String, parts: [&str; 2]) {
    let shader = build(text, Memory::default(), Options::default());
    let code = wgsl(&shader, 0);
    assert!(parts.iter().all(|part| code.contains(part)), "{parts:?} in {code}");
}

#[test]
fn a_loop_that_is_sure_to_start_tests_at_its_end() {
    let code = |limit| {
        let function =
            "float Sum() { float sum = 0; for (int i = 0; i < LIMIT; i++) sum += i; return sum; }";
        let preamble = format!("int _Count; {}", function.replace("LIMIT", limit));
        wgsl(&build(one_pass(&preamble, "Sum()"), Memory::default(), Options::default()), 0)
            .to_owned()
    };
    assert!(code("2 * 4").contains("break if") && !code("2 * 4").contains("break;"));
    assert!(!code("_Count").contains("break if"));
}

#[test]
fn adding_zero_and_multiplying_by_one_leave_no_code() {
    let color = "float4(1 * (0 + _V.xy - float2(0, 0)) / 1, 0 - _V.z, 1 / _V.w)";
    assert_wgsl_has(one_pass("float4 _V;", color), ["vec4<f32>(_e2.xy, (0f - ", "(1f / "]);
}
