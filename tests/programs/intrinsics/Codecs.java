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

    /** Puts another byte at each place of a text that is longer than any loop's step, and then each byte at one place. */
    static long damageEverywhere(Base64.Encoder encoder, Base64.Decoder decoder) {
        byte[] data = new byte[480], back = new byte[data.length + 9];
        for (int i = 0; i < data.length; i++) data[i] = (byte) (i * i / 7);
        byte[] text = encoder.encode(data);
        long sum = 0;
        for (int i = 0; i < text.length + 256; i++) {
            byte[] damaged = text.clone();
            if (i < text.length) damaged[i] = (byte) (i % 3 == 0 ? text[i] | 0x80 : "*=".charAt(i % 3 - 1));
            else damaged[i % text.length] = (byte) i;
            Arrays.fill(back, (byte) 1);
            try {
                sum += decoder.decode(damaged, back);
            } catch (IllegalArgumentException e) {
                sum += e.getMessage().hashCode();
            }
            sum = mix(sum, sum(back));
        }
        return sum;
    }

    public static void main(String[] args) throws Exception {
        sweep("CRC32", n -> check(new CRC32(), n));
        sweep("CRC32C", n -> check(new CRC32C(), n));
        sweep("Adler32", n -> check(new Adler32(), n));
        sweep("Base64", n -> base64(Base64.getEncoder(), Base64.getDecoder(), n));
        sweep("for URLs", n -> base64(Base64.getUrlEncoder().withoutPadding(), Base64.getUrlDecoder(), n));
        sweep("in lines", n -> base64(Base64.getMimeEncoder(), Base64.getMimeDecoder(), n));
        show("damaged", damageEverywhere(Base64.getEncoder(), Base64.getDecoder()), damageEverywhere(Base64.getUrlEncoder(), Base64.getUrlDecoder()));

        sweep("longer CRCs", n -> mix(check(new CRC32(), 700 + n), check(new CRC32C(), 700 + n)));

        byte[] ones = new byte[300_001];
        Arrays.fill(ones, (byte) -1);
        for (Checksum sum : new Checksum[] {new CRC32(), new CRC32C(), new Adler32()}) {
            sum.update(ones, 0, ones.length);
            show("the greatest sums", sum.getValue());
        }
    }
}
