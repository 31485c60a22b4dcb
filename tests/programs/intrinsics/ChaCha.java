// ChaCha20 and Poly1305, in pieces of every length.
// @gcstress 2000
package intrinsics;

import static support.Sweep.*;

import java.util.Arrays;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.*;

public class ChaCha {
    static SecretKeySpec key() { return new SecretKeySpec(bytes(32), "ChaCha20"); }

    /** Feeds n bytes to a cipher in three pieces, and returns how many it has made. */
    static int feed(Cipher cipher, byte[] in, int from, int n, byte[] out, int to) throws Exception {
        int made = 0;
        for (int piece = 0; piece < 2; piece++) {
            int size = index(n);
            made += cipher.update(in, from, size, out, to + made);
            from += size;
            n -= size;
        }
        return made + cipher.doFinal(in, from, n, out, to + made);
    }

    /** The counter is often about to wrap, or has just started. The output is in noise, which must stay as it is, or on top of the input. */
    static long stream(Cipher cipher, int n, boolean inPlace) throws Exception {
        byte[] data = bytes(n + 40), out = inPlace ? data : bytes(n + 40);
        cipher.init(Cipher.ENCRYPT_MODE, key(), new ChaCha20ParameterSpec(bytes(12), below(2) == 0 ? 2 - below(20) : below(1000)));
        return mix(feed(cipher, data, 9, n, out, 9 - below(2) * below(9)), sum(out));
    }

    /** A ciphertext of all ones gives the largest limbs. */
    static long seal(Cipher cipher, Cipher opener, int n, boolean allOnes) throws Exception {
        SecretKeySpec key = key();
        IvParameterSpec nonce = new IvParameterSpec(bytes(12));
        byte[] header = bytes(index(n)), plain = bytes(n), sealed = new byte[n + 16];
        if (allOnes) {
            Arrays.fill(header, (byte) -1);
            Arrays.fill(plain, (byte) -1);
            Cipher bare = Cipher.getInstance("ChaCha20");
            bare.init(Cipher.DECRYPT_MODE, key, new ChaCha20ParameterSpec(nonce.getIV(), 1));
            plain = bare.doFinal(plain);
        }
        cipher.init(Cipher.ENCRYPT_MODE, key, nonce);
        cipher.updateAAD(header);
        feed(cipher, plain, 0, n, sealed, 0);
        long sum = sum(sealed);
        if (n % 16 == 5) sealed[index(n)] ^= 1;
        opener.init(Cipher.DECRYPT_MODE, key, nonce);
        opener.updateAAD(header);
        try {
            return mix(sum, sum(opener.doFinal(sealed)));
        } catch (AEADBadTagException e) {
            return mix(sum, -1);
        }
    }

    public static void main(String[] args) throws Exception {
        Cipher bare = Cipher.getInstance("ChaCha20");
        Cipher sealer = Cipher.getInstance("ChaCha20-Poly1305"), opener = Cipher.getInstance("ChaCha20-Poly1305");
        sweep("stream", n -> stream(bare, n, false));
        sweep("in place", n -> stream(bare, n, true));
        sweep("long stream", n -> stream(bare, 1500 + n % 80 * 7, false));
        sweep("sealed", n -> seal(sealer, opener, n, false));
        sweep("long, sealed", n -> seal(sealer, opener, 250 + n % 80 * 9, n % 3 == 0));
    }
}
