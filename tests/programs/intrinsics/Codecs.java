// Checksums and Base64.
// @gcstress 500
package intrinsics;

import static support.Rounds.*;
import static support.Sweep.*;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.*;

public class Codecs {
    static final ByteBuffer DIRECT = ByteBuffer.allocateDirect(2000);

    static long check(Checksum sum, int n) {
        byte[] data = bytes(n + 9);
        sum.update(data, below(9), n);
        long first = sum.getValue();
        sum.update(n);
        sum.update(DIRECT.clear().put(data).position(3).limit(3 + n));
        return mix(first, sum.getValue());
    }

    /** The output is in noise, which must stay as it is. */
    static long base64(Base64.Encoder encoder, Base64.Decoder decoder, int n) {
        byte[] data = bytes(n), padded = bytes(2 * n + 9), text = encoder.encode(data), back = bytes(n + 9), damaged = text.clone();
        long sum = mix(encoder.encode(data, padded), sum(padded), decoder.decode(text, back), sum(back), sum(decoder.decode(text)));
        if (n > 0) damaged[index(damaged.length)] = (byte) (n % 2 == 0 ? below(256) : "+/-_=@[`{:,.".charAt(below(12)));
        back = bytes(n + 9);
        try {
            sum += decoder.decode(damaged, back);
        } catch (IllegalArgumentException e) {
            sum += e.getMessage().hashCode();
        }
        return mix(sum, sum(back), decoder.decode(text, text), sum(text));
    }

    public static void main(String[] args) throws Exception {
        sweep("CRC32", n -> check(new CRC32(), n));
        sweep("CRC32C", n -> check(new CRC32C(), n));
        sweep("Adler32", n -> check(new Adler32(), n));
        sweep("Base64", n -> base64(Base64.getEncoder(), Base64.getDecoder(), n));
        sweep("for URLs", n -> base64(Base64.getUrlEncoder().withoutPadding(), Base64.getUrlDecoder(), n));
        sweep("in lines", n -> base64(Base64.getMimeEncoder(), Base64.getMimeDecoder(), n));

        byte[] ones = new byte[300_001];
        Arrays.fill(ones, (byte) -1);
        for (Checksum sum : new Checksum[] {new CRC32(), new CRC32C(), new Adler32()}) {
            sum.update(ones, 0, ones.length);
            show("the greatest sums", sum.getValue());
        }
    }
}
