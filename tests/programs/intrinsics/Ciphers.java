// Digests, and AES in each mode that has a routine.
// @gcstress 2000
package intrinsics;

import static support.Sweep.*;

import java.security.MessageDigest;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.*;

public class Ciphers {
    static long digest(MessageDigest digest, int n) {
        byte[] data = bytes(n + 9);
        int split = index(n);
        digest.update(data, 3, split);
        digest.update(data, 3 + split, n - split);
        return sum(digest.digest());
    }

    static final SecretKeySpec[] KEYS = {new SecretKeySpec(bytes(16), "AES"), new SecretKeySpec(bytes(24), "AES"), new SecretKeySpec(bytes(32), "AES")};

    static SecretKeySpec key(int n) { return KEYS[n / 24 % 3]; }

    /** The counter is often about to overflow one half or both. The output is in noise, which must stay as it is. */
    static long count(Cipher cipher, SecretKeySpec key, int n) throws Exception {
        byte[] counter = bytes(cipher.getBlockSize()), data = bytes(n + 1), out = bytes(n + 40);
        Arrays.fill(counter, Math.min(below(3) * 8, counter.length - 1), counter.length - 1, (byte) -1);
        cipher.init(Cipher.ENCRYPT_MODE, key, new IvParameterSpec(counter));
        int split = index(n), made = cipher.update(data, 1, split, out, 5);
        cipher.doFinal(data, 1 + split, n - split, out, 5 + made);
        return sum(out);
    }

    static long chain(Cipher cipher, int n) throws Exception {
        IvParameterSpec vector = new IvParameterSpec(bytes(16));
        cipher.init(Cipher.ENCRYPT_MODE, key(n), vector);
        byte[] sealed = cipher.doFinal(bytes(n));
        cipher.init(Cipher.DECRYPT_MODE, key(n), vector);
        return mix(sum(sealed), sum(cipher.doFinal(sealed)));
    }

    static long seal(Cipher cipher, int n) throws Exception {
        GCMParameterSpec nonce = new GCMParameterSpec(128, bytes(n % 5 == 0 ? 70 : 12));
        byte[] header = bytes(index(n));
        cipher.init(Cipher.ENCRYPT_MODE, key(n), nonce);
        cipher.updateAAD(header);
        byte[] sealed = cipher.doFinal(bytes(n));
        cipher.init(Cipher.DECRYPT_MODE, key(n), nonce);
        cipher.updateAAD(header);
        return mix(sum(sealed), sum(cipher.doFinal(sealed)));
    }

    public static void main(String[] args) throws Exception {
        for (String name : new String[] {"SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512", "MD5"}) {
            MessageDigest digest = MessageDigest.getInstance(name);
            sweep(name, n -> digest(digest, n));
        }
        Cipher counter = Cipher.getInstance("AES/CTR/NoPadding"), chain = Cipher.getInstance("AES/CBC/PKCS5Padding");
        Cipher galois = Cipher.getInstance("AES/GCM/NoPadding"), other = Cipher.getInstance("DES/CTR/NoPadding");
        Cipher book = Cipher.getInstance("AES/ECB/NoPadding");
        sweep("CTR", n -> count(counter, key(n), n));
        sweep("CBC", n -> chain(chain, n));
        sweep("ECB", n -> {
            book.init(n % 2 == 0 ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE, key(n));
            return sum(book.doFinal(bytes(n % 5 * 16)));
        });
        sweep("GCM", n -> seal(galois, n));
        sweep("long CTR", n -> count(counter, key(n), 1000 + n % 80 * 9));
        sweep("long GCM", n -> seal(galois, 1000 + n % 80 * 9));
        sweep("another cipher", n -> count(other, new SecretKeySpec(bytes(8), "DES"), n % 20));
    }
}
