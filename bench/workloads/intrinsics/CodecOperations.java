package intrinsics;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import support.Data;

/** Checksums, Base64, digests and encryption. The size is that of the plain data, in bytes. */
final class CodecOperations {
    private CodecOperations() {}

    private static final SecretKeySpec KEY = new SecretKeySpec(new Data(1).bytes(16, -128, 128), "AES");
    private static final GCMParameterSpec NONCE = new GCMParameterSpec(128, new Data(2).bytes(12, -128, 128));
    private static final GCMParameterSpec OTHER_NONCE = new GCMParameterSpec(128, new Data(3).bytes(12, -128, 128));
    private static final SecretKeySpec CHACHA_KEY = new SecretKeySpec(new Data(4).bytes(32, -128, 128), "ChaCha20");
    private static final IvParameterSpec[] CHACHA_NONCES = {new IvParameterSpec(NONCE.getIV()), new IvParameterSpec(OTHER_NONCE.getIV())};

    private static void seal(Cipher gcm, GCMParameterSpec nonce, byte[] plain, byte[] sealed) throws GeneralSecurityException {
        gcm.init(Cipher.ENCRYPT_MODE, KEY, nonce);
        gcm.doFinal(plain, 0, plain.length, sealed);
    }

    static void addTo(Suite suite) throws GeneralSecurityException {
        suite.group("codecs");
        suite.add("CRC32", in -> {
            while (in.more()) {
                CRC32 crc = new CRC32();
                crc.update(in.bytes, 0, in.n);
                in.keep(crc.getValue());
            }
        });
        suite.add("CRC32:direct", in -> {
            while (in.more()) {
                CRC32 crc = new CRC32();
                crc.update(in.direct.clear());
                in.keep(crc.getValue());
            }
        });
        suite.add("CRC32C", in -> {
            while (in.more()) {
                CRC32C crc = new CRC32C();
                crc.update(in.bytes, 0, in.n);
                in.keep(crc.getValue());
            }
        });
        suite.add("Adler32", in -> {
            while (in.more()) {
                Adler32 adler = new Adler32();
                adler.update(in.bytes, 0, in.n);
                in.keep(adler.getValue());
            }
        });
        suite.add("Base64.encode", in -> { while (in.more()) in.keep(Base64.getEncoder().encode(in.bytes, in.byteOut)); });
        suite.add("Base64.decode", in -> { while (in.more()) in.keep(Base64.getDecoder().decode(in.base64Bytes, in.byteOut)); });

        suite.group("crypto");
        MessageDigest sha1 = MessageDigest.getInstance("SHA-1");
        suite.add("SHA-1", in -> { while (in.more()) in.keep(sha1.digest(in.bytes)); });
        MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
        suite.add("SHA-256", in -> { while (in.more()) in.keep(sha256.digest(in.bytes)); });
        MessageDigest sha512 = MessageDigest.getInstance("SHA-512");
        suite.add("SHA-512", in -> { while (in.more()) in.keep(sha512.digest(in.bytes)); });
        Cipher gcm = Cipher.getInstance("AES/GCM/NoPadding");
        // A cipher refuses the nonce that it has just used, so a call seals two messages.
        suite.add("AES-GCM.encrypt", in -> {
            while (in.more()) {
                seal(gcm, NONCE, in.bytes, in.byteOut);
                seal(gcm, OTHER_NONCE, in.bytes, in.byteOut);
            }
        });
        Cipher opener = Cipher.getInstance("AES/GCM/NoPadding");
        suite.add("AES-GCM.decrypt", in -> {
            if (in.sealed == null) {
                in.sealed = new byte[in.n + 16];
                seal(Cipher.getInstance("AES/GCM/NoPadding"), NONCE, in.bytes, in.sealed);
            }
            while (in.more()) {
                opener.init(Cipher.DECRYPT_MODE, KEY, NONCE);
                opener.doFinal(in.sealed, 0, in.sealed.length, in.byteOut);
            }
        });
        Cipher chacha = Cipher.getInstance("ChaCha20-Poly1305");
        suite.add("ChaCha20-Poly1305.encrypt", in -> {
            while (in.more()) {
                for (IvParameterSpec nonce : CHACHA_NONCES) {
                    chacha.init(Cipher.ENCRYPT_MODE, CHACHA_KEY, nonce);
                    chacha.doFinal(in.bytes, 0, in.n, in.byteOut);
                }
            }
        });
    }
}
