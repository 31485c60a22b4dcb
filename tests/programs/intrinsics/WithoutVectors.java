// The routines that need no vectors, beside the library's own code for the others.
// @flags -XX:UseAVX=1
// @gcstress 500
package intrinsics;

public class WithoutVectors {
    public static void main(String[] args) throws Exception {
        Elements.main(args);
        Codecs.main(args);
        Products.main(args);
    }
}
