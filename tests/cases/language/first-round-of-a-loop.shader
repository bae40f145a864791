// expect: 0.4 0.6 0.5 0.3
// A loop may run no round at all, `continue` goes through the step and the test, and a test may count.
Shader "Cases/FirstRoundOfALoop"
{
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 3.5

            float _Zero;

            float4 vert(float4 vertex : POSITION) : SV_POSITION
            {
                return UnityObjectToClipPos(vertex);
            }

            float4 frag() : SV_Target
            {
                float4 sum = 0;
                for (int a = 3; a < 3; a++) sum.x += 0.3;
                for (int b = 0; b < _Zero; b++) sum.x += 0.3;
                // 1 + 3
                for (int c = 0; c < 5; c++)
                {
                    if (c % 2 == 0) continue;
                    sum.x += 0.1 * c;
                }
                // 1 + 2 + 3
                [unroll] for (int d = 0; d++ < 3;) sum.y += 0.1 * d;
                int tests = 0;
                [unroll] for (int e = 0; tests++, e < 4; e++) { }
                sum.z = 0.1 * tests;
                for (int f = 0; f < 3; f++) { }
                sum.w = 0.1 * f;
                return sum;
            }
            ENDCG
        }
    }
}
